import pytest

from conteur.errors import UserError
from conteur.reading.mail import read_mail


def mail(body, subject="Re: noche", kind="plain"):
    return f"From: ana@example.org\nSubject: {subject}\nContent-Type: text/{kind}\n\n{body}".encode()


@pytest.mark.parametrize(
    "added",
    [
        "Quoting Conteur <gm@example.org>:\n\n> mato a Bea",
        "Am Fr., 6. März 2026 um 09:03 Uhr schrieb Conteur <\ngm@example.org>:\n\n> mato a Bea",
        "Missatge de Conteur <gm@example.org> del dia dv., 6 de març\n2026 a les 9:03:\n\n> mato a Bea",
        "Message du : 06/03/2026 09:03\nmato a Bea",
        "\u2063Obtener BlueMail para Android \u200b",
        "AVISO LEGAL: Este mensaje es confidencial.\nSi no es su destinatario, elimínelo.",
        "---\nThis email has been checked for viruses by Avast.\nhttps://example.org/",
    ],
)
def test_what_a_program_adds_is_dropped(added):
    assert read_mail(mail(f"mato a Luis\n\n{added}")).text == "mato a Luis"


def test_a_signature_in_html_is_dropped():
    assert read_mail(mail('<p>mato a Luis<div class="moz-signature">Ana</div>', kind="html")).text == "mato a Luis"


@pytest.mark.parametrize("typed", ["Enviado desde mi camarote: protejo a Ana", "protejo a Ana <3"])
def test_what_only_looks_added_is_kept(typed):
    assert read_mail(mail(f"{typed}\n06.03.2026, 09:03, <gm@example.org>:\n> mato a Bea")).text == typed


def test_a_community_adds_its_own_words(tmp_path):
    words = '[ca]\nprogram_signatures = ["Enviat des del mòbil", ""]\nautomatic_subjects = ["Absent ("]'
    (tmp_path / "mail.toml").write_text(words, "cp1252")
    raw = mail("mato a Luis\nEnviat des del mòbil\nSent from my iPhone", "Absent (fins dilluns)")
    assert (read_mail(raw, tmp_path).text, read_mail(raw, tmp_path).automatic) == ("mato a Luis", True)
    assert not read_mail(raw).automatic


@pytest.mark.parametrize(
    ("words", "complaint"),
    [('footers = ["x"]', r"under a heading such as \[es\]"), ('[es]\nfooter = ["x"]', "Did you mean footers")],
)
def test_a_mistake_in_them_is_named(tmp_path, words, complaint):
    (tmp_path / "mail.toml").write_text(words, "utf-8")
    with pytest.raises(UserError, match=complaint):
        read_mail(mail("hola"), tmp_path)

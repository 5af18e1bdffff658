import json

import pytest
from click.testing import CliRunner

from conteur.cli import conteur

PLAYERS = ["Ana", "Marco", "Marta", "Doña Urraca"]


def read(*arguments, lines=None, fails=False):
    result = CliRunner().invoke(conteur, ["read", *map(str, arguments)], input=lines, catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result


def answers(kind, *rows, fails=False):
    lines = "".join(f"{row if isinstance(row, str) else json.dumps(row)}\r\n" for row in rows)
    return [json.loads(line) for line in read(kind, "--json", lines="\ufeff" + lines, fails=fails).stdout.splitlines()]


def test_a_name_is_shown_with_its_evidence_or_its_candidates():
    shown = read("name", "anita", "mar", "Torcuato", "--players", "; ".join(PLAYERS)).stdout.splitlines()
    assert shown[0] == "anita → Ana (diminutive)"
    assert "Marco or Marta" in shown[1]
    assert "nobody's name" in shown[2]


def test_names_are_read_a_line_at_a_time():
    found = answers("name", *({"roster": PLAYERS, "written": written} for written in ("urraca", "mar")))
    assert [row["name"] for row in found] == ["Doña Urraca", None]


def test_an_order_is_shown_with_the_words_that_decided_it():
    texts = ("hoy cuido a marco", "protejo a mar", "gracias")
    shown = read("order", *texts, "--role", "doctora", "--players", ", ".join(PLAYERS)).stdout
    for line in ("order: protect Marco", "cuido = protect", "2. protect Marta", "only a greeting or thanks"):
        assert line in shown


def test_orders_of_each_rule_set_are_read_a_line_at_a_time():
    whisper, see, throw = answers(
        "order",
        {"rules": "titanic", "role": "susurrante", "roster": PLAYERS, "text": "Susurro a Marta: corre"},
        {"rules": "loups-garous", "role": "voyante", "roster": PLAYERS, "text": "Je sonde Marco"},
        {"rules": "challenges", "role": "joueur", "roster": PLAYERS, "text": "ciseaux", "abilities": []},
    )
    assert (whisper["outcome"], whisper["targets"], whisper["text"]) == ("order", ["Marta"], "corre")
    assert (see["action"], see["targets"], see["language"]) == ("see", ["Marco"], "fr")
    assert (throw["action"], throw["sign"]) == ("throw", "scissors")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{oops", "not JSON"),
        ({"rules": "titanic", "role": "doctora", "text": "hola"}, "roster"),
        ({"rules": "titanic", "role": "bruja", "roster": PLAYERS, "text": "hola"}, "doctora"),
        ({"rules": "parchís", "role": "doctora", "roster": PLAYERS, "text": "hola"}, "titanic"),
        ({"rules": "titanic", "role": "doctora", "roster": PLAYERS, "text": "a " * 6000}, "at most 10,000"),
        ("x" * 3_000_000, "longer than"),
    ],
    ids=["syntax", "roster", "role", "rules", "text", "line"],
)
def test_a_bad_line_gets_one_line_back_and_stops_no_other(bad, cause):
    good = {"rules": "titanic", "role": "doctora", "roster": PLAYERS, "text": "protejo a Marco"}
    refusal, after = answers("order", bad, good, fails=True)
    assert cause in refusal["error"]
    assert "\n" not in refusal["error"]
    assert after["targets"] == ["Marco"]


def test_a_mail_is_shown_as_its_sender_typed_it(tmp_path):
    head = "From: ana@example.org\r\nSubject: Re: Titanic\r\n"
    quoted = "\r\nEl 3 mar 2026, a las 10:00, Conteur <c@example.org> escribió:\r\n> mato a Luis\r\n"
    (tmp_path / "a.eml").write_bytes(f"{head}\r\nprotejo a Marco\r\n{quoted}".encode())
    (tmp_path / "b.eml").write_bytes(f"{head}Auto-Submitted: auto-replied\r\n\r\nDe vacaciones".encode())
    files = (tmp_path / "a.eml", tmp_path / "gone.eml", tmp_path / "b.eml")
    typed, missing, automatic = map(json.loads, read("mail", *files, "--json", fails=True).stdout.splitlines())
    assert (typed["text"], typed["automatic"]) == ("protejo a Marco", False)
    assert "gone.eml" in missing["error"]
    assert automatic["automatic"]
    assert "an automatic reply" in read("mail", files[2]).stdout

import random
from email.message import EmailMessage

import pytest

from conteur.reading.mail import MailText, UnreadableMail, read_mail


def raw(*headers, body=b"mato a Luis", sender="ana@example.org"):
    return "\r\n".join([f"From: {sender}", *headers, "", ""]).encode() + body


def plain_and_html(plain, html):
    message = EmailMessage()
    message["From"] = "ana@example.org"
    message.set_content(plain)
    message.add_alternative(html, subtype="html")
    return message


def report(action):
    body = (
        "--b\r\nContent-Type: text/plain; charset=x-none-such\r\n\r\nSorry\r\n"
        "--b\r\nContent-Type: message/delivery-status\r\n\r\n"
        f"Reporting-MTA: dns; example.org\r\n\r\nAction: {action}\r\n"
        "--b\r\nContent-Type: text/rfc822-headers\r\n\r\nMessage-ID: <returned@example.org>\r\n--b--\r\n"
    )
    kind = "Content-Type: multipart/report; report-type=delivery-status; boundary=b"
    return raw(kind, body=body.encode(), sender="MAILER-DAEMON@example.org")


def test_an_ordinary_reply():
    mail = raw(
        "Subject: =?utf-8?q?Re:_Noche_1,?=\r\n =?iso-8859-1?q?_capit=E1n?=",
        "Message-ID:\r\n <2@example.org>",
        "References: <0@example.org>\r\n <1@example.org>",
        "In-Reply-To: =?utf-8?q?=3C1=40example=2Eorg=3E?=",
        "Auto-Submitted: No (a person)",
        sender="Ana <Ana@Example.ORG>",
    )
    assert read_mail(mail) == MailText(
        sender="ana@example.org",
        subject="Re: Noche 1, capitán",
        message_id="<2@example.org>",
        references="<1@example.org> <0@example.org> <1@example.org>",
        text="mato a Luis",
        automatic=False,
        bounce=False,
    )


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ('"ana@example.org" <eva@example.org>', "eva@example.org"),
        ("=?utf-8?q?=3Cana=40example.org=3E?= <eva@example.org>", "eva@example.org"),
        ("Muñoz, Ana <ana@example.org>", "ana@example.org"),
        ("ana@example.org, eva@example.org", ""),
        ("ana@example.org\r\nFrom: eva@example.org", ""),
        ("ana@", ""),
        ("", ""),
    ],
)
def test_the_sender_is_the_one_address_and_never_the_name(header, sender):
    assert read_mail(raw(sender=header)).sender == sender


def test_broken_headers_do_not_cost_the_order():
    mail = read_mail(raw("Message-ID: <", "To: gm@", "Date: ayer", "Subject: capitán =?x-none?q?=FF?= \x00"))
    assert (mail.message_id, mail.text) == (None, "mato a Luis")
    assert mail.subject.encode().startswith("capitán".encode())


def test_a_huge_header_does_not_cost_the_order():
    assert read_mail(raw('Content-Type: text/plain; name="' + ";" * 100_000)).text == "mato a Luis"


def test_the_latest_references_survive_a_long_thread():
    thread = " ".join(f"<{number}@example.org>" for number in range(500))
    assert read_mail(raw(f"References: {thread}")).references.endswith("<499@example.org>")


@pytest.mark.parametrize(
    ("charset", "body", "text"),
    [
        ("iso-8859-1", "l’œil d’Éloïse".encode("cp1252"), "l’œil d’Éloïse"),
        ("iso-8859-15", "œil".encode("iso-8859-15"), "œil"),
        ("us-ascii", "Íñigo".encode(), "Íñigo"),
        ("utf-8", "Íñigo".encode("cp1252"), "Íñigo"),
        ("utf-8", "Íñigo ".encode() + b"\xc3", "Íñigo \ufffd"),
        ("unknown-8bit", "Íñigo".encode(), "Íñigo"),
        ("utf-8", "\ufeffa\u00a0Jose\u0301\u200b\x00".encode(), "a José"),
    ],
)
def test_character_sets(charset, body, text):
    assert read_mail(raw(f"Content-Type: text/plain; charset={charset}", body=body)).text == text


def test_soft_line_breaks_are_joined():
    body = b"mato a =C3=8D=C3=B1i=\r\ngo"
    assert read_mail(raw("Content-Transfer-Encoding: quoted-printable", body=body)).text == "mato a Íñigo"


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        ("format=flowed", b"mato a \r\nLuis \r\n> mato a \r\n> Bea \r\nfin \r\n-- \r\nAna", "mato a Luis\nfin"),
        ("format=Flowed; DelSp=Yes", b"mato a  \r\nLu \r\nis", "mato a Luis"),
        ("format=fixed", b"mato a \r\nLuis", "mato a\nLuis"),
    ],
)
def test_flowed_text_is_unwrapped(parameters, body, text):
    assert read_mail(raw(f"Content-Type: text/plain; {parameters}", body=body)).text == text


def test_plain_text_is_preferred_unless_it_is_empty():
    assert read_mail(plain_and_html("llano", "<p>rico</p>").as_bytes()).text == "llano"
    assert read_mail(plain_and_html(" ", "<p>rico</p><blockquote>cita</blockquote>").as_bytes()).text == "rico"


def test_attachments_are_not_read_even_when_the_download_cut_them():
    message = plain_and_html("mato a Luis", "<p>mato a Luis</p>")
    message.add_attachment("mato a Bea", filename="notas.txt")
    message.add_attachment(plain_and_html("mato a Eva", "<p>mato a Eva</p>"), disposition="inline")
    message.add_attachment(bytes(9000), maintype="image", subtype="png")
    assert read_mail(message.as_bytes()[:-5000]).text == "mato a Luis"


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied; owner-email=ana@example.org",
        "Return-Path: <>",
        "Precedence: Bulk",
        "List-Id: <mafia.example.org>",
        "X-Autoreply: yes",
        "Subject: =?utf-8?q?Respuesta_autom=C3=A1tica:_Noche_1?=",
        "Subject: RÉPONSE AUTOMATIQUE : Nuit 1",
        "Subject: Out of Office: Noche 1",
    ],
)
def test_a_holiday_reply_is_automatic_but_no_bounce(header):
    mail = read_mail(raw(header))
    assert (mail.automatic, mail.bounce) == (True, False)


def test_a_bounce_names_the_mail_that_came_back():
    mail = read_mail(report("failed"))
    assert (mail.automatic, mail.bounce, mail.references) == (True, True, "<returned@example.org>")


def test_a_warning_of_delay_is_no_bounce():
    mail = read_mail(report("delayed"))
    assert (mail.automatic, mail.bounce) == (True, False)


@pytest.mark.parametrize("sender", ["MAILER-DAEMON", "Mail System <mailer-daemon@example.org>"])
def test_a_bounce_in_free_form(sender):
    assert read_mail(raw(sender=sender)).bounce


@pytest.mark.parametrize(
    ("mail", "cause"),
    [
        (b"", "no headers"),
        (b"\xff\xd8 mato a Luis", "no headers"),
        (raw("Content-Type: text/plain; charset=Luis", body=b"\xe9"), "unknown character set"),
        (raw("Content-Type: image/png"), "no text"),
        (raw("Content-Type: multipart/mixed; boundary=b"), "no text"),
        (raw("Content-Transfer-Encoding: base64"), "damaged"),
        (raw(body=b"")[:-2] + b"Content-Type: message/rfc822\r\n\r\n" * 2000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_mail_gives_its_cause_and_none_of_its_words(mail, cause):
    with pytest.raises(UnreadableMail, match=cause) as failure:
        read_mail(mail)
    assert "Luis" not in str(failure.value)


def test_a_damaged_mail_is_either_unreadable_or_fit_to_store():
    lots, readable = random.Random(1), 0
    whole = [report("failed"), raw("Subject: =?utf-8?b?w7E=?=", "Message-ID: <1@example.org>", body="ñ".encode())]
    for _ in range(500):
        damaged = bytearray(lots.choice(whole))
        for _ in range(4):
            damaged[lots.randrange(len(damaged))] = lots.randrange(256)
        try:
            mail = read_mail(bytes(damaged))
        except UnreadableMail:
            continue
        readable += 1
        assert b"\0" not in f"{mail.sender}{mail.subject}{mail.message_id}{mail.references}{mail.text}".encode()
    assert readable > 250

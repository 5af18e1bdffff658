import random
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest

from conteur.mail import imap
from conteur.reading.mail import UnreadableMail, limits, read_mail

FROM = b"From: ana@example.org\r\n"
HTML = FROM + b"Content-Type: text/html\r\n\r\n"
TYPED = "mato a Luis\nno, mejor a Íñigo"
PHOTO = b"Content-Type: image/jpeg\r\n\r\n" + (b"A" * 76 + b"\r\n") * 9000


def mixed(*parts, boundary=b"b"):
    body = b"".join(b"--%s\r\n%s\r\n" % (boundary, part) for part in parts)
    return b"Content-Type: multipart/mixed; boundary=%s\r\n\r\n%s--%s--\r\n" % (boundary, body, boundary)


def nested(depth):
    return mixed(nested(depth - 1), boundary=b"%d" % depth) if depth else b"\r\nhola"


def with_photo(encoding="quoted-printable"):
    message = EmailMessage()
    message["From"], message["Subject"] = "ana@example.org", "Re: Noche 1, capitán"
    message.set_content(TYPED, cte=encoding)
    message.add_alternative(f"<div>{TYPED.replace(chr(10), '<br>')}</div><blockquote>Bea</blockquote>", subtype="html")
    message.add_attachment(bytes(300), maintype="image", subtype="png")
    for number, part in enumerate(part for part in message.walk() if part.is_multipart()):
        part.set_boundary(f"part{number}")
    return message.as_bytes()


def downloaded(raw):
    class Server:
        def fetch(self, uids, items):
            start, length = map(int, items[-1].partition("<")[2].rstrip(">").split("."))
            return {1: {b"RFC822.SIZE": len(raw), b"BODY[]<%d>" % start: raw[start : start + length]}}

    return imap._download(Server(), [1], datetime(2026, 3, 2, tzinfo=UTC))[0].raw


@pytest.mark.parametrize(
    ("build", "limit", "cause"),
    [
        (lambda n: (FROM + mixed(b"\r\nhola")).ljust(n), limits.LARGEST_MAIL, "larger than 40 MiB"),
        (lambda n: (FROM + b"X: ").ljust(n - 2) + b"\r\n\r\nhola", limits.LARGEST_HEADERS, "headers are larger"),
        (lambda n: FROM + b"\r\n" + b"hola".ljust(n), limits.LARGEST_TEXT, "text is larger"),
        (lambda n: FROM + b"\r\nhola" + b"\n" * n, limits.MOST_LINES, "lines"),
        (lambda n: FROM + mixed(b"\r\nhola", *[b"\r\n"] * (n - 1)), limits.MOST_PARTS, "parts"),
        (lambda n: FROM + nested(n), limits.DEEPEST_PART, "parts are nested"),
        (lambda n: HTML + b"<div>" * n + b"hola", limits.DEEPEST_HTML, "HTML is nested"),
    ],
)
def test_a_mail_is_read_up_to_each_limit_and_refused_past_it(build, limit, cause):
    assert read_mail(build(limit)).text == "hola"
    with pytest.raises(UnreadableMail, match=cause):
        read_mail(build(limit + 1))


def test_tags_that_need_no_end_are_no_nesting():
    assert read_mail(HTML + b"<p>" * 999 + b"<li>" * 999 + b"<tr><td>" * 999 + b"<br>" * 999 + b"hola").text == "hola"


@pytest.mark.parametrize("encoding", ["8bit", "quoted-printable", "base64"])
def test_wherever_a_mail_is_cut_it_gives_all_its_text_or_none(encoding):
    whole, texts = with_photo(encoding), set()
    for length in range(whole.index(b"\n\n"), len(whole)):
        try:
            texts.add(read_mail(whole[:length]).text)
        except UnreadableMail:
            texts.add(None)
    assert texts == {TYPED, None}


def test_the_text_on_both_sides_of_a_big_photo_is_read():
    raw = downloaded(FROM + mixed(b"\r\nmato a Luis", PHOTO, b"\r\nno, a Bea"))
    assert (len(raw), read_mail(raw).text) == (imap.MAX_MAIL_BYTES, "mato a Luis\nno, a Bea")


def test_a_text_that_the_download_cut_is_refused():
    raw = downloaded(FROM + mixed(PHOTO[:400_000], b"\r\nmato a Luis" + b" " * 300_000 + b"no, a Bea"))
    with pytest.raises(UnreadableMail, match="cut short"):
        read_mail(raw)


def test_a_codec_that_is_no_character_set_is_not_run():
    assert read_mail(FROM + b"Content-Type: text/plain; charset=unicode_escape\r\n\r\na\\x41").text == "a\\x41"


PIECES = [
    *(
        b"\r\n",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"\xc3",
        b"\xff\xfe",
        b"=",
        b"=?utf-8?q?",
        b"=?utf-16?b?2AA?=",
        b"?=",
        b'"',
    ),
    *(b";", b"<", b">", b"(", b"--part0", b"--part1--", b"&#xD800;", b"&#0;", b"&#" + b"9" * 5000, b"<!--", b"</div>"),
    *(b"; charset=utf-7", b"; charset*=x''%ff", b"; boundary*0*=a", b"; name*=idna''%ff", b"; name*1=a; name*=b"),
    *(b"\nContent-Type: message/rfc822\n", b"\nContent-Type: multipart/report; boundary=part0\n"),
]


def damaged(lots, whole):
    data = bytearray(whole)
    for _ in range(lots.randint(1, 5)):
        at = lots.randrange(len(data))
        at = lots.choice([at, max(data.find(b"\n", at), 0)])
        data[at : at + lots.choice([0, 0, 1, 9])] = lots.choice(PIECES)
    return bytes(data)


def test_a_damaged_mail_is_fit_to_store_or_refused_in_one_line():
    lots, wholes = random.Random(2), [with_photo(), with_photo("base64"), HTML + b"<div>a<blockquote>b</blockquote>c"]
    for _ in range(600):
        try:
            mail = read_mail(damaged(lots, lots.choice(wholes)))
        except UnreadableMail as refusal:
            assert "\n" not in str(refusal) and "Luis" not in str(refusal)
        else:
            assert b"\0" not in f"{mail.sender}{mail.subject}{mail.message_id}{mail.references}{mail.text}".encode()

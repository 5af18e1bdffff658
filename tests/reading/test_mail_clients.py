"""Replies as the common mail programs write them."""

import base64

import pytest

from conteur.reading.mail import read_mail

OLD = "je tue Basile"
NEW = "Je protège Éloïse"
GM = "Conteur &lt;gm@example.org&gt;"


def mail(body, kind="plain", *headers, charset="utf-8", label=None, sender="ana@example.org"):
    head = [f"From: {sender}", f"Content-Type: text/{kind}; charset={label or charset}", *headers]
    return "\r\n".join([*head, "", ""]).encode() + body.replace("\n", "\r\n").encode(charset)


def html(body):
    return mail(body, "html")


REPLIES = {
    "gmail, wrapped": mail(
        f"{NEW}\n\nLe mar. 3 mars 2026 à 21:04, Le Conteur du village <\ngm@example.org> a\nécrit :\n\n> {OLD}\n"
    ),
    "gmail, html": html(
        f'<div dir="auto">{NEW}</div><br><div class="gmail_quote"><div class="gmail_attr">El mar, 3 mar 2026, '
        f'21:04, {GM} escribió:<br></div><blockquote class="gmail_quote">{OLD}</blockquote></div>'
    ),
    "gmail, signature": html(
        f'<div>{NEW}</div><span class="gmail_signature_prefix">-- </span><br><div class="gmail_signature">Ana, '
        f"{OLD}</div>"
    ),
    "gmail, signature without dashes": html(
        f'<div>{NEW}<br><div class="gmail_signature" data-smartmail="gmail_signature">Ana, {OLD}</div></div>'
    ),
    "outlook desktop": mail(
        f"{NEW}\n\n \n\nDe : Conteur <gm@example.org> \nEnvoyé : mardi 3 mars 2026 21:04\nÀ : Ana\nObjet : Nuit "
        f"2\n\n \n\n{OLD}\n",
        charset="cp1252",
        label="iso-8859-1",
    ),
    "outlook desktop, html": html(
        f"<html><head><style>p{{}}</style><!--[if gte mso 9]><xml><o:x/></xml><![endif]--></head><body><p "
        f'class=MsoNormal>{NEW}<o:p></o:p></p><div style="border:none;border-top:solid #E1E1E1 1.0pt"><p><b>'
        f"De:</b> {GM}<br><b>Enviado el:</b> martes, 3 de marzo de 2026 21:04<br><b>Para:</b> Ana<br><b>"
        f"Asunto:</b> Noche</p></div><p>{OLD}</p>"
    ),
    "outlook web": html(
        f'<div class="elementToProof">{NEW}</div><div id="appendonsend"></div><hr '
        f'style="display:inline-block;width:98%"><div id="divRplyFwdMsg"><b>From:</b> {GM}<br><b>Sent:</b> '
        f"Tuesday, March 3, 2026 9:04 PM<br></div><div>{OLD}</div>"
    ),
    "outlook mobile": mail(
        f"{NEW}\n\nEnvoyé à partir d’Outlook pour Android<https://aka.ms/AAb9ysg>\n"
        "________________________________\nFrom: Conteur <gm@example.org>\nSent: Tuesday, March 3, 2026 9:04:11 "
        f"PM\n\n{OLD}"
    ),
    "outlook for mac": mail(f"{NEW}\n\nLe 03/03/2026 21:04, « Conteur » <gm@example.org> a écrit :\n\n    {OLD}\n"),
    "windows mail": mail(
        f"{NEW}\n\nProvenance : Courrier pour Windows 10\n\nDe : Conteur\nEnvoyé le :mardi 3 mars 2026 21:04\nÀ : "
        f"Ana\nObjet :Nuit\n\n{OLD}"
    ),
    "apple mail": mail(
        f"{NEW}\n\nEnviado desde mi iPhone\n\n> El 3 mar 2026, a las 21:04, Conteur <gm@example.org> escribió:\n> "
        f"\n> \ufeff{OLD}"
    ),
    "apple mail, html": html(
        f'<body dir="auto">{NEW}<br id="lineBreakAtBeginningOfSignature"><div dir="ltr">Envoyé de mon iPad</div>'
        f'<div dir="ltr"><br><blockquote type="cite">Le 3 mars 2026 à 21:04, {GM} a écrit :<br><br></blockquote>'
        f'</div><blockquote type="cite"><div>{OLD}</div></blockquote>'
    ),
    "thunderbird, below": mail(
        f"Le 03/03/2026 à 21:04, Conteur a écrit :\n> {OLD}\n\n{NEW}\n\n-- \nAna\n", "plain; format=flowed"
    ),
    "thunderbird, html, below": html(
        '<div class="moz-cite-prefix">El 3/3/26 a las 21:04, Conteur escribió:<br></div><blockquote type="cite">'
        f'<pre class="moz-quote-pre">{OLD}</pre></blockquote><p>{NEW}</p><pre class="moz-signature">-- \nAna</pre>'
    ),
    "yahoo": mail(
        f" {NEW}\n    Le mardi 3 mars 2026 à 21:04:11 UTC+1, Conteur <gm@example.org> a écrit :  \n \n {OLD}  "
    ),
    "yahoo, html": html(
        f'<div>{NEW}</div><div class="ydp1a2yahoo_quoted"><div><div>En martes, 3 de marzo de 2026, 21:04:11 CET, '
        f"{GM} escribió:</div><div><br></div><div>{OLD}</div></div></div>"
    ),
    "yahoo, android": mail(
        f"{NEW}\n\nYahoo Mail : Recherchez, organisez, maîtrisez\n \n  Le mar., mars 3, 2026 à 21:04, "
        f"Conteur<gm@example.org> a écrit:   {OLD}\n"
    ),
    "orange": mail(
        f'{NEW}\n\n\n> Message du 03/03/26 21:04\n> De : "Conteur" \n> A : ana@example.org\n> Copie à : \n> Objet '
        f": Nuit\n> \n> {OLD}"
    ),
    "orange, new webmail": mail(
        f"{NEW}\n\nenvoyé : 3 mars 2026 à 21:04\nde : Conteur <gm@example.org>\nà : ana@example.org\nobjet : "
        f"Nuit\n\n{OLD}"
    ),
    "orange, no marks": mail(
        f'{NEW}\n\nMessage du 03/03/26 21:04\nDe : "Conteur"\nA : ana@example.org\nCopie à :\nObjet : Nuit\n\n{OLD}'
    ),
    "zimbra": mail(
        f'{NEW}\n\n----- Mail original -----\nDe: "Conteur" <gm@example.org>\nÀ: ana@example.org\nEnvoyé: Mardi 3 '
        f"Mars 2026 21:04:11\nObjet: Nuit\n\n{OLD}"
    ),
    "zimbra, below": mail(f"----- Le 3 Mar 26, à 21:04, Conteur gm@example.org a écrit :\n\n> {OLD}\n\n{NEW}"),
    "proton": mail(
        f"{NEW}\n\nEnvoyé avec la messagerie sécurisée Proton Mail.\n\n------- Original Message -------\nLe mardi "
        f"3 mars 2026 à 21:04, Conteur <gm@example.org> a écrit :\n\n> {OLD}"
    ),
    "proton, old": mail(
        f"{NEW}\n\n‐‐‐‐‐‐‐ Original Message ‐‐‐‐‐‐‐\nOn Tuesday, March 3rd, 2026 at 9:04 PM, Conteur "
        f"<gm@example.org> wrote:\n\n> {OLD}"
    ),
    "samsung": mail(
        f"{NEW}Envoyé depuis mon appareil Galaxy\n-------- Message d'origine --------De : Conteur <gm@example.org>"
        f" Date : 03/03/2026  21:04  (GMT+01:00) À : ana@example.org Objet : Nuit {OLD}"
    ),
    "gmx": html(
        f'<div>{NEW}</div><div>&nbsp;<div name="quote"><div><b>Sent:</b>&nbsp;Tuesday, March 03, 2026 at 9:04 '
        f'PM<br/><b>From:</b>&nbsp;{GM}<br/><b>To:</b> ana</div><div name="quoted-content">{OLD}</div></div></div>'
    ),
    "gmx, app": mail(
        f"{NEW}\n--\nEnvoyé de mon téléphone Android avec GMX Mail.\nLe 03/03/2026, 21:04 Conteur <gm@example.org>"
        f" a écrit:\n{OLD}"
    ),
    "roundcube, below": mail(f"El 2026-03-03 21:04, Conteur escribió:\n> {OLD}\n{NEW}"),
    "k-9": mail(
        f"{NEW}\n\nLe 3 mars 2026 21:04:11 GMT+01:00, Conteur <gm@example.org> a écrit :\n>{OLD}\n\n-- \nEnvoyé "
        "de mon appareil Android avec K-9 Mail."
    ),
    "no year": mail(f"{NEW}\n\nOn Tue, Mar 3 at 9:04 PM Conteur wrote:\n\n{OLD}"),
    "below a quote that has no marks, html": html(
        f'<div class="yahoo_quoted"><div>On Tuesday, March 3, 2026, {GM} wrote:</div><div>{OLD}</div></div><div>'
        f"{NEW}</div>"
    ),
    "inside the quote, html": html(
        f'<div class="gmail_quote"><div class="gmail_attr">On Tue, Mar 3, 2026 at 9:04 PM {GM} wrote:</div>'
        f"<blockquote>Qui ?</blockquote><div>{NEW}</div><blockquote>{OLD}</blockquote></div>"
    ),
    "indented by gmail": html(
        f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px"><div>{NEW}</div></blockquote><blockquote '
        f'type="cite">{OLD}</blockquote>'
    ),
    "struck out": html(f"<div><s>{OLD}</s> {NEW}</div>"),
    "antivirus": mail(
        f"{NEW}\n\n<https://www.avast.com/sig-email>\nSans virus.www.avast.com\n"
        "<#DAB4FAD8-2DD7-40BB-A1B8-4E2AA1F9FDF2>\n"
    ),
    "utf-8 called latin-9": mail(NEW, label="iso-8859-15"),
    "utf-8 called windows-1252": mail(NEW, label="windows-1252"),
    "windows-1252 called utf-8": mail(NEW, charset="cp1252", label="utf-8"),
    "a label that nobody knows": mail(NEW, label='"3Dutf-8"'),
    "encoded twice": mail(NEW.encode().decode("cp1252")),
    "base64": mail(base64.encodebytes(NEW.encode()).decode(), "plain", "Content-Transfer-Encoding: BASE64 "),
}

MACHINES = {
    "exchange": (
        mail("Absente.", "plain", "Subject: Absent(e) : Nuit 2", "X-MS-Exchange-Inbox-Rules-Loop: a@example.org"),
        False,
    ),
    "after a prefix": (mail("No estoy.", "plain", "Subject: [Respuesta automática] Re: Noche 2"), False),
    "a receipt": (mail("Lu.", "plain", "Subject: Accusé de réception (affiché) - Nuit 2"), False),
    "qmail": (mail("Hi. This is qmail.", "plain", "Subject: failure notice", sender="MAILER-DAEMON@example.org"), True),
    "a bounce from any name": (
        mail("Échec.", "plain", "Subject: Non remis : Nuit 2", sender="exchange329e@example.org"),
        True,
    ),
}


@pytest.mark.parametrize("client", REPLIES)
def test_only_what_was_typed_is_read(client):
    reply = read_mail(REPLIES[client])
    assert (reply.text, reply.automatic) == (NEW, False)


@pytest.mark.parametrize("kind", MACHINES)
def test_a_machine_is_told_from_a_person(kind):
    raw, is_bounce = MACHINES[kind]
    reply = read_mail(raw)
    assert (reply.automatic, reply.bounce) == (True, is_bounce)

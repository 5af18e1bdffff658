"""The skeleton of each of Forumotion's six themes, and the way in which it shows texts and dates."""

import re
from html import escape

SIGNS = {
    "phpbb2": 'class="bodylinewidth"',
    "phpbb3": 'id="phpbb"',
    "punbb": 'class="pun"',
    "invision": 'id="ipbwrapper"',
    "modernbb": 'id="modernbb"',
    "awesomebb": 'id="dimmer"',
}
_SIGNATURE = '<div class="signature_div"><font color="red">Ana</font></div>'
POSTS = {
    "phpbb2": '<table><tr class="post post--{id}"><td><span class="name"><a name="{id}"></a><strong>{author}</strong>'
    '</span><span class="postdetails poster-profile">Inscrit le 03/04/2019</span></td><td><span class="postdetails">'
    '<img src="m.gif">Sujet: {subject}&nbsp; <img src="t.gif">{date}</span><div class="postbody"><div>{body}</div>'
    f'<div class="clear"></div>{_SIGNATURE}</div><span class="gensmall">{{edited}}</span></td></tr>'
    '<tr class="post--{id}"><td>Haut</td></tr></table>',
    "phpbb3": '<div class="post post--{id}"><div class="postbody"><h2>{subject}</h2><p class="author"><img src="m.gif">'
    ' par {author} {date}</p><div class="content"><div>{body}</div><div class="clear"></div>{edited}</div>'
    f'{_SIGNATURE}</div><div class="postprofile"><dl><dt><strong>{{author}}</strong></dt></dl></div></div>',
    "punbb": '<div class="post post--{id}"><div class="posthead"><h2><a href="#{id}">{subject}</a> {date}</h2></div>'
    '<div class="postbody"><h4 class="username">{author}</h4><div class="post-entry"><div class="entry-content"><div>'
    f'<div>{{body}}</div><div class="clear"></div><p>{{edited}}</p></div></div></div>{_SIGNATURE}</div></div>',
    "invision": '<div class="post post--{id}"><div class="postbody"><div class="postprofile"><dl class="postprofile-'
    'details"><dt>{author}</dt></dl></div><div class="postbody-head"><h3>{subject}</h3><p class="author"> par {author}'
    f' {{date}}</p></div><div class="post-entry"><div>{{body}}</div>{{edited}}{_SIGNATURE}</div></div></div>',
    "modernbb": '<div class="post post--{id}"><div class="postprofile"><div class="postprofile-name">{author}</div>'
    '</div><div class="post-head"><h2>{subject}</h2><div class="topic-date">{date}</div></div><div class="postbody">'
    f'<div class="content"><div>{{body}}</div>{{edited}}</div>{_SIGNATURE}</div></div>',
    "awesomebb": '<div class="post-wrap post--{id}"><div class="post-body"><div class="post"><div class="post-content">'
    '\n{body}\n{edited}\n</div><div class="post-signature"><font color="red">Ana</font></div></div></div><span class='
    '"post-date">{date}</span><aside><span class="post-author-name">{author}</span></aside></div>',
}
_BYLINE = (
    '<div class="postbody"><div class="h3">{subject}</div><p class="author">De {author} à {to}, {date}</p>'
    '<div class="content">{body}</div></div>'
)
MESSAGES = {
    "phpbb2": "<table>"
    + "".join(
        f'<tr><td class="row2"><span class="genmed">:</span></td><td class="row2"><span class="genmed">{{{x}}}</span>'
        "</td></tr>"
        for x in ("author", "to", "date", "subject")
    )
    + '<tr><td class="row1"><div class="postbody">{body}</div></td></tr></table>',
    "phpbb3": _BYLINE + '<dl class="postprofile"><dt>{author}</dt></dl>',
    "punbb": '<div class="post"><div class="posthead"><h2>{subject} - {date}</h2></div><span class="username">{author}'
    '</span><div class="entry-content"><p>{body}</p></div></div>',
    "invision": '<div class="post"><div class="postprofile-head">{author}</div><div class="postbody-head"><h3>{subject}'
    ' - {date}</h3></div><div class="post-entry"><p>{body}</p></div></div>',
    "modernbb": '<div class="postprofile-name">{author}</div>' + _BYLINE,
    "awesomebb": '<h2>{subject}</h2><div class="content">{body}</div><div class="block-post-footer-details">'
    "De {author} à {to}<br>{date}</div>",
}
WORDS = {
    "fr": {
        "days": "Lun Mar Mer Jeu Ven Sam Dim",
        "months": "Jan Fév Mar Avr Mai Juin Juil Aoû Sep Oct Nov Déc",
        "near": ["Aujourd'hui à", "Hier à"],
        "clock": "La date/heure actuelle est",
        "edited": "Dernière édition par {} le {}, édité 1 fois",
        "flood": "Vous ne pouvez pas poster un autre sujet en si peu de temps après le dernier.",
        "missing": "Le sujet ou message que vous recherchez n'existe pas",
    },
    "es": {
        "days": "Lun Mar Miér Jue Vie Sáb Dom",
        "months": "Ene Feb Mar Abr Mayo Jun Jul Ago Sep Oct Nov Dic",
        "near": ["Hoy a las", "Ayer a las"],
        "clock": "Fecha y hora actual:",
        "edited": "Última edición por {} el {}, editado 1 vez",
        "flood": "No puedes publicar otro tema tan rápido después del último.",
        "missing": "El tema o mensaje que buscas no existe",
    },
}


def shown_date(moment, today, language):
    words, back = WORDS[language], (today - moment.date()).days if today else 2
    if back < 2:
        return f"{words['near'][back]} {moment.hour}:{moment:%M}"
    day, month = words["days"].split()[moment.weekday()], words["months"].split()[moment.month - 1]
    return f"{day} {moment.day} {month} - {moment.hour}:{moment:%M}"


def escaped(text):
    """A forum in an old charset keeps the references that browsers send for what it lacks."""
    return re.sub(r"&amp;(#\d+;)", r"&\1", escape(text, quote=False))


def shown_text(text, theme):
    quote = r"<blockquote><div><cite>\1 a écrit:</cite>\2</div></blockquote>"
    if theme == "phpbb2":
        quote = r'<dl class="codebox"><dt>\1 a écrit:</dt><dd>\2</dd></dl>'
    html = escaped(text)
    for pattern, shown in {
        r"\[code\](.*?)\[/code\]": lambda m: (
            f'<dl class="codebox"><dt>Code:</dt><dd><code>{m[1].replace("[", "&#91;")}</code></dd></dl>'
        ),
        r'\[quote(?:="?([^\]"]*)"?)?\](.*?)\[/quote\]': quote,
        r"\[spoiler\](.*?)\[/spoiler\]": r'<dl class="codebox spoiler"><dt>Spoiler:</dt><dd><div>\1</div></dd></dl>',
        r"\[color=([#\w]+)\](.*?)\[/color\]": r'<font color="\1">\2</font>',
        r"\[b\](.*?)\[/b\]": r"<strong>\1</strong>",
        r"\[(i|strike)\](.*?)\[/\1\]": r"<\1>\2</\1>",
        r"\[url=([^\]]+)\](.*?)\[/url\]": r'<a href="\1" class="postlink">\2</a>',
    }.items():
        html = re.sub(pattern, shown, html, flags=re.DOTALL)
    return html.replace("\n", "<br />")

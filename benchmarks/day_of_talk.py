"""A day of a game, as the pages of a phpBB topic. Each has about the tags and bytes of one in the default style."""

from datetime import UTC, datetime, timedelta
from random import Random

PLAYERS = (
    *("Ana", "Luis", "Marta", "Marco", "Txema", "Begoña", "Doña Urraca", "Dani87", "xX_Lobo_Xx", "Olivia"),
    *("Fermín", "gatonegro", "Nuria", "El Capitán", "Sergio"),
)
POSTS_PER_PAGE = 10
VOTING, QUOTING = 0.2, 0.3
"""The shares of posts. The rest is talk alone."""

_OPENINGS = (
    *("", "", "", "La verdad es que ", "Pues yo creo que ", "Sinceramente, ", "A ver, ", "No sé, pero ", "Ojo, que "),
    *("Releyendo el hilo veo que ", "Por cierto, ", "Me da la impresión de que ", "Insisto: ", "Vale, pero "),
)
_CLAIMS = (
    "{} lleva todo el día sin mojarse",
    "{} cambió de opinión en cuanto le apretaron un poco",
    "lo de anoche no cuadra con lo que contó {}",
    "{} defendió a {} con demasiadas ganas",
    "nadie ha explicado todavía por qué sigue viva la doctora",
    "{} me parece bastante inocente de momento",
    "quedan pocas horas y seguimos dando vueltas a lo mismo",
    "si {} fuese culpable habría aprovechado el empate",
    "estoy en el trabajo y apenas puedo leeros desde el móvil",
    "la pista del camarote apunta a alguien que escribe poco",
    "{} y {} se están cubriendo las espaldas",
    "necesitamos que hablen los que faltan antes de decidir nada",
    "ayer {} votó a {} sin dar ningún motivo",
    "esa acusación llega tarde y suena a excusa",
    "los malos estarán encantados viendo cómo nos peleamos",
    "no me fío nada de {}",
    "tampoco tenemos mucho más a lo que agarrarnos",
    "el resumen de {} se deja fuera justo lo importante",
)
_ENDINGS = (
    *(".", ".", ".", "...", ", ¿no os parece?", ", aunque puedo equivocarme.", ", jajaja.", " y eso me mosquea."),
    *(", como ya dije esta mañana.", ". Luego lo miro con calma.", ", así que cuidado.", " (otra vez)."),
)
_VOTES = ("{}", "{}", "Voto a {}", "Mi voto va para {}.", "Lo siento, pero hoy voto a {}")
_SMILEY = ' <img class="smilies" src="./images/smilies/wink.gif" width="15" height="17" alt=";)" title="Guiño">'
_DAWN = datetime(2026, 4, 11, 8, tzinfo=UTC)


def day_of_talk(pages: int, seed: int = 1) -> tuple[list[bytes], dict[str, str]]:
    """With each player's last vote."""
    lots, posts, votes, said = Random(seed), [], {}, "Amanece."
    for number in range(1, pages * POSTS_PER_PAGE + 1):
        author, target = lots.sample(PLAYERS, 2)
        quote = f"<blockquote><div><cite>{_profile(target)} escribió:</cite>{said}</div></blockquote>"
        said = _talk(lots)
        if lots.random() < VOTING:
            votes[author] = target
            written = lots.choice((target, target, target, target.lower()))
            said += "<br>\n<br>\n" + lots.choice(_VOTES).format(f'<span style="color:#FF0000">{written}</span>')
        posts.append(_post(number, author, (quote if lots.random() < QUOTING else "") + said))
    starts = range(0, len(posts), POSTS_PER_PAGE)
    return [_page(start, len(posts), posts[start : start + POSTS_PER_PAGE]) for start in starts], votes


def _talk(lots: Random) -> str:
    sentences = []
    for _ in range(lots.choice((1, 1, 1, 2, 2, 3, 3, 4, 5, 8))):
        text = lots.choice(_OPENINGS) + lots.choice(_CLAIMS).format(*lots.sample(PLAYERS, 2)) + lots.choice(_ENDINGS)
        dress = lots.choices(
            ("{} ", "{}<br>\n", "{}" + _SMILEY, '<strong class="text-strong">{}</strong> '), (9, 6, 2, 1)
        )
        sentences.append(dress[0].format(text[0].upper() + text[1:]))
    return "".join(sentences)


def _profile(name: str) -> str:
    return f'<a href="./memberlist.php?mode=viewprofile&amp;u={PLAYERS.index(name) + 2}" class="username">{name}</a>'


def _menu(name: str, length: int) -> str:
    items = "".join(
        f'\n\t\t\t<li class="{name}-item">\n\t\t\t\t<a href="./{name}.php?item={item}"'
        f' title="Opción {item}" class="button">'
        f'\n\t\t\t\t\t<i class="icon fa-{name} fa-fw" aria-hidden="true"></i><span class="sr-only">Opción {item}</span>'
        "\n\t\t\t\t</a>\n\t\t\t</li>"
        for item in range(length)
    )
    return f'\n\t\t<ul class="{name}" role="menu">{items}\n\t\t</ul>\n'


def _post(number: int, author: str, body: str) -> str:
    sent = _DAWN + timedelta(minutes=2 * number)
    facts = "".join(
        f'\n\t\t<dd class="profile-fact"><strong>{name}:</strong> {value}</dd>'
        for name, value in (
            ("Mensajes", 1200 + number),
            ("Registrado", "03 Feb 2019, 18:20"),
            ("Ubicación", "Cubierta"),
        )
    )
    return f"""
<div id="p{number}" class="post has-profile bg{number % 2 + 1}">
    <div class="inner">
        <dl class="postprofile" id="profile{number}">
            <dt class="has-avatar"><div class="avatar-container"></div> {_profile(author)}</dt>{facts}
            <dd class="profile-contact">{_menu("contact", 2)}</dd>
        </dl>
        <div class="postbody"><div id="post_content{number}">
            <h3><a href="./viewtopic.php?p={number}#p{number}">Re: Titanic</a></h3>{_menu("post-buttons", 3)}
            <p class="author">
                <a class="unread" href="./viewtopic.php?p={number}#p{number}"><i class="icon fa-file"></i></a>
                <span class="responsive-hide">por <strong>{_profile(author)}</strong> &raquo; </span>
                <time datetime="{sent.isoformat()}">{sent:%d %b %Y, %H:%M}</time>
            </p>
            <div class="content">{body}</div>
        </div></div>
        <div class="back2top">{_menu("top", 1)}</div>
    </div>
</div>
<hr class="divider">"""


def _page(start: int, total: int, posts: list[str]) -> bytes:
    bar = f'<div class="action-bar">{_menu("tools", 6)}<div class="pagination">{total}{_menu("page", 6)}</div></div>'
    return f"""<!DOCTYPE html>
<html lang="es"><head><meta charset="utf-8"><title>Titanic</title></head>
<body id="phpbb"><div id="wrap"><div id="page-header">{_menu("navigation", 36)}</div>
<div id="page-body"><h2 class="topic-title"><a href="./viewtopic.php?t=1&amp;start={start}">Titanic</a></h2>
{bar}{"".join(posts)}{bar}</div>
<div id="page-footer">{_menu("footer", 16)}</div></div></body></html>""".encode()

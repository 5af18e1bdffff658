"""What people call the columns of an XP sheet."""

import re

from conteur.story.helpers import folded

EXPORTED = {
    "fr": ("Pseudo", "XP", "Victoires", "Parties"),
    "es": ("Usuario", "XP", "Victorias", "Partidas"),
    "en": ("Username", "XP", "Wins", "Games"),
}

_GAMES = "(partie|partida|game|juego|jeu|jeux)"
_PATTERNS = {
    "name": (
        "pseudo(nyme)?|nick( ?name)?|apodo|alias|((nom|nombre) )?(utilisateur|usuari[oa])|user( ?name)?",
        "((nom|nombre) )?(joueur|joueuse|membre|jugador[ae]?|miembro|participante?)|(player|member)( name)?",
        "nom|nombre|name",
    ),
    "xp": ("((point|punto) )?(xp|px|exp|experience|experiencia)( point)?", "point|pt|punto|score|puntuacion", "total"),
    "won": (f"victoire|victoria|victory|victorie|win|({_GAMES} )?(gagnee?|ganad[ao]|won)",),
    "played": (f"({_GAMES} )?(jouee?|jugad[ao]|played)|{_GAMES}|participation",),
}
"""For each column, from the surest heading to the vaguest: beside "Pseudo", "Nom" is a surname."""
_FILLERS = {"de", "d", "du", "des", "del", "of", "total", "totale", "totaux", "totales", "cumul", "cumule", "forum"}
_ENDING = re.compile(r"[(/·.-](e|s|se|euse|es|as?|pts|points|puntos)\b")
"""As in Jugador/a, Joueur(s) and XP (points)."""
_COUNT_OF = re.compile(r"^(nombre|nbre?|nb|numero|number|num|no|n) ")


def meaning(heading: str) -> tuple[str, int] | None:
    """The column that it names, and how vaguely."""
    words = re.findall(r"[a-z0-9]+", _ENDING.sub("", folded(heading)))
    kept = " ".join(word.removesuffix("s") for word in [word for word in words if word not in _FILLERS] or words)
    for column, patterns in _PATTERNS.items():
        for vagueness, pattern in enumerate(patterns):
            if re.fullmatch(pattern, kept if column == "name" else _COUNT_OF.sub("", kept)):
                return column, vagueness
    return None

import pytest

from conteur.cli.players import read_players, typed_players
from conteur.errors import UserError

NAMES = ["Olga", "Don Nuño", "1912"]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "lista.csv").write_bytes(text.encode())
        return read_players(tmp_path / "lista.csv")

    return read


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Olga\nDon Nuño\n1912", None),
        ("\ufeff\r\n Olga \r\n  \r\nDon Nuño\r\n1912\r\n\r\n", None),
        ("Olga, Don Nuño, 1912\n", None),
        ('"Olga" \n"Don Nuño"\n""\n"1912"\n', None),
        ("Olga;;\nDon Nuño;;\n;;\n1912;;\n", None),
        ("\tOlga\n\tDon Nuño\n\t1912\n", None),
        ("1. Olga\n2.- Don Nuño\n3) 1912\n", None),
        ("```\n- @Olga\n- @Don Nuño\n- @1912\n```\n", None),
        ("JUGADORES \nOlga\nDon Nuño\n1912\n", "JUGADORES"),
        ("# Exportado: 2027-01-02\n# Fuente: foro\nPlayers\nOlga\nDon Nuño\n1912\n", "Players"),
        ("sep=;\nNick;\nOlga;\nDon Nuño;\n1912;\n", "Nick"),
        ("Travesía, 2027\n\nJugadores:\nOlga\nDon Nuño\n1912\n", "Jugadores:"),
        ('N.º;Usuario;Notas\n1;Olga;"tarde, quizá"\n2;Don Nuño;\n3;1912\n4;;\n', "Usuario"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, text, heading):
    assert read(text) == (NAMES, heading)


def test_odd_names_are_kept_whole(read):
    names = ["1. FC Pau", "@nuño", "[TT] Zoé", "Nick"]
    assert read('"Pérez, Olga"\n' + "\n".join(names)) == (["Pérez, Olga", *names], None)
    assert read("Olga\n\nNick\nPau\n")[0] == ["Olga", "Nick", "Pau"]
    assert read("Nick, Olga, Pau\n")[0] == ["Nick", "Olga", "Pau"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names no player"),
        ("Jugadores\n", "names no player"),
        ("Olga\nPau;confirmado\n", "line 2, has more than one column"),
        ("Nombre,Usuario\nOlga,olga77\n", "line 1, has more than one column"),
        ('Olga\n"Pau\n', "line 2: a quote is left open"),
        ("PK\x03\x04", "not plain text"),
    ],
)
def test_a_doubtful_list_is_refused(read, text, cause):
    with pytest.raises(UserError, match=rf"lista\.csv.*{cause}"):
        read(text)


def test_typed_names_are_cut_only_when_given_in_one_piece():
    assert typed_players(["Olga; Don Nuño, 1912"]) == typed_players(["Olga,", "Don Nuño", ",", "1912"]) == NAMES
    assert typed_players(["Pérez, Olga", "Pau"]) == ["Pérez, Olga", "Pau"]

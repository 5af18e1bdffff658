import csv
import io

import pytest

from conteur.errors import UserError
from conteur.service.season.ledger import Standing, Totals
from conteur.service.season.sheet import read_sheet, write_sheet

PLAIN = "Pseudo;XP;Victoires;Parties\nÉloïse;1200;3;7\nJean Bon;40;0;2\n"
MEANT = {"Éloïse": {"xp": 1200, "won": 3, "played": 7}, "Jean Bon": {"xp": 40, "won": 0, "played": 2}}


@pytest.fixture
def sheet(tmp_path):
    def saved(content):
        path = tmp_path / "xp.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sheet(path)

    return saved


def values(sheet):
    return {entry.name: entry.values for entry in sheet.entries}


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r\n").encode("cp1252"),
        PLAIN.replace(";", "\t").encode("utf-16"),
        PLAIN.replace(";", ",").replace("\n", "\r"),
        "sep=:\n" + PLAIN.replace(";", ":"),
        "Saison 3, classement;;;\n;;;\n" + PLAIN.replace("\nJean", "\n;;;\n\nJean") + "Mis à jour en mai\n",
        PLAIN + "Total;1 240;3;9\n",
        PLAIN.replace("\nJean", "\nPseudo;XP;Victoires;Parties\nJean"),
        ' Pseudo ; XP ;Victoires;Parties\n "Éloïse" ; 1200 ;3;7;;\nJean\xa0 Bon\u200b;40;-;2\n',
        'Partidas jugadas,Notas,Experiencia,Jugador/a,Nº de victorias\n7,"a,\nb",1200,Éloïse,3\n2,,40,Jean Bon,0\n',
        ";Rank;Games won;Total XP;Player name;Games\n;1;3;1200;Éloïse;7\n;2;0;40;Jean Bon;2\n",
        "Nom;Points;Nom d’utilisateur;Points d'expérience;Parties gagnées;Nombre de parties\n"
        "Roux;1;Éloïse;1200;3;7\nBlanc;2;Jean Bon;40;0;2\n",
    ],
)
def test_a_sheet_is_read_however_it_was_saved(sheet, content):
    assert values(sheet(content)) == MEANT


@pytest.mark.parametrize(
    "written",
    [
        "1 200",
        "1\u202f200",
        "1.200",
        "1,200",
        "1'200",
        "1200,0",
        "1.200,00",
        "1,200.00",
        "1200,000",
        "1 200 XP",
        "'1200",
    ],
)
def test_a_number_is_read_in_any_country_s_format(sheet, written):
    assert values(sheet(PLAIN.replace("1200", written))) == MEANT


def test_round_thousands_are_told_from_three_decimals_by_their_column(sheet):
    assert values(sheet("Name;XP\nAl;2.000\nBo;40"))["Al"] == {"xp": 2000}
    with pytest.raises(UserError, match='line 2: XP "120,000" could be 120 or 120000'):
        sheet("Name;XP\nAl;120,000\nBo;0,000")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        (b"PK\x03\x04\x00", "Save it again as text or CSV"),
        ("Al;12\n", "line 1: the headings are missing"),
        ("Saison 3\nPseudo;Niveau\nAl;12\n", "line 2: no column is headed XP"),
        ("Pseudo;XP;Expérience\nAl;1;2", 'line 1: the columns "XP" and "Expérience" mean the same'),
        ("Name;XP\n\nAl;12,5", 'line 3: XP "12,5" is not a whole number'),
        ("Name;XP\nAl;-3", 'line 2: XP "-3" is negative'),
        ("Name;XP\nAl;1,2E+03", "line 2: .* is not a number"),
        ("Name;XP\nAl;12 34", "line 2: .* is not a number"),
        ("Name;XP\nAl;99999999999", "line 2: .* is too large"),
        ("Name;XP\n;12", "line 2: it has numbers but no name"),
        ("Name;XP\n#NOM?;12", "line 2: #NOM. is a spreadsheet's error"),
        ("Name,XP\nAl,1,200", "line 2: it has more cells"),
        ("Name;XP\nAl,12", "line 2: its cells are not separated"),
        ('Name;XP\n"Al;1\nBo;2', "line 2: a quotation mark is left open"),
        ('Name;XP;Note\nAl;1;"a\nb"\nBo;x\nCy;y', 'line 4: XP "x" .*\n  line 5: XP "y"'),
    ],
)
def test_a_mistake_is_named_with_its_line(sheet, content, cause):
    with pytest.raises(UserError, match=cause):
        sheet(content)


def test_what_is_left_out_is_said(sheet):
    read = sheet("Name;XP;Wins;Team\nAl;12;;red\nBo;;;blue\n")
    assert values(read) == {"Al": {"xp": 12}}
    assert read.notes == ["Columns left out: Team.", "Lines left out, as they give no number: 3."]


def test_the_export_is_what_a_french_excel_expects():
    written = write_sheet([Standing("Éloïse", Totals(1200, 3, 7), None)], "fr")
    assert written == '\ufeffPseudo;XP;Victoires;Parties\r\n"Éloïse";1200;3;7\r\n'.encode()


@pytest.mark.parametrize("language", ["fr", "es"])
def test_no_name_runs_as_a_formula_and_each_comes_back(sheet, language):
    names = [
        "=1+1",
        "+33",
        "-Zed-",
        "@lice",
        "\tTab",
        "'=x",
        "'Tit",
        "a,=1+1",
        'b";=2',
        "007",
        "VRAI",
        "#REF!",
        "Pseudo",
    ]
    written = write_sheet([Standing(name, Totals(5), None) for name in names], language)
    for separator in ";,":
        rows = csv.reader(io.StringIO(written.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith((*"=+-@\t", "007"))]
    assert list(values(sheet(written))) == names

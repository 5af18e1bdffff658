"""Sheets in files."""

import re
from pathlib import Path

import pytest

from conteur.dialects.challenges.sheets.from_file import read_sheets
from conteur.errors import UserError
from conteur.game.values import MASTER
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.challenges.sheets import Ability, Character, Sheet
from conteur.rules.challenges.state import Chronicle

NAMES = {"1": ["Ana"], "2": ["Luc"]}
LUCRECE = Sheet("Lucrèce", "1", 4, 3, 5, 1, (Ability("Bagarre", 2), Ability("Armes à feu", 1)))
GUARD = Sheet("Garde", MASTER, 3, 2, 2, 0, (Ability("Esquive", 1),))
HEADINGS = "Personnage;Joueur;Physique;Social;Mental;Célérité;Compétences\n"
CSV = f"{HEADINGS}Lucrèce;Ana;4;3;5;1;Bagarre 2, Armes à feu 1\nGarde;;3;2;2;;Esquive 1\n"
MANUAL = (Path(__file__).parents[2] / "docs/running/storyteller.md").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def read(content, name="sheets.csv", existing=()):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        characters = {sheet.name: Character(sheet) for sheet in existing}
        state = Chronicle(seed="s", options=ChallengesOptions(), seats=list(NAMES), characters=characters)
        return read_sheets(path, state, NAMES, None)

    return read


def test_the_files_in_the_manual_all_say_the_same(read):
    examples = re.findall(r"(?s)```(csv|toml)\n(.*?)```", MANUAL)
    assert [read(text, f"sheets.{kind}") for kind, text in examples] == [([LUCRECE, GUARD], [])] * 3


@pytest.mark.parametrize(
    "content",
    [
        CSV.replace("\n", "\r\n").encode("cp1252"),
        CSV.replace(";", "\t").encode("utf-16"),
        f"sep=;\nFiches de la chronique;;;\n;;;\n{CSV};;;;;;\n",
        CSV.replace(";4;3;5;", ";4,00; 3.0 ;●●●●●○;").replace(";;3", ";PNJ;'3"),
        CSV.replace("Bagarre 2, Armes à feu 1", '"Bagarre : 2\nArmes à feu (1)"').replace("Ana", "ANA"),
        CSV.replace("Bagarre 2, Armes à feu 1", "Bagarre x2 Armes à feu x1"),
        (CSV + HEADINGS).replace("Célérité", "CELERITE").replace("Physique", "Traits physiques"),
    ],
)
def test_a_spreadsheet_is_read_however_it_was_saved(read, content):
    assert read(content) == ([LUCRECE, GUARD], [])


def test_what_is_left_out_is_said(read):
    sheets, notes = read("N°;Nom;Physique;Social;Mental;Âge;Allure;Genre\n1;Ève;1;2;3;34;fière;F\n;Total;1;2;3\n")
    assert sheets == [Sheet("Ève", MASTER, 1, 2, 3, gender="f")]
    assert notes == ["Columns left out: N°, Âge, Allure.", "Line 3 is a total, and is left out."]


def test_toml_may_list_its_characters(read):
    text = '[[personnage]]\nnom = "Garde"\nphysique = 3\nsocial = 2\nmental = "2"\ncompetences = ["Esquive 1"]'
    assert read(text, "sheets.toml.txt") == ([GUARD], [])


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("Max;;4;;5", "line 2: Max: social is missing"),
        ("Max;;quatre;3;5", 'Max: physical "quatre" is not a whole number'),
        ("Max;;4,5;3;5", 'Max: physical "4,5" is not a whole number'),
        ("Max;;4;-3;5", 'Max: social "-3" is negative'),
        ("Max;;4;3;5000", 'Max: mental "5000" is too large'),
        ("Max;;4;3;5;;Bagarre", 'Max: "Bagarre" needs a name and then a number'),
        ("Max;;4;3;5;;Bagarre 1, bagarre 2", "Max: bagarre is given twice"),
        ("Max;;4;3;5;;Célérté 1", 'Max: is "Célérté" meant for celerity?'),
        ("Max;Anna;4;3;5", 'Max: the player "Anna" has no seat'),
        (";Ana;4;3;5", "line 2: the character has no name"),
        ("#REF!;;4;3;5", "a name needs a letter"),
        ("Max;;4;3;5\nMAX;;1;1;1", "line 3: MAX: this character has two sheets"),
        ("Max;Ana;4;3;5\nZoé;Ana;1;1;1", "line 3: Zoé: Ana already plays Max"),
        ("Max;;4;3;5;;Bagarre 1;Esquive 1", "line 2: it has more cells than there are headings"),
        ('"Max;;4;3;5', "line 2: a quotation mark is left open"),
        ("", "it has no character"),
    ],
)
def test_a_broken_row_is_named_with_its_cause(read, row, told):
    with pytest.raises(UserError, match=re.escape(told)):
        read(HEADINGS + row)


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("s.csv", "", "the file is empty"),
        ("s.csv", "Nom;Physique;Social\nMax;1;2", "line 1: no column is headed mental"),
        ("s.csv", "Nom;Physique;Physical;Social;Mental\n", '"Physique" and "Physical" mean the same'),
        ("s.csv", "Nom;Personnage;Physique;Social;Mental\nAna;Max;1;2;3", 'is "Nom" the player?'),
        ("s.xlsx", b"PK\x03\x04\x00", "is not plain text"),
        ("s.toml", "[Lucrèce]\nphysical = 1", "goes in quotes"),
        ("s.toml", "physical = 1", "physical: this belongs under a character's heading"),
        ("s.toml", "[Max]\nphysical = true\nsocial = 1\nmental = 1", 'Max: physical "True" is not a whole number'),
    ],
)
def test_a_file_that_holds_no_sheets_says_why(read, name, content, told):
    with pytest.raises(UserError, match=re.escape(told)):
        read(content, name)


def test_a_sheet_entered_again_keeps_its_player_and_its_spellings(read):
    sheets, _ = read(f"{HEADINGS}lucrece;;1;1;1;;armes a feu 3", existing=[LUCRECE])
    assert sheets == [Sheet("Lucrèce", "1", 1, 1, 1, 0, (Ability("Armes à feu", 3),))]


def test_a_player_gets_a_new_character_only_if_the_file_frees_him(read):
    with pytest.raises(UserError, match="Max: Ana already plays Lucrèce"):
        read(f"{HEADINGS}Max;Ana;1;1;1", existing=[LUCRECE])
    sheets, _ = read(f"{HEADINGS}Max;Ana;1;1;1\nLucrèce;PNJ;1;1;1", existing=[LUCRECE])
    assert [sheet.seat for sheet in sheets] == ["1", MASTER]

import codecs
import unicodedata

import pytest

from conteur.errors import UserError
from conteur.files import decode, read_table, read_text

TOML = 'title = "Año nuevo"\n[players]\n"Inés" = "espia"\n'
TABLE = {"title": "Año nuevo", "players": {"Inés": "espia"}}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        TOML.encode("utf-8-sig"),
        TOML.encode("utf-16"),
        codecs.BOM_UTF16_BE + TOML.encode("utf-16-be"),
        TOML.encode("cp1252"),
        TOML.replace("\n", "\r\n"),
        TOML.replace("\n", "\r"),
        unicodedata.normalize("NFD", TOML),
        f"```toml\n{TOML}```\n",
        '```json\n{"title": "Año nuevo", "players": {"Inés": "espia"}}\n```',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, content):
    assert read_table(saved(content)) == TABLE


def test_one_stray_byte_does_not_spoil_the_other_accents():
    assert decode("Inés ".encode() + b"\xf1") == "Inés \ufffd"


@pytest.mark.parametrize(
    ("content", "line"),
    [(b"PK\x03\x04\x14\x00", 1), (rb"{\rtf1\ansi Ana}", 1), ("Inés\n".encode() + "Toño".encode("cp1252"), 2)],
)
def test_what_is_not_plain_text_is_refused(saved, content, line):
    with pytest.raises(UserError, match=rf"not plain text \(line {line}\)"):
        read_text(saved(content))


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("name = “Olga”", "Use straight quotes"),
        ('name\xa0= "Olga"', "no-break space"),
        ('Inés = "espia"', "goes in quotes"),
        ('Don Pau = "espia"', "goes in quotes"),
        ("[boards.montaña]", "goes in quotes"),
        (r'file = "C:\datos"', "backslash"),
        ("first = 2", "Keep only one"),
        ("name = Olga", "straight quotes"),
    ],
)
def test_a_slip_of_syntax_is_given_its_line_and_its_fix(saved, line, fix):
    with pytest.raises(UserError, match=rf"file.toml is not valid TOML: .*line 3.*{fix}"):
        read_table(saved(f"```\nfirst = 1\n{line}\n```\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("[1]", "one JSON object"),
        ('{"a": 1,}', "commas"),
        ('{"players": {"Olga": "espia", "Olga": "doctora"}}', '"Olga" is given twice'),
        ("// noche 1\n{}", "Take the comment out"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=["empty", "list", "comma", "repeat", "comment", "deep"],
)
def test_wrong_json_is_refused(saved, content, cause):
    with pytest.raises(UserError, match=cause):
        read_table(saved(content, "file.JSON"))


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.txt: No such file"):
        read_text(tmp_path / "gone.txt")

import json
import re
import tomllib
from datetime import timedelta

import pytest
import trustme

from conteur.errors import UserError
from conteur.resources import shipped_folder
from conteur.rules.challenges.options import ChallengesOptions
from conteur.rules.loups_garous.options import LoupsGarousOptions
from conteur.rules.titanic.options import TitanicOptions
from conteur.service.config import (
    BoardConfig,
    Config,
    MailConfig,
    Timing,
    board_account,
    house_options,
    load_config,
    mail_account,
)
from conteur.service.contacts.settings import ReminderSettings

EXAMPLE = (shipped_folder("config") / "conteur.example.toml").read_text("utf-8")
ALL_ON = re.sub(r"(?m)^# (?=\w+ = |\[mail\])", "", EXAMPLE)
MODELS = {
    "": Config,
    "boards.foro": BoardConfig,
    "mail": MailConfig,
    "timing": Timing,
    "reminders": ReminderSettings,
    "options.titanic": TitanicOptions,
    "options.loups-garous": LoupsGarousOptions,
    "options.challenges": ChallengesOptions,
}
KEYS = [f"{heading}.{key}".lstrip(".") for heading, model in MODELS.items() for key in model.model_fields]
GOOD = {
    "boards.foro.url": "https://foro.example/",
    "boards.foro.username": "Narrador",
    "boards.foro.password_file": "board.secret",
    "mail.address": "narrador@foro.example",
    "mail.password_file": "mail.secret",
    "mail.imap_host": "imap.foro.example",
    "mail.smtp_host": "smtp.foro.example",
}
SECRET = "Tr0ub4dor"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.delenv("CREDENTIALS_DIRECTORY", raising=False)
    for name in ("board.secret", "mail.secret"):
        (tmp_path / name).write_text(f"{SECRET}\n")
    return tmp_path / "conteur.toml"


def write(path, changes):
    """None takes a key out, and a key takes the place of those under it."""
    kept = {key: value for key, value in GOOD.items() if not key.startswith(tuple(f"{name}." for name in changes))}
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in (kept | changes).items() if value is not None]
    path.write_text("".join(lines))
    return path


def accounts(path):
    config = load_config(path)
    return board_account(config, "foro", path), mail_account(config.mail, path)


def complaint(path):
    with pytest.raises(UserError) as caught:
        accounts(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_the_example_loads_as_it_is(path):
    path.write_text(EXAMPLE, "utf-8")
    config = load_config(path)
    assert (list(config.boards), config.mail, config.database) == (["foro"], None, path.parent / "conteur.db")


def test_the_example_shows_the_real_defaults(path):
    path.write_text(EXAMPLE, "utf-8")
    off = load_config(path)
    path.write_text(ALL_ON, "utf-8")
    on = load_config(path)
    assert (on.database, on.timing) == (off.database, Timing())
    assert on.boards["foro"].model_dump() == off.boards["foro"].model_dump()
    needed = on.mail.model_dump(include={"address", "password_file", "imap_host", "smtp_host"})
    assert mail_account(on.mail, path) == mail_account(MailConfig(**needed), path)
    assert (
        house_options("titanic", on.options["titanic"]).model_dump() == TitanicOptions(closes_at="22:00").model_dump()
    )


def test_the_example_omits_no_key():
    shown = tomllib.loads(ALL_ON)
    missing = set()
    for heading, model in MODELS.items():
        table = shown
        for part in filter(None, heading.split(".")):
            table = table[part]
        missing |= set(model.model_fields) - set(table)
    # These have no default to show.
    assert all(re.search(rf"(?m)^#.*\b{key} = \S", EXAMPLE) for key in missing - {"closes_at"})


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("boards.foro.url", None, "url: this is required"),
        ("boards.foro.url", "foro.example", "url: write the address of the board's front page"),
        ("boards.foro.url", "https://foro.example:99999/", "url: write the address"),
        ("boards.foro.url", "https://foro.example/viewtopic.php?t=3", "url: write the address"),
        ("boards.foro.username", " ", "username: this is empty"),
        ("boards.foro.username", 1912, "username: this must be text"),
        ("boards.foro.engine", "vbulletin", "engine: write one of: phpbb"),
        ("boards.foro.user_name", "x", "user_name: no such key; did you mean username?"),
        ("boards.foro.URL", "x", "URL: no such key; did you mean url?"),
        ("boards.foro.poll", "1m", "poll: this key belongs under another heading"),
        ("boards.foro.password", SECRET, "password: keep secrets out of this file"),
        ("boards.foro.password_env", "BOTH", "boards.foro: give either password_file or password_env"),
        ("boards.foro.password_file", None, "boards.foro: give either password_file or password_env"),
        ("boards.foro.password_file", "gone", "boards.foro.password_file: No such file"),
        ("boards.url", "https://foro.example/", "boards: give each board a heading of its own"),
        ("boards", None, "boards: give each board a heading of its own"),
        ("database", "", "database: write a file's name"),
        ("database", "~nobody-at-all/x.db", "database: this ~ stands for no known home"),
        ("mail.address", "Bot <bot@foro.example>", "mail.address: write a bare address"),
        ("mail.imap_host", "imap.foro.example:993", "mail.imap_host: write only the server's name"),
        ("mail.imap_port", 0, "mail.imap_port: this should be greater"),
        ("mail.smtp_security", "ssl", "mail.smtp_security: this should be 'tls', 'starttls' or 'none'"),
        ("mail.smtp_security", "none", 'mail.smtp_security: "none" would send the password in clear'),
        ("mail.ca_file", "gone.pem", "mail.ca_file: No such file"),
        ("mail.ca_file", "mail.secret", "mail.ca_file: That file holds no PEM certificate"),
        ("timing.poll", 60, "timing.poll: write a length with its unit"),
        ("timing.poll", "0s", "timing.poll: write a length above zero"),
        ("timing.awake_from", "9am", "timing.awake_from: write an hour"),
        ("options.titanic.timezone", "Madrid", "options.titanic.timezone: write a time zone"),
        ("options.titanic.may_pass", "doctora", "options.titanic.may_pass: this must be a list"),
        ("options.titanik.day", "24h", "Installed: challenges, loups-garous, titanic"),
    ],
)
def test_a_mistake_is_named_with_its_file_its_key_and_its_fix(path, key, value, words):
    assert words in complaint(write(path, {key: value}))


def test_all_mistakes_are_listed_at_once(path):
    said = complaint(write(path, {"timing.poll": 1, "mail.address": None}))
    assert "timing.poll" in said
    assert "mail.address" in said


@pytest.mark.parametrize("key", KEYS)
def test_no_error_repeats_a_password_pasted_as_a_value(path, key):
    links = [f"https://bot:{password}@foro.example/" for password in (SECRET, f"[{SECRET}]", f"1/{SECRET}")]
    for pasted in (SECRET, f"~{SECRET}", f"{SECRET}/x", f"{SECRET}\0", [SECRET], *links):
        changes = {key: pasted, "mail.imap_security": "none"} if key == "mail.imap_host" else {key: pasted}
        if key.endswith("password_env"):
            changes[key.replace("_env", "_file")] = None
        try:
            shown = accounts(write(path, changes))[0].url
        except UserError as error:
            shown = str(error)
        assert SECRET.lower() not in shown.lower()


@pytest.mark.parametrize("line", ["{}", "{}=7", "password = {}", 'password = "{}', "password: {}", "password = “{}”"])
def test_no_error_repeats_a_password_pasted_as_a_line(path, line):
    path.write_text(write(path, {}).read_text() + line.format(SECRET) + "\n", "utf-8")
    assert SECRET not in complaint(path)


def test_accounts_do_not_show_their_passwords(path):
    board, mail = accounts(write(path, {}))
    assert board.password == mail.password == SECRET
    assert SECRET not in f"{board} {mail} {load_config(path)}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["", "\r\n", " \n", "\n  \n\n"])
def test_a_password_file_is_read_as_editors_save_it(path, encoding, ending):
    (path.parent / "board.secret").write_bytes(f"año #1{ending}".encode(encoding))
    assert accounts(write(path, {}))[0].password == "año #1"


@pytest.mark.parametrize(("content", "cause"), [("\n", "is empty"), (f"Narrador\n{SECRET}\n", "more than one line")])
def test_a_password_file_holds_one_line(path, content, cause):
    (path.parent / "board.secret").write_text(content)
    said = complaint(write(path, {}))
    assert cause in said
    assert SECRET not in said


def test_a_password_can_come_from_the_environment(path, monkeypatch):
    write(path, {"mail.password_file": None, "mail.password_env": "MAIL_WORD"})
    monkeypatch.delenv("MAIL_WORD", raising=False)
    assert "mail.password_env: no such variable" in complaint(path)
    monkeypatch.setenv("MAIL_WORD", " as it is ")
    assert accounts(path)[1].password == " as it is "


def test_under_systemd_a_password_file_is_a_credential(path, monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("credentials")
    (folder / "board.secret").write_text("from systemd\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(folder))
    assert board_account(load_config(write(path, {})), "foro", path).password == "from systemd"


def test_a_mailbox_on_this_computer_may_go_without_tls_and_another_may_have_its_own_authority(path):
    trustme.CA().cert_pem.write_to_path(path.parent / "own.pem")
    mail = accounts(write(path, {"mail.imap_host": "::1", "mail.imap_security": "none", "mail.ca_file": "own.pem"}))[1]
    assert (mail.imap.security, mail.smtp.security, mail.ca_file) == ("none", "tls", path.parent / "own.pem")


@pytest.mark.parametrize("ending", ["", "/", "/index.php", "/portal.php"])
def test_a_board_is_known_by_its_folder(path, ending):
    config = load_config(write(path, {"boards.foro.url": f"HTTPS://Foro.example/Mafia{ending}", "timing.poll": "90s"}))
    assert config.boards["foro"].url == "https://foro.example/Mafia/"
    assert config.timing.poll == timedelta(seconds=90)


def test_a_topic_belongs_to_the_board_with_the_longest_address(path):
    inner = {"url": "https://foro.example/rol/", "username": "Narrador", "password_env": "WORD"}
    config = load_config(write(path, {f"boards.rol.{key}": value for key, value in inner.items()}))
    assert config.board_of("http://www.foro.example/rol/viewtopic.php?t=1") == "rol"
    assert config.board_of("foro.example/viewtopic.php?t=1") == "foro"
    with pytest.raises(UserError, match="none of the boards"):
        config.board_of("https://foro.example.net/viewtopic.php?t=1")


def test_a_missing_config_says_how_to_write_one(path):
    assert "conteur example-config" in complaint(path)

import socket
from datetime import timedelta

import pytest

from conteur.cli.common import open_context
from conteur.practice import mailbox
from conteur.practice.village_board import add_private_forums
from conteur.store.tables import Login
from tests.cli.desk import PLAYERS


def configure(desk, lines):
    desk.config.write_text(desk.config.read_text().replace("[console]", f"{lines}\n[console]"))


def failures(desk, *words):
    return [line for line in desk.do("check", *words, code=1).splitlines() if line.startswith("✗")]


@pytest.fixture
def den(desk):
    keys = add_private_forums(desk.board, desk.bot, {"loups": "Antre"})
    forum, group = keys["rooms"]["loups"].values()
    configure(desk, f"rooms.loups = {{ forum = {forum}, group = {group} }}\narchive_forum = {keys['archive_forum']}")
    return desk.board.forums[forum]


def test_it_tries_everything_sends_no_form_but_logins_and_opens_no_message(desk, den, monkeypatch):
    board, forms = desk.board, []
    configure(desk, f'ranking_topic = "{desk.topic.url}"\nxp_field = "XP"\nreminder_field = "Avisos"')
    board.profile_labels.add("XP")
    desk.bot.may_edit_profiles, desk.bot.profile["Avisos"] = True, "MP"
    desk.do("new", desk.topic.url, *PLAYERS)
    order = board.send_message(desk.members["Olga"], desk.bot, "Orden", "Mato a Pau")
    respond = board.respond

    def watch(target, body, *rest):
        forms.extend([body] if body else [])
        return respond(target, body, *rest)

    monkeypatch.setattr(board, "respond", watch)
    said = desk.do("check")
    assert {line[:1] for line in said.splitlines()[:-2]} == {"✓"}
    for subject in (desk.topic.url, "Carmen", "inbox", "clock", "Group of loups", "Archive", "Ranking", "XP", "Avisos"):
        assert subject in said
    assert ["login=" in form for form in forms] == [True, True]
    assert (len(desk.topic.posts), list(board.messages.values()), order.read) == (1, [order], False)
    assert "Olga" not in said


def test_a_refused_password_is_tried_once(desk, den):
    desk.bot.password = "otra"
    [line] = failures(desk, desk.topic.url)
    assert ("refused the account's name or password" in line, desk.board.login_attempts) == (True, 1)


def test_every_fault_is_told_in_one_run_with_its_fix(desk, den):
    desk.topic.locked, desk.bot.can_send_messages = True, False
    den.group.leaders.clear()
    den.group = None
    configure(desk, 'other_masters = ["Nadie"]\nxp_field = "XP"')
    fixes = ["unlock it", "newly registered", "named Nadie", "Any visitor can read", "its leaders", "manage users"]
    assert all(fix in line for fix, line in zip(fixes, failures(desk, desk.topic.url), strict=True))


def test_a_game_that_is_only_watched_needs_no_right_to_write(desk):
    desk.do("new", desk.topic.url, *PLAYERS, "--mode", "paste")
    desk.topic.locked, desk.bot.can_send_messages = True, False
    assert "! Sending messages" in desk.do("check")


def test_it_speaks_spanish_of_a_game_master_who_takes_no_messages(desk, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_ES.UTF-8")
    desk.board.member_named("Carmen").accepts_messages = False
    [line] = failures(desk)
    assert "Narrador Carmen — Esta cuenta no acepta mensajes privados" in line


def test_a_full_inbox_and_a_readable_password_are_warnings(desk):
    desk.board.inbox_limit = 1
    for _ in range(2):
        desk.board.open_inbox(desk.bot)
        desk.board.send_message(desk.members["Pau"], desk.bot, "Hola", "hola")
    (desk.folder / "board.secret").chmod(0o644)
    said = desk.do("check")
    assert "! Bot's inbox — It is full" in said
    assert "chmod 600" in said


def test_a_clock_that_is_minutes_off_fails(desk, clock, monkeypatch):
    monkeypatch.setattr(desk.board, "now", lambda: clock.now() + timedelta(minutes=5))
    [line] = failures(desk)
    assert "300 seconds away" in line


def test_a_board_that_is_down_and_a_port_that_is_taken(desk):
    desk.board.down = True
    with socket.create_server(("127.0.0.1", 0)) as other:
        desk.config.write_text(desk.config.read_text().replace("port = 0", f"port = {other.getsockname()[1]}"))
        down, taken = failures(desk)
    assert "HTTP 503" in down
    assert "another port" in taken


def test_a_daemon_that_gave_up_logging_in_is_pointed_out(desk):
    with open_context(desk.config) as context, context.database.transaction() as session:
        session.add(Login(key="board:foro", refusal="wrong password"))
    [line] = failures(desk)
    assert "conteur retry-login" in line


@pytest.mark.parametrize(
    ("file", "content", "fix"),
    [
        ("conteur.toml", None, "conteur init"),
        ("board.secret", None, "password_file"),
        ("conteur.db", "x" * 99, "backup"),
    ],
)
def test_a_missing_or_damaged_file_is_one_failure(desk, file, content, fix):
    (desk.folder / file).unlink(missing_ok=True)
    if content:
        (desk.folder / file).write_text(content)
    [line] = failures(desk)
    assert fix in line


@pytest.mark.skipif(not mailbox.is_available(), reason="needs the extra `practice`")
def test_mail_is_logged_in_to_and_none_is_sent(desk, clock):
    with mailbox.PracticeMailbox(clock) as office:
        account = office.account
        lines = ["[mail]", f'address = "{account.address}"', f'username = "{account.username}"', 'password_file = "m"']
        for key, server in (("imap", account.imap), ("smtp", account.smtp)):
            lines += [f'{key}_host = "{server.host}"', f"{key}_port = {server.port}", f'{key}_security = "none"']
        configure(desk, "\n".join(lines))
        (desk.folder / "m").write_text(account.password)
        assert desk.do("check").count("The login works") == 2
        (desk.folder / "m").write_text("wrong")
        said = desk.do("check", code=1)
        assert ("app password" in said, "SMTP" in said, office.sent) == (True, False, [])

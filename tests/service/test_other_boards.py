"""Titanic on boards that are unlike the practice board, which is dressed up with their abilities."""

import re
from dataclasses import replace
from email.message import EmailMessage

import pytest

from conteur.boards.board import Account, BoardError, Flooded, Member, NotAllowed, Posted
from conteur.boards.phpbb.adapter import PhpBB
from conteur.errors import UserError
from conteur.service.config import board_account, load_config
from conteur.service.starting.creation import NewGame, create_game
from conteur.service.views.unsent import to_paste
from conteur.story.markup import write
from conteur.story.posted import read_back
from tests.service.scene import CAST, HOUR, MINUTE, SECOND, Play, Scene


@pytest.fixture
def board_with(tmp_path, monkeypatch):
    scenes, opened = [], PhpBB.__init__

    def dress(settings=None, **abilities):
        def open_dressed(board, *arguments):
            opened(board, *arguments)
            board.abilities = replace(board.abilities, **abilities)

        monkeypatch.setattr(PhpBB, "__init__", open_dressed)
        scenes.append(Scene(tmp_path / "scene", **(settings or {})))
        return scenes[-1]

    yield dress
    for scene in scenes:
        scene.exits.close()


def showing(scene, post=lambda post: post, message=lambda message: message):
    board = scene.adapter
    read_topic, read_message = board.read_topic, board.read_message

    def read(*arguments):
        topic = read_topic(*arguments)
        return replace(topic, posts=[post(each) for each in topic.posts])

    board.read_topic, board.read_message = read, lambda message_id: message(read_message(message_id))


def roughly(before, after):
    return lambda text: replace(text, sent_at=text.sent_at - before, leeway=before + after)


def to_the_minute(text):
    return replace(text, sent_at=text.sent_at.replace(second=0), leeway=MINUTE)


def merging(scene):
    """The bot's posts are merged as a player's are by `append`."""
    showing(scene, lambda post: replace(post, html=post.html.replace("[hr]", "<hr>")))
    reply = scene.adapter.reply

    def merge(topic_id, text):
        last = scene.board.topics[topic_id].posts[-1]
        if last.author is not scene.bot:
            return reply(topic_id, text)
        append(last, text)
        return Posted(last.id, scene.now)

    scene.adapter.reply = merge


def append(post, text):
    post.text += f"\n[hr]\n{text}"


def first_day(scene):
    return scene.start_game().quiet_first_night()


def test_bold_is_the_marker_where_the_board_says_so_and_a_quoted_count_is_no_vote(board_with):
    scene = board_with(marker="bold")
    game = first_day(scene)
    assert "en negrita" in game.last("Para votar")
    game.post("Ana", "Voto a [b]Dani[/b]")
    scene.wait()
    game.post("Bea", f"[quote]{game.posts()[-1].text}[/quote] Vaya.")
    scene.wait()
    assert game.votes == {"Ana": "Dani"}


def test_a_vote_in_the_minute_of_the_opening_goes_by_its_place_in_the_topic(board_with):
    scene = board_with()
    game = scene.start_game()
    showing(scene, to_the_minute)
    game.order(Ana="espío a Dani", Bea="protejo a Dani", Carlos="espío a Dani")
    reply = scene.adapter.reply

    def between_two_votes(*arguments):
        scene.adapter.reply = reply
        game.vote("Eva", "Dani")
        posted = reply(*arguments)
        game.vote("Ana", "Dani")
        return posted

    scene.adapter.reply = between_two_votes
    game.close()
    assert game.votes == {"Ana": "Dani"}
    assert not scene.questions()


@pytest.mark.parametrize(("answer", "counts"), [("yes", True), pytest.param("no", False, marks=pytest.mark.slow)])
def test_a_vote_on_either_side_of_the_deadline_is_hers_to_decide_and_costs_no_card(board_with, answer, counts):
    scene = board_with()
    game = first_day(scene)
    showing(scene, roughly(5 * MINUTE, 5 * MINUTE))
    due = game.due
    scene.run_until(due - 4 * MINUTE)
    game.all_vote("Dani", but=["Eva"])
    assert len(game.votes) == 6, "they were seen in time"
    scene.clock.advance_to(due - SECOND)
    game.vote("Eva", "Ana")
    scene.clock.advance_to(due + 20 * SECOND)
    scene.wait()
    assert "¿Cuenta este voto?" in scene.news("Marisa")
    scene.answer(answer)
    assert (len(game.state.ballots[0].first_votes()) == 7, game.cards) == (counts, [])


@pytest.mark.slow
def test_a_rough_order_at_the_deadline_counts_and_she_is_told(board_with):
    scene = board_with()
    game = scene.start_game()
    showing(scene, message=roughly(5 * MINUTE, 5 * MINUTE))
    game.order(Ana="espío a Dani", Bea="protejo a Dani")
    assert "La doy por buena" not in scene.news("Marisa")
    due = game.due
    scene.run_until(due - 30 * SECOND)
    scene.clock.advance_to(due + 5 * SECOND)
    scene.write("Carlos", "espío a Dani")
    scene.wait(5 * MINUTE)
    assert "La doy por buena" in scene.news("Marisa")
    assert not game.cards


def test_what_the_board_appends_to_a_post_is_a_post_of_its_own(board_with):
    scene = board_with(merges_posts=True)
    game = scene.start_game()
    merging(scene)
    game.quiet_first_night()
    talk = game.post("Ana", "Lo estoy pensando.")
    scene.wait()
    append(talk, "[color=red]Dani[/color]")
    scene.wait()
    assert game.votes == {"Ana": "Dani"}
    assert game.state.ballot.votes[0].sent_at >= talk.sent_at + MINUTE
    vote = game.vote("Bea", "Dani")
    scene.wait()
    append(vote, "Mejor [color=red]Eva[/color]")
    scene.wait()
    assert game.votes == {"Ana": "Dani", "Bea": "Dani"}
    assert not game.queued("VoteTampered")
    vote.text = vote.text.replace("Dani", "Gala")
    scene.wait()
    assert game.queued("VoteTampered")


def test_rewriting_the_count_keeps_the_texts_that_were_merged_with_it(board_with):
    scene = board_with(merges_posts=True)
    game = scene.start_game()
    merging(scene)
    game.quiet_first_night()
    game.vote("Ana", "Dani")
    scene.wait()
    (count,) = {row.remote_id for row in game.queued("Count")}
    (shared,) = [post for post in game.posts() if post.id == count]
    *before, old_count = shared.text.split("[hr]")
    game.vote("Bea", "Eva")
    scene.wait()
    *after, new_count = shared.text.split("[hr]")
    assert after == before
    assert "Para votar" in after[-1]
    assert new_count == "\n" + game.queued("Count")[-1].text != old_count


@pytest.mark.slow
def test_under_an_hourly_cap_she_is_warned_and_the_night_waits_for_the_last_role(board_with):
    scene = board_with(messages_per_hour=8, message_delay=5 * SECOND)
    game = scene.new_game()
    game.wait_for_greetings()
    assert "El foro limita los mensajes privados" in scene.news("Marisa")
    for player in CAST:
        scene.write(player, "aquí estoy")
    scene.wait_for(lambda: game.timer and game.timer.running, most=5 * HOUR)
    times = sorted(message.sent_at for name in [*CAST, "Marisa"] for message in scene.messages(name))
    assert all(later - earlier > HOUR for earlier, later in zip(times, times[8:], strict=False))
    assert game.due >= max(row.sent_at for row in game.queued("RoleDealt")) + 22 * HOUR
    assert not game.cards


@pytest.mark.slow
def test_a_cap_that_the_board_announces_holds_up_only_messages(board_with):
    scene = board_with(message_delay=5 * SECOND)
    game = first_day(scene)
    send, tries = scene.adapter.send_message, []

    def capped(*arguments):
        tries.append(scene.now)
        if len(tries) == 1:
            raise Flooded("Too many messages.", HOUR)
        return send(*arguments)

    scene.adapter.send_message = capped
    game.order(Bea="protejo a Eva", Carlos="espío a Eva")
    game.vote("Ana", "Dani")
    scene.wait()
    assert (game.votes, len(tries)) == ({"Ana": "Dani"}, 1)
    assert game.queued("Count")[-1].status == "sent"
    scene.wait(HOUR)
    assert tries[1] - tries[0] >= HOUR
    assert "Eva" in scene.news("Bea")


@pytest.mark.slow
def test_nothing_is_asked_of_a_board_that_wants_a_pause(board_with):
    scene = board_with()
    game = first_day(scene)
    board, calls = scene.adapter, []

    def too_many(*_):
        calls.append(scene.now)
        raise BoardError("The board answered with HTTP 429.", 20 * MINUTE)

    game.act("pause")
    board.read_topic = board.list_inbox = board.reply = board.edit = board.send_message = too_many
    scene.wait()
    game.act("resume")
    scene.wait(10 * MINUTE)
    assert len(calls) == 1


@pytest.mark.slow
def test_a_repeated_answer_differs_by_a_space(board_with):
    scene = board_with(repeat_delay=5 * HOUR)
    scene.start_game()
    for _ in range(3):
        scene.ask("Bea", "protejo a Dani")
    texts = [message.text for message in scene.messages("Bea")[-3:]]
    assert len(set(texts)) == 3
    assert texts[1].split() == texts[2].split()


@pytest.mark.slow
def test_members_may_go_by_their_names_and_a_deleted_posts_id_may_be_used_again(board_with):
    scene = board_with()
    board = scene.adapter

    def named(member):
        return member and Member(member.name, member.name)

    def signed(text):
        return replace(text, author=named(text.author))

    showing(scene, signed, signed)
    me, find, send = board.me, board.find_member, board.send_message
    board.me, board.find_member = lambda: named(me()), lambda name: named(find(name))
    board.send_message = lambda name, *rest: send(find(name).id, *rest)
    game = first_day(scene)
    post = game.post("Ana", "Hola.")
    scene.wait()
    post.author, post.text, post.sent_at = scene.member("Fermín"), "[color=red]Dani[/color]", scene.now
    scene.wait()
    assert game.votes == {"Fermín": "Dani"}


@pytest.mark.slow
def test_a_board_that_is_only_read_has_paste_games_with_orders_by_mail(board_with):
    scene = board_with({"mail": True}, writes=False)

    def refuse(*_):
        raise NotAllowed("It can only be read.")

    board = scene.adapter
    board.list_inbox = board.send_message = board.reply = refuse
    with pytest.raises(UserError, match="can only read this forum"):
        scene.new_game()
    topic = scene.board.new_topic(scene.member("Marisa"), "Titanic", "Empezamos.")
    create_game(scene.context, NewGame(topic.url, list(CAST), name="Titanic", master="Marisa", mode="paste"))
    scene.wait()
    game = Play(scene, "Titanic", topic, list(CAST))
    with pytest.raises(UserError, match="can only read this forum"):
        game.ask("mode", mode="live")
    with game.table() as table:
        (role,) = [text.text for text in to_paste(table) if text.to == "Bea"]
    mailbox, token, code = re.search(r"Escribe a (\S+) con (\S+) en el asunto y el código (\d+)", role).groups()
    for sender, text in (("intruso@example.org", "Soy Bea"), ("bea@example.org", code)):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = sender, mailbox, token
        mail.set_content(text)
        scene.post_office.deliver(mail.as_bytes())
        scene.wait()
    assert not scene.mails("intruso@example.org")
    scene.mail("bea@example.org", "estado")
    scene.wait()
    assert len(scene.mails("bea@example.org")) == 2

    def listed(name):
        with game.table() as table:
            return len([text for text in to_paste(table) if text.to == name])

    other = next(name for name in CAST if name != "Bea")
    before = listed("Bea"), listed(other)
    for name in ("Bea", other):
        game.act("card", player=name)
    scene.wait()
    assert len(scene.mails("bea@example.org")) == 3
    assert (listed("Bea"), listed(other)) == (before[0], before[1] + 1)


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ('selectors = { body = "div[" }', "body"),
        ('selectors = { bodi = "div" }', "bodi"),
        ('date_format = "%H:%M"', "date_format: write the day, the month and the year"),
        ('timezone = "Madrid"', "timezone"),
        ('password_env = "SECRET"', "give the username"),
        ('username = "Conteur"', "either password_file or password_env"),
    ],
)
def test_a_board_needs_only_its_address_and_a_mistake_beside_it_is_named(tmp_path, keys, error):
    path, board = tmp_path / "conteur.toml", '[boards.foro]\nurl = "https://example.org/foro/index.php"\n'
    path.write_text(board)
    assert board_account(load_config(path), "foro", path) == Account("https://example.org/foro/")
    path.write_text(board + keys)
    with pytest.raises(UserError, match=error):
        load_config(path)


@pytest.mark.slow
def test_her_paste_is_recognised_in_markdown_and_below_her_last_post(board_with):
    scene = board_with(markup="markdown", merges_posts=True)
    showing(scene, lambda post: replace(post, html=post.html.replace("[hr]", "<hr>"), edit_marked=True))
    for player in CAST:
        scene.member(player)
    topic = scene.board.new_topic(scene.member("Marisa"), "Titanic", "Empezamos.")
    scene.wait(10 * MINUTE)
    plan = NewGame(topic.url, list(CAST), name="Titanic", master="Marisa", mode="paste", options={"marker": "bold"})
    create_game(scene.context, plan)
    scene.wait()
    game = Play(scene, "Titanic", topic, list(CAST))
    for role in game.queued("RoleDealt"):
        game.ask("pasted", number=role.id)
    scene.wait()
    (opening,) = game.queued("Opening")
    assert "(así: voto a \\*\\*nombre\\*\\*)" in opening.text
    assert "[b]" not in opening.text
    append(topic.posts[0], write(read_back(opening.text, "markdown"), "bbcode"))
    scene.wait()
    assert [(row.status, row.remote_id) for row in game.queued("Opening")] == [("sent", topic.posts[0].id)]

import json
import logging
import re
import sys
from dataclasses import replace

import pytest
import requests

from conteur.errors import UserError
from conteur.game.commands import Order
from conteur.service.contacts import outside
from conteur.service.context import Context
from conteur.service.process.daemon import build_daemon
from tests.contacts.village import BOT_TOKEN, MINUTE, NTFY, PLAYERS, ROLES, WEBHOOK, config_with

ALLOWED = {"discord": True, "telegram_token_env": "BOT_TOKEN", "ntfy_hosts": [NTFY]}
TELEGRAM = f"https://api.telegram.org/bot{BOT_TOKEN}/sendMessage"
FIELDS = {"Dani": WEBHOOK, "Eva": "telegram:987654321", "Fermín": f"{NTFY}/sujet-secret"}
ANYWHERE = re.compile(".*")


def bodies(web):
    return [json.loads(call.request.body) for call in web.calls]


def test_each_service_gets_one_request_at_its_own_address(village, web):
    web.post(ANYWHERE)
    game = village(FIELDS | {"Ana": "https://ntfy.other.example/loups"}, **ALLOWED).open_turn().run(MINUTE)
    assert [call.request.url for call in web.calls] == [WEBHOOK, TELEGRAM, f"{NTFY}/"]
    assert all(call.request.req_kwargs["timeout"] == (4, 15) for call in web.calls)
    discord, telegram, ntfy = bodies(web)
    assert (telegram["chat_id"], ntfy["topic"]) == (987654321, "sujet-secret")
    assert all("Ha empezado" in text for text in (discord["content"], telegram["text"], ntfy["message"]))
    assert game.labels() == {"Ana": ["ContactRefused", "TurnOpen"]}


def test_what_leaves_the_board_is_the_same_whatever_the_roles_and_orders(village, web):
    web.post(ANYWHERE)
    seen = []
    for roles in (ROLES["titanic"], ROLES["titanic"][::-1]):
        game = village({name: f"ntfy:{seat}" for seat, name in enumerate(PLAYERS)}, roles=roles, **ALLOWED).open_turn()
        with game.table() as table:
            table.apply(Order(game.seats["Bea"], "protect", (game.seats["Ana"],), table.now))
        game.go_to_reminder().run()
        seen.append((bodies(web), game.profiles_read))
        web.calls.reset()
    assert len(seen[0][0]) == 2 * len(PLAYERS)
    assert seen[0] == seen[1]


def test_a_missing_vote_is_recalled_outside_unless_it_is_cast_meanwhile(village, web):
    web.post(ANYWHERE)
    game = village({"Dani": "ntfy:dani", "Eva": "ntfy:eva"}, **ALLOWED)
    game.show_post()
    game.close_turn().show_post()
    game.go_to_reminder().prepare()
    game.vote("Eva", "Ana")
    game.send_outside()
    assert [(body["topic"], body["message"][:18]) for body in bodies(web)] == [("dani", "Aún no has votado.")]


def test_a_redirect_is_not_followed_and_few_tries_lead_to_a_private_message(village, web, caplog):
    caplog.set_level(logging.DEBUG)
    web.post(ANYWHERE, status=307, headers={"Location": "https://other.example/"})
    game = village(FIELDS, **ALLOWED).open_turn()
    for _ in range(4):
        game.run(2 * MINUTE)
    assert [call.request.url for call in web.calls] == [WEBHOOK, TELEGRAM, f"{NTFY}/"] * 3
    assert game.labels() == {name: ["ContactNoted", "TurnOpen"] for name in FIELDS}
    assert "did not go by ntfy" in caplog.text
    assert not re.search("a-B_|tTtT|987654321|sujet-secret|Dani", caplog.text)


def test_a_request_that_may_have_arrived_is_not_made_again(village, web, monkeypatch):
    monkeypatch.setattr(outside, "READ_SECONDS", 0.000_1)
    web.post(ANYWHERE, body=requests.ReadTimeout())
    game = village({"Dani": "ntfy:dani"}, **ALLOWED).open_turn().run(5 * MINUTE)
    assert (len(web.calls), game.news()) == (1, {})


def test_what_is_queued_stays_back_after_a_stop_or_once_its_host_is_no_longer_allowed(village, web):
    game = village(FIELDS, **ALLOWED)
    game.show_post()
    game.prepare()
    game.write("Dani", "stop")
    config = config_with(discord=True, ntfy_hosts=["ntfy.other.example"])
    for worker in outside.outside_workers(replace(game.context, config=config)):
        worker.step()
    assert not web.calls


def test_the_daemon_refuses_to_start_without_apprise_only_if_a_service_is_allowed(village, monkeypatch, tmp_path):
    context = village({}).context
    monkeypatch.setenv("UNUSED", "secret")
    allowed = replace(context, config=config_with(**ALLOWED))
    assert [worker.name for worker in build_daemon(allowed, tmp_path).workers[2:-1]] == ["discord", "telegram", "ntfy"]
    monkeypatch.setitem(sys.modules, "apprise", None)
    assert len(build_daemon(context, tmp_path).workers[:-1]) == 2
    with pytest.raises(UserError, match=r"conteur\[notify]"):
        build_daemon(allowed, tmp_path)


def test_the_bots_token_comes_from_a_file_beside_the_config_and_no_error_shows_it(tmp_path):
    def start(**settings):
        return outside.outside_workers(Context(config_with(**settings), None, None), tmp_path / "conteur.toml")

    (tmp_path / "good").write_text(f"{BOT_TOKEN}\n")
    (tmp_path / "bad").write_text(f"{BOT_TOKEN}?to=1")
    assert [worker.name for worker in start(telegram_token_file="good")] == ["telegram"]
    for settings, cause in (
        ({"telegram_token_file": "bad"}, "holds no bot token"),
        ({"telegram_token_file": BOT_TOKEN}, "No such file"),
        ({"telegram_token_env": BOT_TOKEN}, "no such variable"),
    ):
        with pytest.raises(UserError, match=cause) as refusal:
            start(**settings)
        assert BOT_TOKEN not in str(refusal.value)

"""Who gets in, and what is turned away."""

import logging
import re
import socket
import time

import pytest
from sqlalchemy import select

from conteur.console import desk, server
from conteur.errors import UserError
from conteur.store.console import Pass
from tests.cli.desk import invoke
from tests.console.guest import GAME, Guest, let_create, link_for, set_console
from tests.service.scene import DAY, MINUTE


def test_a_link_survives_a_preview_and_works_once(night):
    link, her, him = link_for(night.scene), Guest(night.scene, None), Guest(night.scene, None)
    assert "Welcome, Marisa" in him.open(link).text
    assert "Titanic" in her.open(link).press("Open my desk").text
    assert him.press("Open my desk").status == 410
    assert him.open(GAME).path == "/login"


def test_links_and_sessions_lapse_and_only_their_digests_are_kept(night):
    scene, her = night.scene, Guest(night.scene)
    link = link_for(scene)
    with scene.context.database.transaction() as session:
        kept = str(session.execute(select(Pass.__table__)).all())
    assert (
        link.rpartition("/")[2] not in kept and her.client.get_cookie("conteur_session", "127.0.0.1").value not in kept
    )
    scene.clock.advance_to(scene.now + 31 * MINUTE)
    assert her.open(link).status == 410 and her.open(GAME).path == GAME
    scene.clock.advance_to(scene.now + 30 * DAY)
    assert her.open(GAME).path == "/login"


def test_the_login_page_writes_to_a_game_master_alone_and_answers_all_alike(night):
    scene, guest = night.scene, Guest(night.scene, None)
    names = ["Ana", "Nadie", *["marisa"] * 5]
    assert len({guest.open("/login").press("Send me", name=name).text for name in names}) == 1
    scene.wait()
    links = set(re.findall(r"http\S+/login/\w+", scene.news("Marisa")))
    assert len(links) == 3 and scene.news("Ana") == ""
    assert "Titanic" in guest.open(links.pop()).press("Open my desk").text


def test_a_player_gets_no_link(night):
    with pytest.raises(UserError, match=r"Ana runs no game here\. Game masters: Marisa"):
        link_for(night.scene, "Ana")


def test_she_signs_out_here_or_everywhere(night):
    phone, laptop, tablet = (Guest(night.scene) for _ in range(3))
    phone.press("Sign out", "footer")
    assert (phone.open(GAME).path, laptop.open(GAME).path) == ("/login", GAME)
    laptop.press("Sign out on every", "footer")
    assert tablet.open(GAME).path == "/login"


def test_a_game_is_hers_only_while_she_runs_it(night):
    scene = night.scene
    let_create(scene, scene.member("Olga").name)
    olga = Guest(scene, "Olga")
    assert "Titanic" not in olga.text and olga.open(GAME + "secrets?reveal=1").status == 404
    night.act("add-master", name="Olga")
    assert "Sectaria" in olga.open(GAME + "secrets?reveal=1").text
    olga.open(GAME)
    night.act("remove-master", name="Olga")
    assert olga.press("Stop the clock").status == 404 and not night.report.paused
    assert Guest(scene).open("/new").status == 404


def test_a_form_needs_her_own_token_and_her_own_site(night):
    her, other = Guest(night.scene), Guest(night.scene)
    hers, his = (guest.page.find(attrs={"name": "csrf"})["value"] for guest in (her, other))
    for token, site in (("", "same-origin"), ("é", "same-origin"), (his, "same-origin"), (hers, "cross-site")):
        her.open(GAME, method="POST", data={"verb": "pause", "csrf": token}, headers={"Sec-Fetch-Site": site})
        assert her.status == 403
    assert her.open(GAME + "?verb=pause").status == 200 and not night.report.paused
    assert her.open(GAME, method="POST", data={"verb": "dance", "csrf": hers}).status == 400
    her.open("/language", method="POST", data={"csrf": hers, "language": "es", "back": "//elsewhere.invalid/"})
    assert her.address == her.base + "/" and her.page.html["lang"] == "es"


def test_another_host_name_is_refused_and_no_page_is_stored_or_framed(night):
    her = Guest(night.scene)
    assert her.response.headers["Cache-Control"] == "no-store"
    assert re.search("default-src 'none'.*frame-ancestors 'none'", her.response.headers["Content-Security-Policy"])
    assert her.open("http://elsewhere.invalid/login").status == 421


def test_behind_a_proxy_everything_stays_under_the_prefix(night):
    set_console(night.scene, url="https://forum.invalid/conteur/")
    her = Guest(night.scene)
    cookie = her.client.get_cookie("conteur_session", "forum.invalid", "/conteur")
    assert (cookie.secure, cookie.http_only, cookie.same_site) == (True, True, "Lax")
    her.open("/conteur" + GAME).press("Stop the clock")
    addresses = [tag.get("href") or tag.get("src") or tag.get("action") or "" for tag in her.page.find_all()]
    assert all(each.startswith("/conteur/") for each in addresses if each.startswith("/"))
    assert her.path == "/conteur" + GAME and night.report.paused
    assert her.open("/login").page.select_one("main form")["action"] == "/conteur/login"


def test_a_crash_shows_and_logs_nothing_of_its_cause(night, monkeypatch, caplog):
    her = Guest(night.scene)
    monkeypatch.setattr(desk, "needs_of", lambda table: {}["Ana is the sectaria"])
    assert her.open("/").status == 500
    assert "KeyError" in caplog.text and "sectaria" not in caplog.text + her.text


def test_a_busy_port_is_logged_stops_nothing_and_is_taken_once_free(scene, caplog, monkeypatch):
    monkeypatch.setattr(server, "RETRY_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as other, caplog.at_level(logging.INFO):
        set_console(scene, port=other.getsockname()[1])
        with server.serving_if_possible(scene.context):
            assert re.search("can't listen on 127.0.0.1, port .* The games go on", caplog.text)
            assert "If another daemon of this site has the port, change nothing" in caplog.text
            other.close()
            for _ in range(1000):
                if "the console is at" not in caplog.text:
                    time.sleep(0.01)
            assert "the console is at http://127.0.0.1:" in caplog.text


def test_the_command_line_prints_a_link_and_signs_her_out(night):
    config = night.scene.config.database.with_name("conteur.toml")
    board = f'url = "{night.scene.board.url}"\nusername = "Conteur"\npassword_env = "UNUSED"'
    config.write_text(f'database = "{night.scene.config.database.name}"\n[boards.practice]\n{board}\n')

    def console(*words, code=0):
        return invoke("console", *words, "--config", config, code=code)

    her = Guest(night.scene, None).open(console().stdout.strip()).press("Open my desk")
    assert "Titanic" in her.text and "Game masters: Marisa" in console("Marissa", code=1).output
    console("marisa", "--sign-out")
    assert her.open(GAME).path == "/login"

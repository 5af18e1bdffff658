"""What each page takes for granted: a config, a game under way, or a file, taken from the page if it shows one."""

import re
from pathlib import Path

import requests

from tests.cli.desk import PASSWORD
from tests.manual.pages import blocks_of, commands_of
from tests.readers.sites import VBulletin

CREW = ["Ana", "Bea", "Carlos", "Dani", "Eva", "Gala"]


def set_stage(reader):
    commands = [words for command in commands_of(reader.page) if (words := command.conteur_words)]
    for words in commands:
        if words[0] == "new":
            for name in filter(lambda word: word[0].isupper(), words):
                reader.member(name)
    if not any(words[0] == "init" for words in commands):
        reader.write_config()
    if stage := STAGES.get(reader.page.removeprefix("docs/")):
        stage(reader)


def _write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def _save_page(name, url):
    Path(name).write_bytes(requests.get(url, timeout=30).content)


def _game(reader):
    for name in CREW:
        reader.member(name)
    reader.do("new", reader.topic.url, *CREW, "--name", "Titanic")
    reader.wait()
    reader.do("deal", "Titanic", "Bea=doctora", "Ana=sectaria")
    reader.do("close", "Titanic")


def _votes(reader):
    posts = [reader.board.post(reader.member(name), reader.topic, "[color=red]Luis[/color]") for name in CREW * 2]
    reader.board.post(reader.member("Luis"), reader.topic, "[color=red]Ana[/color]")
    return posts


def _tally(reader):
    reader.stand_ins["4821"] = _votes(reader)[0].id
    _save_page("page1.html", reader.topic.url)
    _save_page("page2.html", reader.topic.url + "&start=10")


def _reading(reader):
    _votes(reader)
    _save_page("saved.html", reader.topic.url)
    _write("reply.eml", "From: ana@example.org\nSubject: Re: Titanic\n\nprotejo a Luis\n\n> Tu rol\n")


def _custom_board(reader):
    site = reader.exits.enter_context(VBulletin(reader.clock))
    reader.topic = site.new_topic(site.add_member("Marisa"), "A game", "Vote.")
    site.post(site.add_member("Ana"), reader.topic, "[color=red]Ana[/color]")
    _write("conteur.toml", blocks_of(reader.page, "toml")[0].replace("https://example.org/foro/", site.url))
    _save_page("saved.html", reader.topic.url)


def _setup(reader):
    _write("password.txt", PASSWORD)


def _signups(reader):
    for name in [*CREW, "Hugo", "Inès"]:
        reader.board.post(reader.member(name), reader.topic, "Je m'inscris !")
    own_topic = reader.board.new_topic(reader.member("Marisa"), "Brume", "Ici.")
    reader.stand_ins["https://example.org/forum/viewtopic.php?t=31"] = own_topic.url
    reader.wait()


def _takeover(reader):
    opening = _votes(reader)[0]
    reader.stand_ins["https://example.org/foro/viewtopic.php?p=345#p345"] = opening.id


def _modes(reader):
    def fail_a_message():
        reader.member("Eva").accepts_messages = False
        reader.do("mode", "Titanic", "live")
        reader.stand_ins["41"] = re.search(r"\d+", reader.do("outbox", "Titanic").partition("ailed")[2])[0]

    _game(reader)
    reader.do("mode", "Titanic", "shadow")
    reader.before["resend"] = fail_a_message


def _storyteller(reader):
    _write("sheets.csv", blocks_of(reader.page, "csv")[0])
    _write("sheets.toml", blocks_of(reader.page, "toml")[0])
    reader.before["direct"] = lambda: reader.do("direct", "masques", "fiche Luc (Luc) : physique 3, social 2, mental 2")


def _replay(reader):
    _write("night.toml", blocks_of(reader.page, "toml")[0])


def _season(reader):
    _write("earlier.csv", "Pseudo;XP;Victoires;Parties\nÉloïse;60;1;1\n")
    reader.do("xp", "import", "earlier.csv")


def _backups(reader):
    def stop_the_daemon():
        reader.rehearsal.close()
        reader.rehearsal = None
        (backup,) = reader.folder.glob("backups/*.db")
        reader.stand_ins["/var/lib/conteur/backups/conteur-20270131-043000Z.db"] = str(backup)

    _game(reader)
    reader.before["restore"] = stop_the_daemon


STAGES = {
    "boards/custom.md": _custom_board,
    "operations/backups.md": _backups,
    "operations/privacy.md": _game,
    "players/reading.md": _reading,
    "running/modes.md": _modes,
    "running/replay.md": _replay,
    "running/season.md": _season,
    "running/setup.md": _setup,
    "running/signups.md": _signups,
    "running/storyteller.md": _storyteller,
    "running/takeover.md": _takeover,
    "running/tally.md": _tally,
}

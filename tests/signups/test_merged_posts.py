"""On a board that appends a member's post to his last one."""

from dataclasses import replace

from conteur.boards.phpbb.adapter import PhpBB


def test_his_last_word_stands_and_talk_takes_nothing_back(club, monkeypatch):
    opened = PhpBB.__init__

    def open_merging(board, *arguments):
        opened(board, *arguments)
        board.abilities = replace(board.abilities, merges_posts=True)

    monkeypatch.setattr(PhpBB, "__init__", open_merging)
    ana, bea, ciro = club.join("Ana", "Bea", "Ciro")
    club.post("Dora", "Me apunto<hr>Me borro")
    eva = club.post("Eva", "Hola<hr>Me apunto<hr>Qué ganas")
    club.open()
    club.edit(ana, "Me apunto<hr>¿Cuándo empieza?")
    club.edit(bea, "Me apunto<hr>Me borro")
    club.delete(ciro)
    club.edit(eva, "Hola a todos<hr>Me apunto<hr>Qué ganas")
    club.read()
    assert club.roll()["candidates"] == ["Ana", "Eva"]
    assert not club.roll()["unsure"]

"""From posts to the list of candidates."""

from conteur.service.signups.reuse import first_post_to_read
from tests.signups.club import topic


def test_the_list_follows_joins_withdrawals_and_chatter(club):
    club.join("Ana", "Bea")
    club.open("uno", "--size", "3")
    club.post("Ciro", "¿Cuándo empieza?")
    club.post("Dora", "<blockquote>Me apunto</blockquote>¡Suerte, Ana!")
    club.post("Bea", "Al final me borro")
    club.join("Eva", "Ana")
    club.read()
    assert club.roll()["candidates"] == ["Ana", "Eva"]
    (listing,) = club.told("SignupList")
    assert "En lista de espera (2): Ana, Eva." in listing
    assert "uno: taking sign-ups" in (status := club.do("status"))
    assert "enrolled, 0 of 3: nobody\n  candidates, 2: Ana, Eva\n  posted without signing up: Ciro, Dora" in status


def test_edits_and_deletions_count_and_a_typo_costs_no_place(club):
    ana, bea, ciro, dora, _ = club.join("Ana", "Bea", "Ciro", "Dora", "Dora")
    eva = club.post("Eva", "Qué buena pinta")
    club.open()
    club.edit(ana, "¡Me apunto!")
    club.edit(bea, "Me apunto<br>EDIT: no puedo jugar")
    club.delete(ciro)
    club.delete(dora)
    club.edit(eva, "Qué buena pinta. Contad conmigo")
    club.read()
    assert club.roll()["candidates"] == ["Ana", "Dora", "Eva"]


def test_doubt_goes_to_the_master_once_and_enrols_nobody(club):
    club.post("Ana", "Quizá me apunte")
    club.post("Bea", "Me apunto, y apunto a Luis")
    club.open()
    club.read()
    (told,) = club.told("SignupsInDoubt")
    assert "No sé si Ana quiere jugar" in told
    assert "Bea parece hablar por otra persona" in told
    assert (club.roll()["candidates"], club.roll()["unsure"]) == (["Bea"], {"Ana": "Quizá me apunte"})
    club.do("enrol", "uno", "ana")
    assert (club.roll()["enrolled"], club.roll()["unsure"]) == (["Ana"], {})


def test_the_master_is_told_each_time_that_there_come_to_be_enough(club):
    club.join("Ana", "Bea", "Ciro")
    club.open("uno", "--size", "2")
    club.read()
    assert ["2 en total: Ana y Bea" in text for text in club.told("EnoughCandidates")] == [True]
    club.post("Ana", "me borro")
    club.post("Bea", "me borro")
    club.read()
    club.join("Dora")
    club.read()
    assert "Ciro y Dora" in club.told("EnoughCandidates")[1]


def test_a_standing_topic_forgets_the_last_games_signups(club):
    ana, bea = club.join("Ana", "Bea")
    club.open()
    club.do("enrol", "uno", "--yes")
    club.join("Tardío")
    club.wait(seconds=5)
    club.do("start", "uno", topic(2), "--yes")
    club.join("Ciro")
    club.open("dos")
    club.edit(ana, "¡Me apunto!")
    club.join("Bea")
    club.read()
    assert club.roll("dos")["candidates"] == ["Ciro", "Bea"]
    with club.table("dos") as table:
        assert first_post_to_read(table.session, table.game) == bea


def test_signups_that_were_cancelled_lose_nobody(club):
    club.join("Ana")
    club.open()
    club.do("cancel", "uno", "--yes")
    club.open("dos")
    assert club.roll("dos")["candidates"] == ["Ana"]


def test_posts_from_long_ago_count_only_on_the_masters_word(club):
    _, bea = club.join("Ana", "Bea")
    club.wait(days=40)
    club.join("Ciro")
    club.open()
    assert (club.roll()["candidates"], club.roll()["old"]) == (["Ciro"], ["Ana", "Bea"])
    assert "Ana y Bea se apuntaron" in club.told("OldSignups")[0]
    club.do("cancel", "uno", "--yes")
    club.open("dos", "--from-post", f"{topic(1)}&p={bea}#p{bea}")
    assert (club.roll("dos")["candidates"], club.roll("dos")["old"]) == (["Bea", "Ciro"], [])


def test_wrong_signups_are_refused(club):
    club.open()
    for words, cause in [
        ([topic(1)], "uno is taking sign-ups in that topic"),
        ([topic(2), "--size", "1"], "from 2 to"),
        ([topic(2), "--from-post", topic(2)], "the link to the first post"),
        ([topic(2), "--option", "days=2d"], "did you mean day?"),
    ]:
        assert cause in club.refused("signups", *words)

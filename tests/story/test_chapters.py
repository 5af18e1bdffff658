from conteur.game.cards import ABSTENTION, Card
from conteur.game.commands import Pardon
from conteur.game.values import Turn
from conteur.preview.samples.titanic import every_event
from conteur.rules.titanic.events import Aboard, Chapter, Epilogue, Opening, VerdictGiven
from conteur.rules.titanic.records import Death, Verdict
from tests.story.tables import NOW, SEATS, WHISPER, Game, told

CAST = {"ana": "sectaria", "bruno": "doctora", "cris": "justiciera", "dora": "politico"}


def story_and_facts(chapter, **changes):
    story, facts = told(chapter, **changes).split("\n\nEn claro\n")
    return story, facts


def chapter(number, by_day=(), by_night=(), sick=()):
    def deaths(causes, kind, seats):
        return tuple(
            Death(seat, "espia", cause, Turn(kind, number)) for seat, cause in zip(seats, causes, strict=False)
        )

    day, night = deaths(by_day, "day", SEATS[:2]), deaths(by_night, "night", SEATS[2:5])
    aboard = Aboard(SEATS[5:], day + night, tuple(Card(seat, ABSTENTION, "day-1") for seat in sick))
    return Chapter(number, Verdict(number - 1, (), (), day), night, (), aboard, NOW)


def test_a_quiet_night_reads_the_same_whatever_kept_it_quiet():
    nights = [
        [],
        [("ana", "kill", "eloy"), ("bruno", "protect", "eloy")],
        [("cris", "kill", "ana")],
        [("ana", "spy", "eloy"), ("cris", "pass")],
    ]
    texts = set()
    for orders in nights:
        game = Game.of(**CAST)
        for order in orders:
            game.order(*order)
        game.close()
        texts.add(told(game.last(Chapter)))
    (text,) = texts
    assert "Muertes de la noche 1: ninguna." in text


def test_a_verdict_reads_the_same_whether_lots_or_the_politico_decided():
    def tied():
        game = Game.of(**CAST)
        game.close()
        game.vote(ana="eloy", bruno="fran")
        game.close()
        return game

    by_lots, by_pick = tied(), tied()
    by_lots.close()
    by_pick.order("dora", "tiebreak", by_lots.last(VerdictGiven).verdict.deaths[0].seat)
    by_pick.close()
    assert [game.ship.days[0].decided_by for game in (by_lots, by_pick)] == ["lots", "politico"]
    assert told(by_lots.last(VerdictGiven)) == told(by_pick.last(VerdictGiven))
    assert "poderes que pueden alterarlos" in told(by_lots.last(VerdictGiven))


def test_a_chapter_ends_with_the_plain_facts_by_account_name():
    story, facts = story_and_facts(chapter(3, ["lynched", "scurvy"], ["killed"], sick=["gala"]))
    assert "Condesa" in story
    assert facts.splitlines() == [
        "Muertes del día 2: Ana (Espía), por linchamiento; Bruno (Espía), por escorbuto.",
        "Muertes de la noche 3: cris_88 (Espía), por asesinato.",
        "Siguen con vida (4): Fran, Gala, Óscar e Íñigo.",
        "Tarjetas amarillas: Gala, por no votar.",
        "La votación del día 3 se cierra el jueves 26 de marzo a las 22:00 (Madrid, UTC+1). Para votar, escribe en el "
        "hilo de la partida, en color rojo, el nombre de usuario de quien quieras linchar.",
    ]


def test_the_story_seed_alone_picks_the_scenes():
    event = chapter(2, ["lynched"], ["killed"])
    assert told(event, seed="a") == told(event, seed="a") != told(event, seed="b")


def test_the_opening_states_the_options_in_force():
    usual, strict, open_house = (told(event) for event in every_event() if isinstance(event, Opening))
    assert all(words in usual for words in ("30 minutos", "48 horas", "a suertes", "en privado", "la Justiciera"))
    assert all(words in strict for words in ("Nadie puede pasar", "no se lincha a nadie", "no le llega"))
    assert all(words in open_house for words in ("1 hora y 30 minutos", "Tras cada votación", "también se anuncia"))


def test_the_epilogue_tells_everything_but_the_whispers():
    game = Game.of(**CAST, eloy="susurrante")
    game.order("ana", "kill", "fran")
    game.order("bruno", "protect", "fran")
    game.order("eloy", "whisper", "gala")
    game.order("dora", "redirect", "gala", "ana")
    game.close()
    game.do(Pardon("cris"))
    game.vote(gala="oscar", bruno="inigo")
    game.close()
    game.order("dora", "tiebreak", "ana")
    game.close()
    text = told(game.last(Epilogue))
    expected = [
        "Gana el pasaje.",
        "• Ana (la Condesa): Sectaria. Día 1: linchamiento.\n• Bruno (el Capitán): Doctora. Sobrevive.",
        "Ana (Sectaria) decide matar a Fran. La Doctora salva a la víctima.",
        "Eloy (Susurrante) decide susurrar a Gala.",
        "Tarjetas: cris_88, por no enviar la orden.",
        "Recuento real: Ana, 2; Íñigo, 2.",
        "el voto de Gala va a Ana.",
        "Empate entre Ana e Íñigo. Lo deshace el Político.",
        "Día 1: retiró una tarjeta a cris_88.",
    ]
    assert [words for words in expected if words not in text] == []
    assert WHISPER not in text

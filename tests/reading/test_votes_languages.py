import pytest

from conteur.reading.names import Roster
from conteur.reading.votes import Spoiled, Voted, Withdrawn, read_vote_in_any_language

ROSTER = Roster({name: [name] for name in ["Léa", "Paul", "Dan", "Inés"]})


def read(post, preferred=None):
    """Braces stand for red."""
    html = post.replace("{", '<font color="#cc0000">').replace("}", "</font>")
    return read_vote_in_any_language(html, ROSTER, None, preferred=preferred)


@pytest.mark.parametrize("preferred", [None, "fr", "en"])
@pytest.mark.parametrize(
    "post",
    [
        "{je vote contre Léa}",
        "Je vote pour {Lea}, elle ment depuis hier.",
        "{Vote : Léa}",
        "{Mon vote va à Léa}",
        "{Je vote Léa parce que Paul me semble sincère}",
        "Je ne fais pas confiance à {Léa}",
        "Je retire mon vote contre {Paul} et je vote {Léa}",
        "Je change mon vote de {Paul} à {Léa}",
        "Je ne vote pas contre {Paul}, je vote contre {Léa}",
        "Je vote {Léa}, qui me suit ?",
        "Après réflexion, ce sera {Léa}",
        "{VOTE: Léa}",
        "{Vote Lea}",
        "{UNVOTE: Dan}<br>{VOTE: Léa}",
        "{unvote, vote Léa}",
        "{unvote vote Léa}",
        "{Unvote Dan Vote Léa}",
        "{I'm voting for Léa because Dan seems honest}",
        "I vote {Léa}, who's with me?",
        "I don't trust {Léa}",
        "Switching my vote from {Dan} to {Léa}",
        "{Léa} has dodged every question so far.",
        "No me creo nada de lo que ha dicho hoy.<br>{VOTE: Léa}",
        "{Voto a Léa}",
    ],
)
def test_a_vote_counts_in_any_language(post, preferred):
    assert read(post, preferred) == Voted("Léa")


@pytest.mark.parametrize("preferred", [None, "fr", "en"])
@pytest.mark.parametrize(
    "post",
    [
        "Je ne vote pas contre {Léa}",
        "Je vote pas {Léa}",
        "Je ne vais pas voter {Léa}",
        "J'ai confiance en {Léa}",
        "Hier j'ai voté {Léa}",
        "Paul vote contre {Léa}",
        "{Léa}, pourquoi tu as voté Paul ?",
        "I won't vote {Léa} yet",
        "I'm not voting for {Léa}",
        "Don't vote {Léa}!",
        "I trust {Léa}",
        "{Léa}, why did you vote Dan?",
        "Should I vote {Léa}?",
        "Dan voted {Léa}",
        "No voy a votar a {Léa}",
    ],
)
def test_no_language_turns_talk_into_a_vote(post, preferred):
    assert read(post, preferred) == Spoiled("ambiguous_name", "Léa", ("Léa",))


@pytest.mark.parametrize("post", ["{Léa ou Paul}", "{Léa or Paul}", "I vote {Léa} and {Paul}", "{Léa} o {Paul}"])
def test_two_names_are_asked_about(post):
    assert read(post) == Spoiled("several_names", "Léa, Paul", ("Léa", "Paul"))


@pytest.mark.parametrize("post", ["je vote contre Léa", "VOTE: Léa", "I vote for Léa"])
def test_a_vote_in_black_is_pointed_out(post):
    assert read(post) == Spoiled("not_red", "Léa", ("Léa",))


@pytest.mark.parametrize(
    "post", ["unvote", "{UNVOTE: Dan}", "Bon, je retire mon vote.", "I take back my vote on {Dan}"]
)
def test_a_vote_is_withdrawn(post):
    assert read(post) == Withdrawn()


@pytest.mark.parametrize(
    "post",
    [
        "You should unvote",
        "Why did Dan unvote?",
        "Je ne retire pas mon vote",
        "Your vote on Dan is odd",
        "Paul vote contre Léa depuis hier",
        "Vote count please",
        "I don't want to vote for Dan",
    ],
)
def test_talk_is_no_vote(post):
    assert read(post) is None


@pytest.mark.parametrize(
    "post",
    [
        "Recuento:<br>{Dan} (2): Léa, Paul",
        "Ojo que {Dan} ya tiene cuatro votos",
        "{Dan} a déjà 3 voix",
        "{Dan} is at L-1",
        "{Dan} ha muerto",
        "{Dan} flipped town",
        'Paul dijo: "voto a {Dan}"',
        "Si sigue así votaré a {Dan}",
        "S'il continue je voterai {Dan}",
        "If he keeps lurking I'll vote {Dan}",
        "Casi voto a {Dan}",
        "J'hésite à voter {Dan}",
        "I'm tempted to vote {Dan}",
        "{Dan} (no es un voto)",
        "{Dan}. Just kidding",
        "Todavía no voto, pero {Dan} me escama",
        "{HoS: Dan}",
    ],
)
def test_a_count_a_death_a_threat_or_a_joke_is_asked_about(post):
    ballot = read(post)
    assert isinstance(ballot, Spoiled)
    assert ballot.candidates == ("Dan",)


@pytest.mark.parametrize(
    "post",
    [
        "{FoS: Paul}<br>{Vote: Dan}",
        "Mis 2 votos para {Dan}",
        "{Dan} (2)",
        "Votaré a {Dan}",
        "Si no me equivoco miente, voto a {Dan}",
        "Paul ha muerto, así que {Dan}",
        "Paul lleva 3 votos, pero yo voto a {Dan}",
        "Lo de antes era broma. {Dan}",
    ],
)
def test_such_remarks_do_not_spoil_a_vote_beside_them(post):
    assert read(post) == Voted("Dan")

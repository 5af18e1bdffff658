import pytest

from conteur.errors import UserError
from conteur.reading.claims import looks_like_claim
from conteur.reading.introductions import Introduction, read_introduction
from conteur.reading.menus import casts, menu_for
from conteur.reading.names import Roster
from conteur.reading.orders import Ordered, read_in_any_language
from conteur.reading.vocabulary import LANGUAGES, load_vocabulary
from conteur.rules.titanic.orders import ACTIONS
from conteur.rules.titanic.roles import ROLES

ROSTER = Roster({"Ana": ["Ana"], "Luis": ["Luis"]})


def community(folder, text, encoding="utf-8"):
    (folder / "es").mkdir()
    (folder / "es" / "titanic.toml").write_text(text, encoding)
    return folder


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", [*casts(), None])
def test_every_language_has_words_for_every_rule_set(language, rules):
    assert bool(load_vocabulary(language, rules).role_actions) == bool(rules)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_community_adds_its_own_words(tmp_path, encoding):
    extra = community(tmp_path, '[actions.protect]\r\nfirm = ["(le|) doy cariño"]\r\n', encoding)
    for text in ("le doy cariño a Ana", "protejo a Ana"):
        read = read_in_any_language(text, menu_for("titanic", "doctora"), ROSTER, "titanic", "Luis", extra=extra)
        assert read == ("es", [Ordered("protect", ("Ana",))])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[actions.protec]\nfirm = ["x"]', "actions.protec: no such key. Did you mean protect"),
        ('[actions.protect]\nfirm = "x"', "actions.protect.firm: this must be a list"),
        ('[words]\nfiller = ["(a|b"]', "words.filler: .* close each bracket"),
        ('words = ["x"]', "words: this must be a heading"),
        (f'[words]\nfiller = ["{"(a|b)" * 30}"]', "words.filler: .* Split it"),
    ],
)
def test_a_mistake_names_its_file_and_key(tmp_path, text, complaint):
    with pytest.raises(UserError, match=f"titanic.toml: {complaint}"):
        load_vocabulary("es", "titanic", community(tmp_path, text))


def test_an_unknown_rule_set_or_role_lists_the_choices():
    with pytest.raises(UserError, match="titanic, loups-garous"):
        menu_for("chess", "king")
    with pytest.raises(UserError, match="sorciere, voyante"):
        menu_for("loups-garous", "doctora")


def test_the_titanic_menus_are_those_of_the_rules():
    assert set(casts()["titanic"].roles) == set(ROLES)
    for key, role in ROLES.items():
        menu = menu_for("titanic", key)
        assert set(ACTIONS) <= set(menu.known)
        # The rules know the Híbrido's kill only to tell him that it is too early for it.
        actions = () if key == "hibrido" else role.actions
        assert menu.own - {"pass", "tiebreak"} == {action.name for action in actions}


@pytest.mark.parametrize(
    ("language", "text", "is_claim"),
    [
        ("fr", "Bon, je suis la voyante.", True),
        ("fr", "Cette nuit j'ai sondé Ana", True),
        ("fr", "Je ne suis pas la voyante", False),
        ("fr", "Ana est la voyante", False),
        ("en", "Fine, I'm the seer", True),
        ("en", "I am a werewolf", True),
        ("en", "I protected Ana last night", True),
        ("en", "I'm not the seer", False),
        ("en", "I see Ana is quiet", False),
    ],
)
def test_claims_are_spotted_in_every_language(language, text, is_claim):
    assert looks_like_claim(text, load_vocabulary(language, "loups-garous"), ROSTER) == is_claim


@pytest.mark.parametrize(
    ("language", "text", "introduction"),
    [
        ("es", "me pido al capitán Haddock", Introduction("capitán Haddock")),
        ("es", "ponme de Jack Dawson", Introduction("Jack Dawson")),
        ("fr", "Je serai Arsène Lupin, un homme", Introduction("Arsène Lupin", "m")),
        ("fr", "Personnage : Irma\nGenre : féminin", Introduction("Irma", "f")),
        ("en", "I'll play Molly Brown, female, m@example.org", Introduction("Molly Brown", "f", "m@example.org")),
        ("en", "I'm new here", Introduction()),
    ],
)
def test_introductions_are_read_in_every_language(language, text, introduction):
    assert read_introduction(text, load_vocabulary(language, "titanic")) == introduction

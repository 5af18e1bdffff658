import pytest

from conteur.errors import UserError
from conteur.reading.signups import Signup, read_signup

POSTS = {
    Signup("join"): [
        *("Je m'inscris !", "jm'inscris", "J’en suis :D", "+1", "Moi aussi !", "Présente !", "je minscris stp"),
        *("Je m'inscris, je n'ai jamais joué. On commence quand ?", "Je m'inscris s'il reste de la place"),
        *("Je me désinscris. EDIT : finalement j'en suis", "<blockquote>Je me désinscris</blockquote>Moi j'en suis"),
        *("« Je m'inscris »", "Me apunto", "Sí, me apunto", "si, yo juego", "¡Yo!", "Count me in", "I'm in!", "/in"),
    ],
    Signup("leave"): [
        *("Je me désinscris, désolé", "Je ne m'inscris pas", "Sans moi cette fois", "Je n'en suis plus", "-1"),
        *("Je passe mon tour, peut-être la prochaine fois", "<s>Je m'inscris</s> je ne pourrai pas jouer"),
        *("Je m'inscris<br>Edit : je me retire", "Me borro", "No me apunto", "Esta vez paso", "I'm out, sorry"),
    ],
    Signup("unsure"): [
        *("Peut-être", "Je m'inscris peut-être", "Je m'inscris si Paul joue", "Je peux m'inscrire ?", "Ça me tente"),
        *("Je m'inscris. Enfin, à confirmer.", "Je ne me désinscris pas", "Je me retire si on commence lundi"),
        *("<blockquote>Je me désinscris</blockquote>Moi aussi", "<blockquote>Vive les loups</blockquote>+1"),
        *("Je m'inscris. Je me désinscris.", "Igual me apunto", "Me apunto si empieza en marzo", "Maybe I'm in"),
    ],
    Signup(None, for_another=True): ["J'inscris Paul", "+1 pour Léa", "Apunto a mi hermano", "Sign her up"],
    Signup("join", for_another=True): ["Je m'inscris avec ma sœur", "Me apunto y Luis también se apunta"],
    Signup(): [
        *("", "Bonne partie à tous !", "Les inscriptions ferment quand ?", "Ça va être bien, j'en suis sûr"),
        *("<blockquote>Je m'inscris</blockquote>Bienvenue !", "Écris « je m'inscris » pour jouer", "<s>J'en suis</s>"),
        *("Moi, je trouve les loups trop forts", "Je joue au tennis demain", "Qué buen juego", "I'm in Paris today"),
    ],
}


@pytest.mark.parametrize("meaning", POSTS, ids=str)
def test_a_post_is_read(meaning):
    assert {post: read for post in POSTS[meaning] if (read := read_signup(post)) != meaning} == {}


def test_a_community_adds_its_own_words(tmp_path):
    (tmp_path / "signups.toml").write_text('[fr]\njoins = ["(aouh|ahou)"]\ntalk = ["+1"]\n')
    assert [read_signup(post, tmp_path).wish for post in ("Aouh !", "+1", "j'en suis")] == ["join", None, "join"]


def test_a_misspelt_list_is_named(tmp_path):
    (tmp_path / "signups.toml").write_text('[fr]\njoin = ["aouh"]\n')
    with pytest.raises(UserError, match="Did you mean joins"):
        read_signup("aouh", tmp_path)

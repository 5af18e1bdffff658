"""Every action by private message, in Titanic in Spanish and in Loups-Garous in French."""

import re

import pytest
from sqlalchemy import select

from conteur.service.letters.helping import example_of
from conteur.service.takeover.creating import example
from conteur.service.views import status
from conteur.store.tables import Outgoing
from tests.chronicle.test_through_the_daemon import game as chronicle  # noqa: F401
from tests.letters.test_door import acts, ask_about_a_card
from tests.rooms import village
from tests.service.scene import CAST, MINUTE

pytestmark = pytest.mark.slow
REFUSED = "No he hecho nada|Algo ha fallado|Je n.ai rien fait|eu un problème"


class Phone:
    def __init__(self, scene, name, language):
        self.scene, self.name, self.language = scene, name, language

    def says(self, spanish, french=None):
        """She agrees if she is asked to."""
        text = spanish if self.language == "es" or french is None else french
        told = self.scene.ask(self.name, text)
        if not told:
            # With no game, the inbox is read less often.
            self.scene.wait(5 * MINUTE)
            told = self.scene.news(self.name)
        if re.search("Responde «sí» antes|Réponds «.oui.» dans", told):
            told += self.scene.ask(self.name, "sí" if self.language == "es" else "oui")
        assert told, text
        assert not re.search(REFUSED, told), told
        return told

    def asks_for(self, intent):
        return self.says(example_of(intent, self.language))

    @property
    def verbs(self):
        return {verb for who, door, verb in acts(self.scene) if (who, door) == (self.name, "message")}


@pytest.fixture(params=["es", "fr"])
def phone(request, stage, tmp_path):
    if request.param == "es":
        yield Phone(stage(board={"game_master": "Marisa"}, config={"console": {}}), "Marisa", "es")
        return
    scene = village.Village(tmp_path / "village", [], game_master="Margaux")
    with scene.exits:
        yield Phone(scene, "Margaux", "fr")


def first_day(phone):
    scene = phone.scene
    if phone.language == "es":
        return scene.start_game().quiet_first_night()
    game = scene.start_game()
    scene.play_until(game, "day-1")
    scene.wait()
    return game


def test_she_overrules_a_whole_day(phone):
    scene, says, game = phone.scene, phone.says, first_day(phone)
    other, third = ("Dani", "Eva") if phone.language == "es" else ("Bob", "Denis")
    for name in ("Zoe", "Noa"):
        scene.member(name)
    says(f"Ana vota a {other}\napodo de Ana: Anita", f"Ana vote {other}\nsurnom d'Ana : Anita")
    assert other in phone.asks_for("count")
    says("anula el voto de Anita", "annule le vote d'Anita")
    assert game.votes == {}
    says(f"tarjeta a {third}", f"carton à {third}")
    assert (third, "abstention") in game.cards
    says(f"perdona a {third}\nexcusa a Ana hasta el viernes", f"gracier {third}\nexcuser Ana jusqu'à vendredi")
    assert (third, "abstention") not in game.cards
    says("pausa", "pause")
    assert re.search("parado|arrêtée", phone.asks_for("status"))
    says("reanuda", "reprendre")
    assert "21:30" in says("plazo pasado mañana a las 21:30", "repousser à après-demain 21h30")
    says(f"Ana vota a {other}\nrevisión sí", f"Ana vote {other}\nrelecture oui")
    assert other in phone.asks_for("forecast")
    says("cierra el turno", "clore le tour")
    scene.wait(5 * MINUTE)
    assert re.search("aprobar|approuver", phone.asks_for("drafts"))
    says("reescribir: Cae la [b]niebla[/b].", "réécrire : La [b]brume[/b] tombe.")
    scene.wait(5 * MINUTE)
    assert re.search(r"\[b](niebla|brume)", game.posts("Cae la" if phone.language == "es" else "tombe.")[-1].text)
    assert other in game.dead
    assert phone.name in phone.asks_for("history")
    says("revisión no", "relecture non")
    says("deshacer", "annuler le verdict")
    assert other not in game.dead
    says(f"sustituye a {third} por Noa", f"remplacer {third} par Noa")
    says("añade a Zoe como máster", "ajouter Zoe comme MJ")
    says("quita a Zoe como máster", "retirer Zoe comme MJ")
    moved = scene.board.new_topic(scene.member(phone.name), "II", "…")
    says(f"hilo {moved.url}", f"sujet {moved.url}")
    says(f"mata a {other}", f"tuer {other}")
    assert "Noa" in phone.asks_for("export")
    for look in ("secret_history", "questions", "failed", "to_paste", "unsent", "unread", "all_help"):
        phone.asks_for(look)
    phone.asks_for("end")
    assert game.report.stage == "ended"
    phone.asks_for("export")
    assert phone.verbs >= {"vote", "nickname", "void", "card", "pardon", "excuse", "pause", "resume", "deadline"}
    assert phone.verbs >= {"review", "close", "rewrite", "undo", "replace", "add-master", "remove-master", "topic"}
    assert phone.verbs >= {"kill", "export", "end"}


def test_she_enters_an_order_and_reviews_the_chapters(phone):
    scene, says, game = phone.scene, phone.says, phone.scene.start_game()
    says("orden de Bea: protejo a Dani", "ordre de Luc : je dévore Bob")
    says("revisar los capítulos", "relire les chapitres")
    for verb, words in (("approve", ("aprobar", "approuver")), ("own-chapter", ("publico yo", "je publie"))):
        while not re.search("aprobar|approuver", phone.asks_for("drafts")):
            says("cierra el turno", "clore le tour")
        says(*words)
        scene.wait(5 * MINUTE)
        assert verb in phone.verbs
    says("cancela la partida", "annuler la partie")
    assert (game.report.stage, "order" in phone.verbs) == ("cancelled", True)


def test_from_sign_ups_to_the_deal(phone):
    scene, says = phone.scene, phone.says
    names = list(CAST if phone.language == "es" else village.CAST)
    lobby, topic = (scene.board.new_topic(scene.member(phone.name), title, "…") for title in ("Lista", "Partida"))
    for name in names:
        scene.member(name)
    scene.wait()
    says(f"abrir inscripciones titanic {lobby.url}", f"ouvrir les inscriptions de Loups-Garous {lobby.url}")
    says(f"inscribe a {', '.join(names)} y Zoe", f"inscrire {', '.join(names)} et Zoe")
    says("desinscribe a Zoe", "désinscrire Zoe")
    says("rol de Ana: doctora", "rôle d'Ana : loup-garou")
    assert "Ana" in phone.asks_for("show_deal")
    says(f"empieza ya en {topic.url}", f"lancer maintenant dans {topic.url}")
    (report,) = status.game_reports(scene.context, False)
    assert (report.topic_url, report.players) == (topic.url, len(names))
    assert phone.verbs >= {"create", "enrol", "drop", "deal", "start"}


def test_she_takes_over_with_the_form_that_she_was_sent(phone):
    scene, rules = phone.scene, "titanic" if phone.language == "es" else "loups-garous"
    topic = scene.board.new_topic(scene.member(phone.name), "Vieja", "…")
    scene.wait()
    form = phone.says("retomar partida titanic", "reprendre une partie de loups-garous")
    table = example(rules, phone.language).strip()
    assert table in form
    phone.says(
        f"retomar partida\nreglas: {rules}\ntema: {topic.url}\nturno: noche 3\nplazo: +6h\njugadores:\n{table}",
        f"reprendre une partie {rules} {topic.url}\ntour: nuit 3\néchéance: demain 22h\njoueurs:\n{table}",
    )
    assert [report.rules for report in status.game_reports(scene.context, False)] == [rules]


def test_she_pastes_for_the_bot(phone):
    scene, says = phone.scene, phone.says
    scene.start_game()
    says("modo pegar", "mode copier-coller")
    says("mensaje de Bea: protejo a Dani", "message de Luc : je dévore Bob")
    says("plazo +1h\nplazo +2h", "repousser de 1h\nrepousser de 2h")
    numbers = re.findall(r"Text[oe] (\d+)", phone.asks_for("to_paste"))
    assert re.search(r"\[code][^\u200b]*\[b]", scene.messages(phone.name)[-1].text)
    says(f"pegado {numbers[0]}", f"collé {numbers[0]}")
    says(f"descarta {numbers[-1]}", f"abandonner {numbers[-1]}")
    assert phone.verbs >= {"mode", "received", "pasted", "resend"}


def test_she_sends_again_what_failed_and_answers_a_question(phone):
    scene, game = phone.scene, first_day(phone)
    with game.table() as table:
        row = table.session.scalars(select(Outgoing).filter_by(kind="message", seat="3")).first()
        row.status, row.error, row.first_tried_at = "failed", "inbox full", None
    assert "inbox full" in phone.asks_for("failed")
    phone.says(f"reenvía {row.id}", f"renvoyer {row.id}")
    assert "inbox full" not in phone.asks_for("failed")
    number = ask_about_a_card(game, "3")
    assert re.search(f"respuesta {number}|réponse {number}", phone.asks_for("questions"))
    phone.says("no", "non merci")
    assert (scene.questions(), phone.verbs) == ([], {"resend", "answer"})


def test_she_writes_the_innkeepers_clue(phone):
    if phone.language == "es":
        phone.scene.start_game()
        assert "No he hecho nada" in phone.scene.ask("Marisa", "pista: alguien no durmió")
    else:
        phone.scene.start_game(village.CAST | {"Bob": "tavernier"})
        phone.asks_for("clue")
        assert phone.verbs == {"clue"}


def test_a_second_storyteller_directs_and_overrules(chronicle):  # noqa: F811
    scene = chronicle.scene
    scene.member("Zoé")
    Phone(scene, "Salomé", "fr").says("ajouter Zoé comme MJ")
    scene.wait(10 * MINUTE)
    zoe = Phone(scene, "Zoé", "fr")
    assert "Chien" in zoe.says("fiche Chien : physique 3, social 3, mental 3")
    assert "Chien" in zoe.says("état")
    zoe.says("supprime la fiche Chien")
    zoe.says("confirme")
    assert "Chien" not in chronicle.state.characters
    zoe.says("pause")
    zoe.says("reprendre")
    zoe.says("excuser Ana jusqu'à demain")
    zoe.says("récit : fiche Chat : physique 3, social 3, mental 3")
    assert "Chat" in chronicle.state.characters
    assert zoe.verbs == {"direct", "pause", "resume", "excuse"}

"""The console in Chromium, served as the daemon serves it."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from conteur.console.server import serving
from tests.console import gallery
from tests.console.guest import GAME, let_create, link_for, set_console
from tests.service.scene import CAST, HOUR, Play

pytestmark = pytest.mark.slow

FLAGS = """--disable-gpu --disable-quic --no-first-run
--disable-background-networking --disable-component-update --disable-sync"""
PHONE = {"width": 360, "height": 700}
FLAWS = """() => [
  ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
  ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter(field => !field.labels.length && !field.ariaLabel).map(field => `no label: ${field.name}`),
  ...[...document.querySelectorAll("button:not([hidden]), .button, summary, nav a")]
    .filter(target => target.offsetHeight < 44).map(target => `too small: ${target.textContent}`),
  ...[...document.querySelectorAll("[id]")].map(each => each.id)
    .filter((id, place, ids) => ids.indexOf(id) != place).map(id => `twice: ${id}`),
]"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS.split())


@pytest.fixture
def visit(browser, day):
    """Opens a phone's browser. No page may ask another site for anything, or break its own security policy."""
    set_console(day.scene, port=0)
    windows, requests, complaints = [], [], []

    def open_window(name="Marisa", **settings):
        windows.append(browser.new_context(**{"base_url": address, "viewport": PHONE, "locale": "en"} | settings))
        page = windows[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("dialog", lambda dialog: (complaints.append("Security: a script ran"), dialog.dismiss()))
        if name:
            page.goto(link_for(day.scene, name))
            page.click("main button")
            page.wait_for_url(address + "/")
        return page

    with serving(day.scene.context) as address:
        yield open_window
        for window in windows:
            window.close()
    assert [url for url in requests if not url.startswith(address)] == []
    assert [text for text in complaints if "Security" in text] == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    page.wait_for_load_state()


def tab_to(page, words):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("(document.activeElement.labels?.[0] ?? document.activeElement).textContent") == words:
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
            return
    pytest.fail(f"The keyboard never reaches {words}")


def test_every_page_fits_a_phone_and_names_its_fields(day, visit):
    gallery.fill(day)
    page = visit(locale="fr-FR")
    for address in ("/login", *gallery.PAGES):
        assert page.goto(address).status == 200, address
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate(FLAWS) == [], address


def test_she_logs_in_from_the_forum_and_runs_a_day_with_no_javascript(day, visit):
    scene, page = day.scene, visit(None, java_script_enabled=False)
    page.goto(GAME)
    page.get_by_label("Your name on the forum").fill("Marisa")
    press(page, "Send me a link")
    expect(page.get_by_role("status")).to_contain_text("on its way")
    scene.wait()
    gallery.ask_her(day)
    page.goto(re.search(r"http\S+/login/\w+", scene.news("Marisa"))[0])
    press(page, "Open my desk")
    press(page, "yes")
    expect(page.locator("h1")).to_have_text("Nothing needs you")
    page.goto(GAME + "players")
    page.get_by_role("link", name="Eva").click()
    page.get_by_label("Vote for").select_option("Dani")
    press(page, "Set the vote")
    page.get_by_role("link", name="Forecast").click()
    page.get_by_role("link", name="Show what would happen").click()
    expect(page.locator("main")).to_contain_text("Dani (Pasajero)")
    page.get_by_role("link", name="Chapters").click()
    press(page, "Let me read them first")
    page.get_by_role("link", name="Now", exact=True).click()
    page.get_by_text("Close the turn now").click()
    press(page, "Close the turn…")
    press(page, "Yes, do it")
    expect(page.get_by_role("status")).to_contain_text("Closing day 1")
    scene.wait()
    page.goto("/")
    page.get_by_role("link", name="Read the draft").click()
    page.get_by_label("Your story").fill("Cae **la niebla**.\nNadie duerme.")
    press(page, "Preview")
    expect(page.locator(".story b", has_text="la niebla")).to_be_visible()
    press(page, "Post my version")
    press(page, "Yes, do it")
    expect(page.locator("main")).to_contain_text("No draft is waiting")
    scene.wait()
    assert day.dead == ["Dani"] and day.posts("Cae la niebla.\nNadie duerme.")
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name=re.compile("Undo.*day 1", re.IGNORECASE)).first.click()
    press(page, "Yes, do it")
    expect(page.get_by_role("status")).to_be_visible()
    assert day.dead == []


def test_by_keyboard_alone_she_mends_a_mistyped_deadline(day, visit):
    page, due = visit(), day.due
    page.goto(GAME)
    tab_to(page, "Skip to the content")
    page.keyboard.press("Enter")
    tab_to(page, "New deadline")
    page.keyboard.type("+6 hurs\n")
    expect(page.get_by_role("alert")).to_be_focused()
    assert day.due == due
    tab_to(page, "New deadline")
    expect(page.get_by_label("New deadline")).to_have_value("+6 hurs")
    page.keyboard.press("Control+A")
    page.keyboard.type("+6h\n")
    expect(page.get_by_role("status")).to_contain_text("New deadline")
    assert day.due == due + 6 * HOUR


def test_in_spanish_she_creates_a_paste_game_copies_a_text_and_exports(day, visit):
    scene = day.scene
    let_create(scene)
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    press(page, "Español")
    page.get_by_role("link", name="Crear una partida").click()
    page.get_by_label("Ya tengo jugadores").check()
    press(page, "Continuar")
    page.get_by_label("Enlace al tema").fill(gallery.topic(scene, "Olympic").url)
    page.get_by_label("Nombres de los jugadores").fill("\n".join(scene.member(f"{name} II").name for name in CAST))
    page.get_by_label("Modo copiar y pegar").check()
    press(page, "Crear la partida")
    expect(page.get_by_role("status")).to_contain_text("Se ha creado")
    scene.wait()
    page.goto("/games/2/texts?reveal=1")
    press(page, "Copiar")
    expect(page.get_by_role("button", name="Copiado")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.locator("textarea").first.input_value()
    page.goto(GAME + "settings")
    press(page, "Descargar")
    with page.expect_download() as download:
        page.get_by_role("button", name="Sí, adelante").click()
    assert "Ana: Sectaria" in Path(download.value.path()).read_text("utf-8")


def test_what_is_refused(day, visit):
    scene, stranger, page = day.scene, visit(None), visit()
    stranger.goto(GAME + "secrets?reveal=1")
    expect(stranger).to_have_url(re.compile("/login$"))
    stranger.goto(link := link_for(scene))
    press(stranger, "Open my desk")
    press(stranger, "Sign out")
    assert stranger.goto(link).status == 410
    let_create(scene, "Olga")
    assert visit("Olga").goto(GAME).status == 404
    gallery.ask_her(day, words := "<img src=x onerror=alert(1)>")
    page.goto(GAME)
    expect(page.get_by_text(words)).to_be_visible()
    page.evaluate("document.querySelector('#extend [name=csrf]').value = 'stale'")
    due = day.due
    page.get_by_text("Move the deadline").click()
    press(page, "+6 h")
    expect(page.locator("h1")).to_have_text("This form is out of date")
    assert day.due == due


def test_she_chooses_the_language_and_writes_the_setting(day, visit):
    scene = day.scene
    let_create(scene)
    page, topic = visit(), gallery.topic(scene, "Aurora")
    page.goto("/new?rules=titanic&way=signups")
    page.get_by_label("Link to the sign-up topic").fill(topic.url)
    page.get_by_label("Name of the game").fill("Aurora")
    page.get_by_text("House options").click()
    language = page.get_by_role("combobox", name="Language")
    expect(language).to_have_value("es")
    language.select_option(label="English")
    page.get_by_label("Name of the place").fill("<b>Aurora</b>")
    setting = page.locator("textarea[name=option-setting]")
    setting.fill("x" * 601)
    press(page, "Create the game")
    expect(page.get_by_role("alert")).to_contain_text("up to 600 characters")
    expect(language).to_have_value("en")
    setting.fill("April 1912.\nA calm sea.")
    press(page, "Create the game")
    options = Play(scene, "Aurora", topic, []).state.options
    assert (options.language, options.place_name, options.setting) == ("en", "<b>Aurora</b>", "April 1912. A calm sea.")

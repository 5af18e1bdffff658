"""A game master at the console, through Flask's client. She sends forms as the pages wrote them."""

from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from jinja2 import BytecodeCache
from werkzeug.datastructures import MultiDict

from conteur.console.app import create_app
from conteur.service.config.console_settings import ConsoleSettings
from conteur.service.people.console_links import new_link

GAME = "/games/1/"
_COMPILED = {}


def link_for(scene, name="Marisa"):
    with scene.context.database.transaction() as session:
        return new_link(scene.context, session, "practice", name)


def let_create(scene, name="Marisa"):
    boards = scene.config.boards
    boards["practice"] = boards["practice"].model_copy(update={"game_master": name})


def set_console(scene, **settings):
    vars(scene.config)["console"] = ConsoleSettings(**settings)


class Guest:
    def __init__(self, scene, name="Marisa", practice=None, language="en"):
        app = create_app(scene.context, practice)
        app.jinja_env.bytecode_cache = _Memory()
        self.client, self.base = app.test_client(), scene.config.console.url or "http://127.0.0.1:8642"
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        if name:
            self.open(link_for(scene, name)).press("Open my desk" if language == "en" else "")

    def open(self, address, **more):
        address = urljoin(self.base, address)
        return self._show(self.client.open(address, follow_redirects=True, **more))

    def press(self, label, within="main", **typed):
        """The first button whose words start so."""
        button = next(each for each in self.page.select(f"{within} button") if each.get_text().startswith(label))
        form = button.find_parent("form")
        fields = MultiDict(_filled(form))
        for name, value in typed.items():
            assert form.find(attrs={"name": name}), name
            fields[name] = value
        if button.get("name"):
            fields[button["name"]] = button["value"]
        self.sent = (urljoin(self.address, form.get("action", "")), fields)
        return self.open(self.sent[0], method="POST", data=fields)

    def agree(self):
        return self.press("Yes, do it")

    @property
    def text(self):
        return " ".join(self.page.body.get_text(" ").split())

    @property
    def path(self):
        return urlsplit(self.address).path

    def _show(self, response):
        self.response, self.status, self.address = response, response.status_code, response.request.url
        self.page = BeautifulSoup(response.text, "lxml")
        return self


def _filled(form):
    for field in form.select("input, textarea, select"):
        if field.name == "textarea":
            yield field["name"], field.get_text().removeprefix("\n")
        elif field.name == "select":
            yield field["name"], (field.find(selected=True) or field.option)["value"]
        elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
            yield field["name"], field.get("value", "")


class _Memory(BytecodeCache):
    """Each test has an app of its own, and need not compile the pages again."""

    def load_bytecode(self, bucket):
        bucket.code = _COMPILED.get(bucket.key)

    def dump_bytecode(self, bucket):
        _COMPILED[bucket.key] = bucket.code

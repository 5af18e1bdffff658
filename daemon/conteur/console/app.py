"""Puts the console together."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from conteur.console import acting, creating, desk, guards, health, login, pages, wording
from conteur.console.visit import Practice
from conteur.service.context import Context, describe, log

LARGEST_FORM = 1_000_000


def create_app(context: Context, practice: Practice | None = None) -> Flask:
    app = Flask(__name__)
    app.config.update(
        CONTEXT=context, PRACTICE=practice, MAX_CONTENT_LENGTH=LARGEST_FORM, MAX_FORM_MEMORY_SIZE=LARGEST_FORM
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(wording.FILTERS)
    app.jinja_env.globals.update(wording.GLOBALS, csrf_token=guards.csrf_token, typed=acting.typed, practice=practice)
    app.before_request(guards.check_request)
    app.after_request(guards.finish_response)
    app.register_error_handler(Exception, _refusal)
    for part in (health, login, desk, creating, pages):
        app.register_blueprint(part.routes)
    prefix = urlsplit(context.config.console.url or "").path
    app.wsgi_app = _under(prefix, app.wsgi_app)  # type: ignore[method-assign, assignment]
    return app


def _refusal(error: Exception) -> ResponseReturnValue:
    """Flask's own log would show the address, which can be a link, and the error's words, which can be a secret."""
    if isinstance(error, HTTPException):
        return render_template("refusal.html", code=error.code), error.code or 400
    log.error("a page of the console failed: %s", describe(error))
    return render_template("refusal.html", code=500), 500


def _under(prefix: str, app: WSGIApplication) -> WSGIApplication:
    """A proxy may pass the prefix on, or take it off."""

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix) or "/"
        return app(environ | {"SCRIPT_NAME": prefix, "PATH_INFO": path}, start_response)

    return mounted

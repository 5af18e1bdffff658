"""What stands between the web and every page."""

import hashlib
import hmac
import secrets
from urllib.parse import urlsplit

from flask import Response, abort, g, request

from conteur.console.visit import SESSION_COOKIE, context, set_cookie

LOOPBACK = ("127.0.0.1", "localhost", "::1")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
}


def check_request() -> None:
    settings = context().config.console
    # Another site could point a name of its own at this machine, and read the pages under that name.
    names = {*LOOPBACK, settings.host.lower(), urlsplit(settings.url or "").hostname or settings.host}
    if urlsplit(f"//{request.host}").hostname not in names:
        abort(421)
    if request.method == "POST":
        is_from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_from_elsewhere or not hmac.compare_digest(request.form.get("csrf", "").encode(), csrf_token().encode()):
            abort(403)


def csrf_token() -> str:
    """Derived from her cookie. Before she logs in, that is a random one that opens nothing."""
    secret = request.cookies.get(SESSION_COOKIE) or g.setdefault("first_cookie", secrets.token_hex(20))
    return hmac.new(secret.encode(), b"form", hashlib.sha256).hexdigest()


def finish_response(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    # A form sent from another site comes without her cookie, which must not be replaced for that.
    if "first_cookie" in g and request.method == "GET":
        set_cookie(response, SESSION_COOKIE, g.first_cookie)
    return response

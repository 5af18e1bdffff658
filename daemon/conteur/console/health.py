"""For a monitor, which has no login. It is told what is wrong and not why: a proxy may show this to anybody."""

from flask import Blueprint, Response

from conteur.console.visit import context
from conteur.service.health.check import check

routes = Blueprint("health", __name__)


@routes.get("/health")
def health() -> Response:
    troubles = check(context())
    answer = "FAILING: " + "; ".join(str(trouble.headline) for trouble in troubles) if troubles else "OK"
    return Response(f"{answer}\n", 503 if troubles else 200, mimetype="text/plain")

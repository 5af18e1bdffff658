"""The command for monitors, and the operator's Apprise address."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from conteur.cli.common import open_context
from conteur.errors import UserError
from conteur.service.health.operator import Lines
from conteur.service.health.settings import AlertSettings
from conteur.service.health.watch import Watch
from conteur.store.lock import lock_of
from tests.cli.desk import CONFIG, invoke


def lines_with(scene, folder, **settings):
    scene.config = scene.config.model_copy(update={"alerts": AlertSettings(**settings)})
    scene.restart()
    return Lines(scene.context, None, folder / "conteur.toml")


def test_the_check_gives_one_line_and_an_exit_code(tmp_path):
    config = tmp_path / "conteur.toml"
    assert invoke("status", "--check", "--config", config, code=2).output.startswith("FAILING: There is no ")
    config.write_text(CONFIG.format(url="http://127.0.0.1:9/", poll="1m"))
    assert invoke("status", "--check", "--config", config, code=2).output == "FAILING: the daemon is not running\n"
    with open_context(config) as context:
        lock = lock_of(context.database)
        assert lock.take()
        Watch(context, None, config).step()
        assert invoke("status", "--check", "--config", config).output == "OK\n"
        assert json.loads(invoke("status", "--check", "--json", "--config", config).output)["ok"]
        lock.release()


@pytest.mark.slow
def test_an_alert_reaches_an_apprise_address_kept_in_a_file(scene, tmp_path):
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as server:
        (tmp_path / "alerts.secret").write_text(f"\ufeffjson://127.0.0.1:{server.server_port}/\r\n")
        lines = lines_with(scene, tmp_path, apprise_url_file=Path("alerts.secret"))
        threading.Thread(target=server.handle_request, daemon=True).start()
        assert lines.tell_operator("apprise", "Conteur: trouble", ["the disk is nearly full"], True, True)
    assert (received[0]["title"], received[0]["type"]) == ("Conteur: trouble", "failure")
    assert "the disk is nearly full" in received[0]["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"apprise_url": "nonsense://hunter2"}, "does not know"),
        ({"apprise_url_file": "hunter2"}, "No such file"),
        ({"mail_to": "me@example.org"}, r"needs a \[mail\]"),
    ],
)
def test_a_way_that_cannot_work_is_refused_at_the_start(scene, tmp_path, settings, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        lines_with(scene, tmp_path, **settings)
    assert "hunter2" not in str(refusal.value)

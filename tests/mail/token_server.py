"""An OAuth2 server on loopback. Each refresh token works once, which is stricter than Microsoft or Google."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

FIRST = "SECRET-refresh-0"


class TokenServer:
    def __init__(self):
        self.reset()

    def reset(self):
        self.refresh, self.access, self.asked = FIRST, [], []
        self.answers = []
        """Statuses and bodies, given before any real answer."""

    def __enter__(self):
        self._server = HTTPServer(("127.0.0.1", 0), _Handler)
        self._server.tokens, self.url = self, f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, form):
        if path == "/introspect":
            return 200, {"active": form["token"] in self.access, "username": "conteur"}
        if path == "/devicecode":
            offer = {"verification_uri": f"{self.url}/login", "user_code": "ABCD-1234", "device_code": "SECRET-device"}
            return 200, offer | {"interval": 5, "expires_in": 900}
        self.asked.append(form)
        if self.answers:
            return self.answers.pop(0)
        if form.get("refresh_token") != self.refresh and form.get("device_code") != "SECRET-device":
            return 400, {"error": "invalid_grant", "error_description": f"Not {form}"}
        self.refresh = f"SECRET-refresh-{len(self.asked)}"
        self.access.append(f"SECRET-access-{len(self.asked)}")
        return 200, {"access_token": self.access[-1], "refresh_token": self.refresh, "expires_in": 3600}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        status, answer = self.server.tokens.answer(self.path, form)
        body = json.dumps(answer).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), "Location": "/"}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass

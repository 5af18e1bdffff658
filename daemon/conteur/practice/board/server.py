"""The practice board on a port of the loopback, and the faults that it can be told to have."""

import contextlib
import re
import socket
import threading
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Self
from urllib.parse import parse_qs

from conteur.clock import Clock
from conteur.practice.board import routes
from conteur.practice.board.forum import Forum
from conteur.practice.board.visits import Answer, Site, Visit

_COOKIE = "practice_sid"


class PracticeBoard(Forum):
    """Serves its contents while the `with` block lasts."""

    def __init__(self, clock: Clock, flood_delay: float = 15, inbox_limit: int = 50, max_length: int = 60_000) -> None:
        self._server = _Server(self)
        port = self._server.server_address[1]
        super().__init__(clock, f"http://127.0.0.1:{port}/", flood_delay, inbox_limit, max_length)
        self.down = False
        """Answers 503 to everything."""
        self.request_count = 0
        self._site = Site()
        self._thread = threading.Thread(target=self._server.serve, name="practice board", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.stop_accepting()
        self._thread.join()
        self._server.hang_up()

    @property
    def login_attempts(self) -> int:
        """How often a name and password were checked, right or wrong."""
        return self._site.login_attempts

    @property
    def panel_trespasses(self) -> int:
        """How often somebody with no right to it asked for the administration panel, which phpBB logs."""
        return self._site.panel_trespasses

    def lapse_logins(self) -> None:
        with self.lock:
            self._site.logins.clear()

    def lose_next_answer(self) -> None:
        """The next post, message or other change that is accepted is stored, but the connection drops."""
        self._site.lose_next_answer = True

    def ignore_next_post(self) -> None:
        """The next reply or message is not stored, and its form comes back with no error."""
        self._site.ignore_next_post = True

    def respond(self, target: str, body: str, sid: str, browser: str) -> tuple[Answer, str] | None:
        """The answer to a request, and the visitor's session id. None drops the connection."""
        with self.lock:
            self.request_count += 1
            if self.down:
                return Answer("<html><body>The board is down.</body></html>", 503), sid
            path, _, query = target.partition("?")
            login = self._site.resume(sid, browser, self.now())
            visit = Visit(self, self._site, login, parse_qs(query), parse_qs(body, keep_blank_values=True))
            answer = routes.answer(path, visit)
            if answer.stored and self._site.lose_next_answer:
                self._site.lose_next_answer = False
                return None
            return answer, visit.login.sid


class _Server(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, board: PracticeBoard) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.board = board
        self.connections: set[socket.socket] = set()
        self._accepting = True

    def serve(self) -> None:
        # `serve_forever` looks for a stop twice a second, which every test would have to wait for.
        while self._accepting:
            self.handle_request()

    def stop_accepting(self) -> None:
        self._accepting = False
        socket.create_connection(self.socket.getsockname()).close()

    def hang_up(self) -> None:
        for connection in list(self.connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    # With Nagle's algorithm, each body would wait some 40 ms for its headers to be acknowledged.
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.server.connections.add(self.connection)
        try:
            with contextlib.suppress(ConnectionError):
                super().handle()
        finally:
            self.server.connections.discard(self.connection)

    def do_GET(self) -> None:
        board = self.server.board
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
        cookie = re.search(rf"\b{_COOKIE}=(\w+)", self.headers.get("Cookie", ""))
        known_sid = cookie[1] if cookie else ""
        response = board.respond(self.path, body, known_sid, self.headers.get("User-Agent", ""))
        if response is None:
            self.close_connection = True
            return
        answer, sid = response
        content = answer.html.encode(errors="replace")
        self.send_response_only(answer.status)
        self.send_header("Date", format_datetime(board.now(), usegmt=True))
        self.send_header("Content-Type", f"{answer.media_type}; charset=UTF-8")
        self.send_header("Content-Length", str(len(content)))
        if sid != known_sid:
            self.send_header("Set-Cookie", f"{_COOKIE}={sid}; Path=/; HttpOnly")
        if answer.location is not None:
            self.send_header("Location", board.url + answer.location)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the demo's screen clear."""

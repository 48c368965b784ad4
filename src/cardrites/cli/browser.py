"""Playing by clicking: a small server for one table, which only this machine can reach."""

import json
import re
import secrets
import threading
import webbrowser
from collections.abc import Callable, Mapping
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib import resources
from pathlib import Path
from socket import socket
from socketserver import BaseServer, ThreadingTCPServer
from tempfile import TemporaryDirectory

import attrs

from cardrites.cli.console import Console
from cardrites.cli.own_games import place_of
from cardrites.core.errors import CardritesError
from cardrites.core.files import create_file
from cardrites.core.game.protocols import A, S, V
from cardrites.hosting import Keeper, script

LARGEST_REQUEST = 4_000_000
_SECONDS_TO_WAIT = 30


def serve(console: Console, keeper: Keeper[S, A, V]) -> None:
    """Open the table in a browser, and serve it until Ctrl-C."""

    def answer(request: dict[str, object]) -> dict[str, str]:
        reply = keeper.respond(request)
        if "told" in reply:
            console.say(reply["told"], "warning")
        return reply

    home = f"/{secrets.token_urlsafe(24)}/"
    page = (resources.files("cardrites.cli") / "browser.html").read_text("utf-8")
    files = {home: ("text/html", page), f"{home}table.js": ("text/javascript", script())}
    handler = partial(_Handler, _Site(home, files, answer))
    with _QuietServer(("127.0.0.1", 0), handler) as server, TemporaryDirectory() as folder:
        link = f"http://127.0.0.1:{server.server_address[1]}{home}"
        console.say(f"The game is saved after every step, in {keeper.path}.", "aside")
        console.say("Play at this link, and press Ctrl-C here when you have finished:")
        print(f"  {link}", flush=True)
        _open_privately(link, Path(folder))
        server.serve_forever()


def _open_privately(link: str, folder: Path) -> None:
    """Open a link by way of a file that is ours alone, as all users can read a command line."""
    redirect = folder / "cardrites.html"
    page = f'<meta http-equiv="refresh" content="0; url={link}"><a href="{link}">Play</a>'
    create_file(redirect, f"<!doctype html><title>cardrites</title>{page}", private=True)
    # Some browsers don't return until they are closed.
    threading.Thread(target=webbrowser.open, args=(redirect.as_uri(),), daemon=True).start()


@attrs.frozen
class _Site:
    """What is served.

    Attributes:
        home: The secret path under which all of it lies.
        files: The media type and the text at each path.
        answer: Gives the reply to a screen's request.
    """

    home: str
    files: Mapping[str, tuple[str, str]]
    answer: Callable[[dict[str, object]], dict[str, str]]


class _QuietServer(ThreadingTCPServer):
    """This is no `HTTPServer`, which looks up the machine's name, and may wait long for it."""

    daemon_threads = True

    def handle_error(self, request: object, client_address: object) -> None:
        """A tab that is closed in the middle of a reply is no fault."""


class _Handler(BaseHTTPRequestHandler):
    timeout = _SECONDS_TO_WAIT

    def __init__(
        self, site: _Site, request: socket, address: tuple[str, int], server: BaseServer
    ) -> None:
        self._site = site
        super().__init__(request, address, server)

    def do_GET(self) -> None:
        if self._has_the_link() and self.path in self._site.files:
            self._send(HTTPStatus.OK, *self._site.files[self.path])
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "Use the link that the command printed.")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._has_the_link():
            self._refuse(HTTPStatus.NOT_FOUND, "Use the link that the command printed.")
        elif not re.fullmatch("[0-9]{1,9}", length) or int(length) > LARGEST_REQUEST:
            reason = f"A request may have at most {LARGEST_REQUEST:,} bytes."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
        else:
            self._answer(self.rfile.read(int(length)))

    def _answer(self, body: bytes) -> None:
        try:
            request = json.loads(body)
        except (ValueError, RecursionError):
            request = None
        if not isinstance(request, dict):
            self._refuse(HTTPStatus.BAD_REQUEST, "A request must be a JSON object.")
            return
        try:
            reply = self._site.answer(request)
        except Exception as error:
            reason = _described(error)
            Console.complain(reason)
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(reply))

    def _has_the_link(self) -> bool:
        home = self._site.home
        return secrets.compare_digest(self.path[: len(home)].encode(), home.encode())

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send(status, "text/plain", reason)

    def _send(self, status: HTTPStatus, kind: str, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:  # noqa: A002
        """The link is a secret, and each tab asks every second, so nothing is logged."""


def _described(error: Exception) -> str:
    """Name an error and, if it may lie in an author's own game or guide, its place."""
    if isinstance(error, CardritesError):
        return str(error)
    return f"{type(error).__name__}: {error}{place_of(error)}"

"""The local server: the page's own files, and a WebSocket for each tab.

It listens on the loopback address alone. Other programs and sites can reach that too, so a request
must name this host, and a socket must come from this origin with the user's token.
"""

import asyncio
import logging
import os
import secrets
import signal
import socket
import sys
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path, PurePath
from threading import Thread

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response, Subprotocol
from websockets.asyncio.server import ServerConnection, broadcast, serve

from sapper.core.errors import FileError
from sapper.play.host import Clock
from sapper.store.folders import data_folder
from sapper.web.protocol import LONGEST_MESSAGE
from sapper.web.tab import FirstGame, Tab
from sapper.worker import ProcessWorker, awake_clock

#: The port stays the same where it can, so that a tab or a bookmark finds the next server.
USUAL_PORTS = range(8128, 8148)
MOST_TABS = 20

_LOOPBACK = "127.0.0.1"
_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP"
_PROTOCOL = Subprotocol("sapper")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_GUARDS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}

# A browser opens connections that it never uses, and each would be logged with a traceback.
_LOGGER = logging.getLogger(__name__)
_LOGGER.addFilter(lambda record: "handshake failed" not in record.getMessage())


class Server:
    """Serves the page on a port that is already bound."""

    def __init__(self, first: FirstGame, port: int | None = None) -> None:
        """Take `port`, or else the first usual one that is free. Port 0 is any."""
        self._first, self._token, self._socket = first, _token(), _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self._hosts = {f"{name}:{self.port}" for name in (_LOOPBACK, "localhost")}
        page = files("sapper.web").joinpath("page").iterdir()
        self._files = {
            f"/{it.name}": it.read_bytes() for it in page if PurePath(it.name).suffix in _TYPES
        }
        self._tabs = 0

    @property
    def address(self) -> str:
        """The address to open. A browser never sends its fragment, which holds the token."""
        return f"http://{_LOOPBACK}:{self.port}/#token={self._token}"

    def open_browser(self) -> None:
        """Open the page through a private file, as other users can read a command's arguments."""
        path = data_folder() / "web.html"
        with suppress(OSError):
            _write_private(path, f'<meta http-equiv="refresh" content="0;url={self.address}">')
            webbrowser.open(path.resolve().as_uri())

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set. Each tab's game is then saved."""
        async with serve(
            self._answer,
            sock=self._socket,
            process_request=self._check,
            subprotocols=[_PROTOCOL],
            # The tab itself refuses what is too long, so that the page can stay connected.
            max_size=LONGEST_MESSAGE * 3 // 2,
            max_queue=2,
            compression=None,
            close_timeout=1,
            server_header=None,
            logger=_LOGGER,
        ):
            await stop.wait()

    def _check(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a request for a file, or refuse it. Return None to let a socket open."""
        hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return connection.respond(HTTPStatus.FORBIDDEN, "This is not Sapper's address.\n")
        if path == "/socket":
            if request.headers.get_all("Origin") != [f"http://{hosts[0]}"]:
                return connection.respond(HTTPStatus.FORBIDDEN, "Only Sapper's page may connect.\n")
            if not self._has_token(request.headers.get_all("Sec-WebSocket-Protocol")):
                return connection.respond(HTTPStatus.FORBIDDEN, "The token is missing or wrong.\n")
            return None
        path = "/index.html" if path == "/" else path
        if (body := self._files.get(path)) is None:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such file.\n")
        about = {"Content-Type": _TYPES[PurePath(path).suffix], "Content-Length": str(len(body))}
        return Response(HTTPStatus.OK, "OK", Headers(about | _GUARDS, Connection="close"), body)

    async def _answer(self, connection: ServerConnection) -> None:
        if self._tabs >= MOST_TABS:
            await connection.close(CloseCode.TRY_AGAIN_LATER, f"{MOST_TABS} tabs are open already")
            return
        with self._new_tab(connection) as tab:
            await _drive(tab, connection)

    @contextmanager
    def _new_tab(self, connection: ServerConnection) -> Iterator[Tab]:
        self._tabs += 1
        worker = ProcessWorker(asyncio.get_running_loop().call_soon_threadsafe)
        send = partial(broadcast, [connection])  # Unlike `send`, it needs no waiting for.
        try:
            with closing(Tab(send, Clock(awake_clock), worker, self._first)) as tab:
                yield tab
        finally:
            self._tabs -= 1
            worker.close()
            sys.stderr.writelines(dict.fromkeys(worker.tracebacks))

    def _has_token(self, offered: Sequence[str]) -> bool:
        words = [word.strip().encode(errors="replace") for it in offered for word in it.split(",")]
        return any(secrets.compare_digest(word, self._token.encode()) for word in words)


async def _drive(tab: Tab, connection: ServerConnection) -> None:
    """Hand a tab its messages and its ticks, until its page has gone."""
    now = asyncio.get_running_loop().time
    due = now()
    with suppress(ConnectionClosed):
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    message = await connection.recv()
                tab.receive(message)
                due = min(due, now() + tab.tick_seconds)
            if now() >= due:
                tab.tick()
                due = now() + tab.tick_seconds


def run(server: Server, *, browser: bool) -> None:
    """Serve until Ctrl-C, or a signal to stop."""

    async def serve_until_stopped() -> None:
        loop, stop = asyncio.get_running_loop(), asyncio.Event()
        with ExitStack() as handlers:
            for number in filter(None, (getattr(signal, name, None) for name in _SIGNALS)):
                before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
                handlers.callback(signal.signal, number, before)
            if browser:  # Some browsers do not return until they are closed.
                Thread(target=server.open_browser, daemon=True).start()
            await server.run(stop)

    asyncio.run(serve_until_stopped())


def _listen(port: int | None) -> socket.socket:
    cause = ""
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server((_LOOPBACK, candidate))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
    raise FileError(f"cannot listen on port {port}: {cause}")


def _token() -> str:
    """Return the user's token. It is kept, so that an open page can go on with the next server."""
    path, token = data_folder() / "web.token", secrets.token_hex(24)
    with suppress(OSError, ValueError):
        if len(bytes.fromhex(kept := path.read_text("ascii"))) == 24:
            return kept
    with suppress(OSError):
        _write_private(path, token)
    return token


def _write_private(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # An old file could have other rights.
    path.touch(0o600, exist_ok=False)
    path.write_text(text, "ascii")

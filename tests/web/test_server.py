"""The local server's guards, tried on a server that the test starts."""

import asyncio
import json
import os
import signal
import socket
import stat
import threading
import webbrowser
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from sapper import past_games
from sapper.web import server as web
from sapper.web.tab import FirstGame
from tests.web.visitor import FIELD_ADDRESS, USUAL


@pytest.fixture
def server():
    running, loop, stop = web.Server(FirstGame(USUAL), 0), asyncio.new_event_loop(), asyncio.Event()
    thread = threading.Thread(target=loop.run_until_complete, args=[running.run(stop)])
    thread.start()
    yield running
    loop.call_soon_threadsafe(stop.set)
    thread.join()
    loop.close()


def get(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def socket_to(address, **changed):
    origin, _, token = address.partition("/#token=")
    options = {"origin": origin, "subprotocols": ["sapper", token], "proxy": None} | changed
    return connect(f"{origin.replace('http', 'ws')}/socket", **options)


def until(connection, wanted):
    return next(message for message in map(json.loads, connection) if wanted(message))


def test_the_page_comes_with_a_strict_policy(server):
    status, headers, body = get(server, "/?a=1")
    assert (status, body[:15], headers["X-Frame-Options"]) == (200, b"<!doctype html>", "DENY")
    policy = headers["Content-Security-Policy"]
    assert all(it in policy for it in ("default-src 'none'", "frame-ancestors 'none'"))
    assert ("unsafe" in policy, server.address.partition("=")[2].encode() in body) == (False, False)


@pytest.mark.parametrize(
    "path", ["/../server.py", "/%2e%2e/server.py", "/page/main.js", "/web.token"]
)
def test_only_its_own_files_are_served(server, path):
    assert (get(server, path)[0], get(server, "/main.js")[0]) == (404, 200)


def test_another_hosts_name_is_refused(server):
    assert get(server, "/", Host=f"sapper.example:{server.port}")[0] == 403
    assert get(server, "/", Host=f"localhost:{server.port}")[0] == 200


@pytest.mark.parametrize(
    "changed",
    [
        {"origin": "http://sapper.example"},
        {"origin": None},
        {"subprotocols": ["sapper"]},
        {"subprotocols": ["sapper", "0" * 48]},
        {"subprotocols": None},
    ],
)
def test_a_socket_needs_the_pages_origin_and_the_token(server, changed, home, capfd):
    with pytest.raises(InvalidStatus, match="403"):
        socket_to(server.address, **changed)
    assert ([it.name for it in home.iterdir()], capfd.readouterr().err) == (["web.token"], "")


def test_a_game_is_dealt_by_the_worker_and_its_clock_ticks(server):
    with socket_to(server.address) as connection:
        connection.send("nonsense")
        connection.send(json.dumps({"type": "go", "address": "/play"}))
        connection.send(json.dumps({"type": "command", "name": "open", "cell": [4, 4]}))
        assert "JSON object" in until(connection, lambda it: it["type"] == "toast")["text"]
        until(connection, lambda it: it.get("clock") == "0:01")
    assert [game.clicks for game in past_games()] == [1]


def test_a_tab_too_many_is_told_so(server):
    with ExitStack() as tabs:
        for _ in range(web.MOST_TABS):
            tabs.enter_context(socket_to(server.address)).recv()
        with pytest.raises(ConnectionClosed, match="20 tabs are open already"):
            tabs.enter_context(socket_to(server.address)).recv()


def test_a_taken_port_is_refused_and_a_usual_one_is_passed_over(server, sapper, monkeypatch):
    taken = sapper("web", "--port", server.port, "--no-browser")
    assert (taken.code, f"cannot listen on port {server.port}: " in taken.err) == (2, True)
    assert "they end at 65535" in sapper("web", "--port", 70_000).err
    monkeypatch.setattr(web, "USUAL_PORTS", [server.port])
    other, stop = web.Server(FirstGame(USUAL)), asyncio.Event()
    stop.set()
    asyncio.run(other.run(stop))
    assert other.port != server.port
    assert other.address.partition("#")[2] == server.address.partition("#")[2]


def test_the_command_opens_the_browser_privately_and_saves_at_ctrl_c(sapper, monkeypatch, home):
    seen = {}

    def browse(address):
        try:
            page = (home / "web.html").read_text()
            seen.update(opened=address, address=page.partition("url=")[2].strip('">'))
            with socket_to(seen["address"]) as connection:
                connection.send(json.dumps({"type": "go", "address": "/play"}))
                seen["board"] = until(connection, lambda it: "board" in it)["board"][1:]
                connection.send(json.dumps({"type": "go", "address": FIELD_ADDRESS}))
                connection.send(json.dumps({"type": "command", "name": "open", "cell": [0, 0]}))
                until(connection, lambda it: it.get("game"))
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(webbrowser, "open", browse)
    code, out, _ = sapper("web", "expert", "--port", 0)
    assert (code, out, seen["board"]) == (0, f"{seen['address']}\n", [16, 30])
    assert (out.startswith("http://127.0.0.1:"), "token" in seen["opened"]) == (True, False)
    assert {stat.S_IMODE(it.stat().st_mode) for it in home.glob("web.*")} == {0o600}
    assert [game.result for game in past_games()] == ["unfinished"]
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(out.split(":")[2].partition("/")[0])))

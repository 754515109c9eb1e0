"""What `serve` adds to the page: its guards, its files, its addresses and its stopping."""

import json
import os
import signal
import socket
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from gotfive_solver import load_game
from gotfive_solver._server import guards, network, slow_work
from gotfive_solver._server.resuming import tonights_store
from tests.files import EXAMPLES
from tests.serving import RACKS, Device, Server, deal, seat_all, words_of
from tests.signals import ENDINGS, press_ctrl_c


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "state"), ("GET", "download"), ("GET", "panel/log"), ("POST", "do"), ("POST", "open")],
)
def test_nothing_without_a_token(table, method, path):
    table.start()
    for token in ("", "wrong", table.page.seating.invite_key):
        headers = {"Authorization": f"Bearer {token}"}
        assert table.client.request(method, f"/internal/{path}", headers=headers).status_code == 401
    for key in ("é", ""):
        assert table.client.post("/internal/join", json={"key": key}).status_code == 401
    assert "Ana" not in table.client.get("/").text


def test_tokens_are_beside_the_game(table):
    ana, *_ = table.start()
    (seats,) = table.path.parent.glob(".*.seats")
    assert ana.token in seats.read_text(encoding="utf-8")
    assert ana.token not in table.path.read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_only_their_owner_can_read_the_tokens(table):
    table.start()
    (seats,) = table.path.parent.glob(".*.seats")
    assert seats.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "[::1]:80"}, 200),
        ({"Host": "other.test"}, 400),
        ({"Host": "[oops"}, 400),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_turned_away(table, headers, status):
    key = {"key": table.page.seating.invite_key}
    assert table.client.post("/internal/join", json=key, headers=headers).status_code == status


def test_large_and_malformed_bodies(table):
    host = table.join(host=True)
    host.post("open", b" " * 2_200_000)
    host.post("open", iter([b" " * 1_100_000] * 2))
    host.post("do", b" " * 10_000)
    for body in (b"{", b"[" * 5_000, b'{"action": {"do": "x"}}', b"\xff"):
        host.post("do", body)
    host.post("join", b'{"key": "", "token": []}')
    host.post("join", b'{"key": "\\ud800"}')
    assert [status for status, _, _ in host.heard] == [413] * 3 + [400] * 5 + [401]


def test_a_flood_slows_nobody_else(table, monkeypatch):
    ana, ben, chloe = table.start()
    monkeypatch.setattr(guards, "BURST", 10)
    monkeypatch.setattr(guards, "PER_SECOND", 0)
    assert ["error" in ben.state for _ in range(12)] == [False] * 10 + [True] * 2
    for device in (ana, chloe):
        device.attempt("draw", tile=30)
    assert table.events == 1


def test_a_slow_analysis_holds_no_request_and_stalls_nobody(table, monkeypatch):
    ana, ben, chloe = table.start()
    released, threads = threading.Event(), []

    def slow(view, against):
        threads.append(threading.current_thread())
        released.wait(30)
        raise KeyError(33)

    monkeypatch.setattr("gotfive_solver._advice.advice.advise", slow)
    monkeypatch.setattr(slow_work, "SECONDS_TO_WAIT", 0.3)
    while not threads:
        for _ in range(2):
            reply = table.client.get("/internal/panel/advice", headers=ana.headers)
            assert reply.json() == {"later": True}
    assert [thread.daemon for thread in threads] == [True]
    assert "Nothing has been played yet" in ana.panel("log")
    ana.attempt("draw", tile=30)
    with ThreadPoolExecutor() as pool:
        news = pool.submit(chloe.get, f"state?since={chloe.state['version']}")
        ben.do("draw", tile=30)
        assert "Ana draws 30" in words_of(news.result()["html"])
    released.set()
    assert ana.get("panel/advice") == {"error": "That failed. The game goes on."}
    assert "KeyError, " in table.told[0]
    assert "33" not in table.told[0].partition(".py")[0]


def test_a_game_that_cannot_be_saved_goes_on_and_moves(table):
    ana, ben, _ = table.start()
    table.path.write_text("someone else's")
    ben.do("draw", tile=30)
    assert "NOT SAVED" in ben.text
    assert "not saved yet" in ana.attempt("rematch", sure=True)["error"]
    ana.press(ana.state, "Save elsewhere")
    assert "NOT SAVED" not in ben.text
    assert (table.path.read_text(), table.events) == ("someone else's", 1)


@pytest.fixture
def server(request, tmp_path):
    """With two players, and a draw made in a rematch."""
    server = Server(tmp_path, *getattr(request, "param", ["game.json"]))
    with server.client() as client:
        devices = {name: Device(client, server.host_key) for name in ("Ana", "Ben")}
        seat_all(devices)
        devices["Ana"].do("rematch")
        deal(devices, RACKS)
        server.ben = devices["Ben"]
        server.ben.do("draw", tile=30)
        (server.file,) = (f for f in tmp_path.glob("*.json") if '"draw"' in f.read_text())
        yield server
    server.kill()


@pytest.mark.parametrize("server", [[], ["game.json"]], indirect=True)
def test_the_same_command_carries_on_after_a_kill(server):
    ben, link = server.ben, server.link
    before = ben.state
    server.kill()
    server.start()
    assert (ben.state["html"], server.link) == (before["html"], link)
    with ThreadPoolExecutor() as threads:
        since = ben.state["version"]
        waiting = threads.submit(ben.get, f"state?since={since}")
        time.sleep(0.5)
        press_ctrl_c(server.process)
        assert waiting.result() == {"version": since}
    assert (server.process.wait(30), server.process.stdout.read()) == (0, "")


@pytest.mark.parametrize("stop", ["Ctrl-C", *ENDINGS, "Save elsewhere"])
def test_an_unsaved_game_is_rescued_and_found_again(server, stop):
    saved = server.file.read_bytes()
    server.file.write_text("someone else's")
    server.ben.clue("Ana", 30)
    assert "NOT SAVED" in server.ben.text
    if stop == "Ctrl-C":
        press_ctrl_c(server.process)
        assert server.process.wait(30) == 0
    elif hasattr(signal, stop):
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(30) == 0
    else:
        server.ben.press(server.ben.state, stop)
    server.kill()
    server.file.write_bytes(saved)  # As a full disk would have left it.
    server.start()
    assert len(load_game(server.file).events) == 1
    assert "Ana's clue: 30" in server.ben.text


def test_phones_that_drop_off_the_network_do_not_stop_the_server(server):
    for request in (b"", b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n") * 100:
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            reset = struct.pack("hh" if os.name == "nt" else "ii", 1, 0)
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset)
            phone.sendall(request)
    with server.client() as client:
        assert client.get("/").status_code == 200
    press_ctrl_c(server.process)
    printed = server.process.communicate(timeout=30)[0]
    assert (printed, server.process.returncode) == (f"Saving to {server.file.name}\n", 0)


def test_a_rematch_is_followed_only_on_the_same_evening(table):
    ana, _ = table.seat("Ana", "Ben")
    ana.do("rematch")
    rematch = table.page.store.real
    table.page.close()
    for hours, found in ((11, rematch), (13, table.path.resolve())):
        os.utime(rematch, (time.time() - hours * 3600,) * 2)
        with closing(tonights_store(str(table.path))) as store:
            assert store.real == found


LINUX = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
vboxnet0 0038A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0"""
MACOS = "Routing tables\n\nDestination Gateway Flags Netif\ndefault 10.0.0.1 UGScg wlan0\n"
WINDOWS = "Active Routes:\n   0.0.0.0   0.0.0.0   10.0.0.1   10.0.0.23   35\n"


@pytest.mark.parametrize(
    ("routes", "first"),
    [(LINUX, "10.0.0.23"), (MACOS, "10.0.0.23"), (WINDOWS, "10.0.0.23"), ("", "192.168.56.1")],
)
def test_the_default_routes_address_comes_first(monkeypatch, routes, first):
    def adapter(name, *ips):
        return SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])

    def listening_on(host):
        return SimpleNamespace(getsockname=lambda: (host, 8555))

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1", "169.254.3.4"),
        adapter("vboxnet0", "192.168.56.1"),
        adapter("tun0", "10.0.0.2"),
        adapter("wlan0", ("fe80::1", 0, 3), "10.0.0.23"),
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routing_table", lambda: routes)
    found = network.lan_addresses(listening_on("0.0.0.0"))
    assert (found[0], found[3:]) == (f"http://{first}:8555", ["http://172.17.0.1:8555"])
    assert network.lan_addresses(listening_on("127.0.0.1")) == []
    assert network.lan_addresses(listening_on("10.0.0.2")) == ["http://10.0.0.2:8555"]


def test_the_other_addresses_are_offered(table):
    table.page.host.addresses = ["http://one.test", "http://two.test"]
    ana, _ = table.seat("Ana", "Ben")
    assert "http://two.test/#" in ana.press(ana.get("panel/seats"), "two.test")["html"]


def test_a_transcript_is_never_overwritten(tmp_path):
    (path := tmp_path / "game.txt").write_text(lines := "colours gpbro\n30 i 30 2\n")
    server = Server(tmp_path, path.name)
    try:
        with server.client() as client:
            Device(client, server.host_key).do("draw", tile=41)
    finally:
        server.kill()
    (saved,) = tmp_path.glob("*.json")
    assert (path.read_text(), len(load_game(saved).events)) == (lines, 3)


def test_the_screen_of_a_tap_is_reused_only_for_that_device_and_language(table):
    ana, ben, _ = table.start()
    drawn = ana.attempt("help", level="hints")["state"]
    assert ana.get("state?since=0") == drawn
    assert ben.get("state?since=0")["html"] != drawn["html"]
    assert "Votre feuille" in ana.get("state?since=0&lang=fr")["html"]


def test_a_port_in_use(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("serve", tmp_path / "game.json", "--port", taken.getsockname()[1])
    assert run.status == 2
    assert "is in use; choose another with --port" in run.text


def test_the_hosts_terminal_names_no_tile(cli, tmp_path):
    game = json.loads((EXAMPLES / "designer.json").read_bytes())
    game["events"] = [{"type": "draw", "tile": (tile := game["players"][1]["tiles"][-1])}]
    run = cli("serve", game, "--port", 0)
    assert run.status == 2
    assert "a tile named here" in run.err
    assert str(tile) not in run.err

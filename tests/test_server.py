import json
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.testclient import TestClient

from gotfive_solver import load_game, parse_game
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._text.message import ENGLISH
from gotfive_solver._web import guards, panels
from gotfive_solver._web.app import Site
from gotfive_solver._web.room import Room
from tests.files import CASES, EXAMPLES, case
from tests.serving import CENTRE, RACKS, Device, Server, client_for, deal, seat_all, words_of

PANELS = [
    *("menu", "new", "seats", "setup", "centre", "colours", "log", "advice", "guess", "why"),
    *(f"rack?seat={seat}" for seat in range(3)),
    *(f"why?tile={tile}" for tile in (1, 7, 8, 33, 38)),
    *(f"event?event={number}" for number in range(4)),
    *(f"pad?purpose={purpose}" for purpose in ("draw", "seen", "clue")),
    *("clue?tile=6", "clue?tile=6&seat=1", "guess?seat=2", "colours?order=210"),
]


class Table:
    """A site in this process."""

    def __init__(self, path):
        self.path, self.told = path, []
        self.room = Room(FileStore(path), BOXED, self.told.append)
        site = Site(self.room, ENGLISH, "http://table.test", {"localhost"}, self.told.append)
        self.client = TestClient(site.app, base_url="http://localhost")

    def join(self, *, host=False):
        seating = self.room.seating
        return Device(self.client, seating.host_key if host else seating.invite_key)

    def seat(self, *names):
        self.devices = {name: self.join() for name in names}
        seat_all(self.devices)
        return self.devices.values()

    def start(self, racks=RACKS):
        devices = self.seat(*racks)
        deal(self.devices, racks)
        return devices

    @property
    def events(self):
        return len(load_game(self.room.keeper.store.path).events)


@pytest.fixture
def tables(tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "BURST", 10_000)
    made = []

    def make():
        made.append(Table(tmp_path / f"game{len(made)}.json"))
        made[-1].client.__enter__()
        return made[-1]

    yield make
    for table in made:
        table.client.__exit__(None, None, None)
        table.room.close()


@pytest.fixture
def table(tables):
    return tables()


def _all_that_ana_hears(table, own_tiles):
    ana, ben, chloe = table.start({**RACKS, "Ana": own_tiles})
    steps = [
        (ben, "draw", {"player": "Ana", "tile": 30}),
        (ana, "clue", {"player": "Ana", "tile": 30, "answer": 4}),
        (ben, "draw", {"player": "Ben", "tile": own_tiles[0]}),
        (ana, "draw", {"player": "Ben", "tile": 16}),
        (ana, "draw", {"player": "Ben", "tile": 41}),
        (chloe, "clue", {"player": "Ben", "tile": 12, "slot": 3}),
        (ana, "undo", {}),
        (ana, "rack", {"player": "Ana", "tiles": RACKS["Ana"]}),
        (ana, "confirm", {"player": "Ana", "tiles": RACKS["Ana"]}),
        (ana, "colours", {"colours": ["green", "pink", "blue", "red", "orange"]}),
        (ana, "guess", {"player": "Ana", "tiles": [21, 27, 43, 49, 60]}),
    ]
    for device, do, fields in steps:
        device.attempt(do, **fields)
        for path in ("state", "download", *(f"panel/{name}" for name in PANELS)):
            ana.get(path)
    assert "Ana is out" in ana.text
    assert {status for status, _, _ in ana.heard} == {200}
    key = table.room.seating.invite_key.encode()
    return [_without_invitation(heard, key) for heard in ana.heard]


def _without_invitation(heard, key):
    _, _, body = heard
    if key not in body:
        return heard
    before, _, rest = body.partition(b"<svg")
    return before + rest.partition(b"</svg>")[2].replace(key, b"")


def test_a_seat_hears_the_same_bytes_whatever_its_tiles(tables):
    first = _all_that_ana_hears(tables(), RACKS["Ana"])
    assert first == _all_that_ana_hears(tables(), [11, 17, 38, 54, 60])
    assert first != _all_that_ana_hears(tables(), [11, 17, 23, 54, 60])


def test_naming_ones_own_tile_is_refused_in_view_of_all(table):
    ana, ben, chloe = table.start()
    assert "in Ana's rack" in ben.attempt("draw", player="Ana", tile=33)["error"]
    assert "refused" not in chloe.text
    assert "your own rack" in ana.attempt("draw", player="Ana", tile=33)["error"]
    assert all("Ana's entry was refused" in device.text for device in (ben, chloe))
    assert (table.events, table.told) == (0, [])


def test_every_undo_and_edit_is_in_view_of_all(table):
    ana, ben, _ = table.start()
    ana.do("draw", player="Ana", tile=30)
    ana.do("draw", player="Ana", tile=31, event=1)
    ana.do("undo")
    ana.do("delete", event=1)
    ana.do("centre", tiles=[11, *CENTRE[1:]])
    assert ben.text.count("Ana changed the log") == 4
    assert "changed" not in table.join().text


def test_a_corrected_draw_leaves_a_warning_until_its_clue_is_corrected(table):
    ana, ben, _ = table.start()
    ana.do("draw", player="Ana", tile=30)
    ana.do("clue", player="Ana", tile=30)
    ana.do("draw", player="Ana", tile=31, event=1)
    assert "Event 2 uses 30, which was not in the pool" in ben.text
    ana.do("clue", player="Ana", tile=31, event=2)
    assert "not in the pool" not in ben.text


def test_a_mistyped_rack_that_blocks_another_is_pointed_out(table):
    ana, ben = table.seat("Ana", "Ben")
    ana.do("rack", player="Ben", tiles=[*RACKS["Ben"][:4], 55])
    assert "your own rack" in ben.attempt("rack", player="Ana", tiles=RACKS["Ana"])["error"]
    assert "read Ben's rack again" in ana.text


def test_a_rack_needs_a_second_opponent(table):
    ana, ben, chloe = table.seat(*RACKS)
    assert "its own rack" in ana.attempt("rack", player="Ana", tiles=RACKS["Ana"])["error"]
    for do in ("rack", "repeat", "confirm"):
        ben.do(do, player="Ana", tiles=[2, *RACKS["Ana"][:1], *RACKS["Ana"][2:]])
    assert "Ana's rack is not confirmed" in ben.attempt("start")["error"]
    chloe.do("rack", player="Ana", tiles=RACKS["Ana"])
    assert "read Ana's rack differently" in ana.text
    assert "Ana's rack is not confirmed" in ben.attempt("start")["error"]
    ben.do("confirm", player="Ana", tiles=RACKS["Ana"])
    assert "Ben's rack is not confirmed" in ben.attempt("start")["error"]


def test_with_two_players_a_rack_is_entered_twice_blind(table):
    _, ben = table.seat("Ana", "Ben")
    for _double_tap in range(2):
        ben.do("rack", player="Ana", tiles=RACKS["Ana"])
    assert "once more" in ben.text
    assert "33 (blue" not in ben.state["html"]
    assert "checked" not in ben.get("panel/rack?seat=0")["html"]
    ben.do("repeat", player="Ana", tiles=RACKS["Ana"])
    assert "Confirmed" in ben.text


def test_racks_lock_and_a_guess_is_final(table):
    ana, ben, chloe = table.start()
    assert "locked" in ben.attempt("rack", player="Ana", tiles=[11, 17, 38, 54, 60])["error"]
    assert "nothing to undo" in ben.attempt("undo")["error"]
    assert "not in the pool" in ana.attempt("clue", player="Ana", tile=31)["error"]
    assert "their own guess" in ana.attempt("guess", player="Ben", tiles=CENTRE)["error"]
    ana.do("guess", player="Ana", tiles=CENTRE, correct=True)
    for do, fields in [("undo", {}), ("delete", {"event": 1})]:
        assert "a guess is final" in ana.attempt(do, **fields)["error"]
    assert 'data-open="guess' not in ana.state["html"]
    assert "Draws" not in ana.get("panel/advice")["html"]
    assert "is out" in ana.attempt("guess", player="Ana", tiles=RACKS["Ana"])["error"]
    assert parse_game(ana.get("download")["file"]).player("Ana").tiles is None
    ben.do("guess", player="Ben", tiles=RACKS["Ben"])
    assert "The game is over" in chloe.attempt("draw", player="Chloé", tile=30)["error"]
    assert list(parse_game(ana.get("download")["file"]).player("Ana").tiles) == RACKS["Ana"]


def test_the_same_entry_twice_is_one_entry(table):
    ana, ben, chloe = table.start()
    seen = ana.state
    for device in (ana, ana, ben):
        device.do("draw", seen=seen, player="Ana", tile=30)
    chloe.do("draw", player="Ben", tile=30)
    assert "moved on" in chloe.attempt("draw", seen=seen, player="Ana", tile=31)["error"]
    ana.do("clue", player="Ana", tile=30)
    assert table.events == 2
    seen = ana.state
    for device in (ana, ben):
        device.do("undo", seen=seen)
    assert table.events == 1


def test_a_seat_is_taken_once_and_the_whole_table_approves(table):
    ana, ben, chloe = table.start()
    second_browser = table.join()
    assert "is taken" in second_browser.attempt("claim", seat="Chloé")["error"]
    assert "only the host" in ben.attempt("free", seat="Chloé")["error"]
    ana.do("free", seat="Chloé")
    assert all("The host freed Chloé's seat" in device.text for device in (ben, chloe))
    assert "take a seat" in chloe.get("download")["error"]
    second_browser.do("claim", seat="Chloé")
    ana.do("decide", claim=3, approves=True)
    assert second_browser.state["screen"] == "lobby"
    assert all(second_browser.get(f"panel/{name}") == {} for name in PANELS[3:])
    ben.do("decide", claim=3, approves=False)
    assert "Ben refused" in second_browser.text
    ana.do("free", seat="Ben")
    assert "another seat" in chloe.attempt("claim", seat="Ben")["error"]
    assert "another seat" in ana.attempt("claim", seat="Ben")["error"]


def test_a_player_with_no_phone_takes_part(table):
    ana, ben, _ = table.start()
    ana.do("free", seat="Chloé")
    ben.do("draw", player="Chloé", tile=30)
    ana.do("clue", player="Chloé", tile=30)
    assert "Chloé's clue: 30 stands between pink and red" in ben.text
    ben.do("guess", player="Chloé", tiles=RACKS["Chloé"])
    assert "Ben entered Chloé's guess" in ana.text
    assert "Chloé has won" in ana.text


def test_a_rematch_starts_clean_with_the_same_seats(table):
    ana, ben, _ = table.start()
    ana.do("draw", player="Ana", tile=30)
    assert "only the host" in ben.attempt("rematch")["error"]
    seen = ana.state
    ana.do("rematch")
    assert "moved on" in ana.attempt("rematch", seen=seen)["error"]
    assert "Ben's set-up" in ben.text
    assert len(load_game(table.path).events) == 1
    assert not any(player.tiles for player in load_game(table.room.keeper.store.path).players)


def test_opening_a_file(table):
    host = table.join(host=True)
    assert "line 1" in host.post("open", content=b"{oops")["error"]
    assert host.post("open", content=(CASES / "slip.json").read_bytes()) == {}
    assert "can't all hold" in host.text
    host.do("mend", repair=1)
    assert "Got five! 30 31 39 42 58" in host.text
    assert "only the host" in table.join().post("open", content=b"{}")["error"]
    host.post("open", content=(EXAMPLES / "custom-deck.json").read_bytes())
    host.do("claim", seat="Ana")
    assert "5 hands left" in host.text
    for name in PANELS:
        host.get(f"panel/{name}")
    assert {status for status, _, _ in host.heard} == {200}


def test_a_finished_game_with_a_slip_in_it_still_shows(table):
    game = case("slip")
    ben = game["players"][1]
    game["events"].append({"type": "guess", "player": ben["name"], "tiles": ben["tiles"]})
    host = table.join(host=True)
    host.post("open", json=game)
    assert "Ben has won" in host.text
    assert "No hand fits" in host.text


def test_names_stay_text(table):
    name = "<img src=x onerror='a\"'>{{7*7}}"
    ana, other = table.start({"Ana": RACKS["Ana"], name: RACKS["Ben"]})
    other.do("draw", player=name, tile=30)
    other.do("undo")
    for html in [ana.state["html"], *(ana.get(f"panel/{p}").get("html", "") for p in PANELS)]:
        assert "<img" not in html
    assert name in words_of(ana.state["html"])


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "state"), ("GET", "download"), ("GET", "panel/log"), ("POST", "do"), ("POST", "open")],
)
def test_nothing_without_a_token(table, method, path):
    table.start()
    for token in ("", "wrong", table.room.seating.invite_key):
        headers = {"Authorization": f"Bearer {token}"}
        assert table.client.request(method, f"/internal/{path}", headers=headers).status_code == 401
    assert table.client.post("/internal/join", json={"key": "é"}).status_code == 401
    assert "Ana" not in table.client.get("/").text


def test_tokens_are_beside_the_game_and_private(table):
    ana, *_ = table.start()
    (seats,) = table.path.parent.glob(".*.seats")
    assert ana.token in seats.read_text(encoding="utf-8")
    assert ana.token not in table.path.read_text(encoding="utf-8")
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
    key = {"key": table.room.seating.invite_key}
    assert table.client.post("/internal/join", json=key, headers=headers).status_code == status


def test_large_and_malformed_bodies(table):
    host = table.join(host=True)
    host.post("open", content=b" " * 2_200_000)
    host.post("open", content=iter([b" " * 1_100_000] * 2))
    host.post("do", content=b" " * 10_000)
    for body in (b"{", b"[" * 5_000, b'{"action": {"do": "x"}}', b"\xff"):
        host.post("do", content=body)
    assert [status for status, _, _ in host.heard] == [413] * 3 + [400] * 4


def test_a_flood_slows_nobody_else(table, monkeypatch):
    ana, ben, _ = table.start()
    monkeypatch.setattr(guards, "BURST", 5)
    monkeypatch.setattr(guards, "PER_SECOND", 0)
    assert ["error" in ben.state for _ in range(7)] == [False] * 5 + [True] * 2
    ana.do("draw", player="Ana", tile=30)


def test_a_slow_analysis_stalls_nobody_else(table, monkeypatch):
    ana, ben, chloe = table.start()
    started, released = threading.Event(), threading.Event()

    def slow(view):
        started.set()
        released.wait(30)
        raise KeyError(33)

    monkeypatch.setattr(panels, "advise", slow)
    with ThreadPoolExecutor() as threads:
        advice = threads.submit(ana.get, "panel/advice")
        news = threads.submit(chloe.get, f"state?since={chloe.state['version']}")
        started.wait(30)
        ben.do("draw", player="Ana", tile=30)
        assert "Ana draws 30" in words_of(news.result()["html"])
        assert not advice.done()
        released.set()
        assert advice.result() == {"error": "That failed. The game goes on."}
    (told,) = table.told
    assert "KeyError, " in told
    assert "33" not in told.partition(".py")[0]


def test_a_game_that_cannot_be_saved_goes_on_and_moves(table):
    ana, ben, _ = table.start()
    table.path.write_text("someone else's")
    ben.do("draw", player="Ana", tile=30)
    assert "NOT SAVED" in ben.text
    assert "not saved yet" in ana.attempt("rematch")["error"]
    ana.do("save")
    assert "NOT SAVED" not in ben.text
    assert (table.path.read_text(), table.events) == ("someone else's", 1)


@pytest.mark.parametrize("arguments", [[], ["game.json"]])
def test_the_same_command_carries_on_after_a_kill(tmp_path, arguments):
    server = Server(tmp_path, *arguments)
    try:
        with client_for(server) as client:
            devices = {name: Device(client, server.host_key) for name in ("Ana", "Ben")}
            seat_all(devices)
            devices["Ana"].do("rematch")
            deal(devices, RACKS)
            devices["Ben"].do("draw", player="Ana", tile=30)
            before, link = devices["Ben"].state, server.link
            server.kill()
            server.start()
            assert (devices["Ben"].state["html"], server.link) == (before["html"], link)
            with ThreadPoolExecutor() as threads:
                since = devices["Ben"].state["version"]
                waiting = threads.submit(devices["Ben"].get, f"state?since={since}")
                time.sleep(0.5)
                server.process.send_signal(signal.SIGINT)
                assert waiting.result() == {"version": since}
            assert (server.process.wait(30), server.process.stdout.read()) == (0, "")
    finally:
        server.kill()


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

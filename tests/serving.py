"""The page behind a real server, in this process or with none, and devices that use it."""

import json
import os
import re
import subprocess
from html import unescape

import httpx2
import pytest
from starlette.testclient import TestClient

from gotfive_solver import load_game
from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver._page.requests import Request
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._server.app import Site
from gotfive_solver._server.host import ServerHost
from gotfive_solver._text.message import ENGLISH
from tests.files import PROGRAM
from tests.signals import OWN_CONSOLE
from tests.stores import Memory

RACKS = {"Ana": [1, 7, 33, 44, 55], "Ben": [4, 16, 28, 42, 50], "Chloé": [3, 10, 22, 39, 56]}
CENTRE = [6, 12, 18, 24, 35]
COLOURS = ["green", "pink", "blue", "red", "orange"]
PANELS = [
    *("menu", "home", "open", "seats", "move", "rules", "legend", "alerts"),
    *(f"new?mode={mode}" for mode in ("solo", "shared", "practice", "puzzle")),
    *(f"technique?name={name}" for name in ("counting", "supposing")),
    *("options", "setup", "players", "centre", "colours", "log", "racks", "pool", "mend"),
    *("advice", "guess", "steps", "hint?level=3", "sheet?which=wrong", "review", "real"),
    *(f"rack?seat={seat}" for seat in range(3)),
    *(f"tile?tile={tile}" for tile in (1, 6, 7, 8, 16, 33, 38)),
    *(f"event?number={number}" for number in range(4)),
    *(f"pad?purpose={purpose}" for purpose in ("draw", "seen", "clue", "retile&old=6")),
    *("pad?purpose=retype&number=2", "pad?purpose=draw&before=2", "key?tile=30", "retry?index=0"),
    *("clue?tile=6", "clue?tile=6&seat=1", "clue?tile=30&number=2", "guess?seat=2"),
    *("turn", "swap", "download", "house", "first_check"),
]


class Server:
    """In a process of its own."""

    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.port = folder, arguments, 0
        self.start()

    def start(self):
        command = [*PROGRAM, "serve", *self.arguments, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            creationflags=OWN_CONSOLE,
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        if "WINEPREFIX" in os.environ and f"port {self.port} is in use" in self.printed:
            # After about one kill in 30, Wine holds the dead program's socket until it stops.
            pytest.skip("Wine did not free the killed server's port")
        assert "http://" in self.printed, self.printed
        self.link = re.findall(r"http://127\.0\.0\.1:\S+", self.printed)[-1]
        self.address, self.host_key = self.link.split("/#")
        self.port = int(self.address.rsplit(":")[-1])

    def client(self):
        return httpx2.Client(base_url=self.address, trust_env=False, timeout=60)

    def kill(self):
        self.process.kill()
        self.printed += self.process.communicate()[0]


class Served:
    """A site in this process."""

    def __init__(self, path):
        self.path, self.told = path, []
        self.page = ServerHost(FileStore(path), BOXED, ["http://table.test"], self.told.append).page
        self.site = Site(self.page, ENGLISH, {"localhost"})
        self.client = TestClient(self.site.app, base_url="http://localhost")

    def join(self, *, host=False):
        seating = self.page.seating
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
        return len(load_game(self.page.store.name).events)


class Player:
    """Sends what the page's buttons send."""

    others = ()

    @property
    def state(self):
        return self.get("state")

    @property
    def text(self):
        return words_of(self.state["html"])

    def panel(self, target):
        return words_of(self.get(f"panel/{target}").get("html", ""))

    def attempt(self, do, seen=None, sure=False, **fields):
        """With `sure`, it agrees to a question that has only a yes, and so does a witness."""
        seen = seen or self.state
        stamp = {"game": seen["game"], "revision": seen["revision"]}
        reply = self.post("do", json.dumps({"action": {"do": do, **fields}, **stamp}).encode())
        if sure and (yes := only_reply(reply)):
            reply = self.attempt(seen=seen, **yes)
        return self.witnessed(reply) if sure else reply

    def do(self, do, **fields):
        """It says yes, where a seat may be another's, and has its tiles witnessed."""
        reply = self.witnessed(self.attempt(do, **fields))
        if "Are your own colours" in reply.get("html", ""):
            reply = self.press(reply, "Yes")
        assert "state" in reply, reply
        return reply

    def witnessed(self, reply):
        """If the reply says that an entry waits, another player agrees to it."""
        state = reply.get("state", {})
        if not (held := [sent for sent in actions_in(state) if sent["do"] == "witness"]):
            return reply
        for other in self.others:
            if "Tap it too" in (text := other.text):
                other.do("draw", tile=held[0]["tiles"][0])
            elif "Check what" in text:
                other.do(**held[0] | {"agrees": True})
            if "witness" not in self.state["html"]:
                break
        return {**reply, "state": self.state}

    def clue(self, player, tile, kind="interval", **fields):
        return self.do("enter", event={"type": kind, "player": player, "tile": tile, **fields})

    def guess(self, player, tiles, **fields):
        event = {"type": "guess", "player": player, "tiles": tiles}
        reply = self.attempt("enter", event=event, **fields)
        if "Guess it anyway" in (html := reply.get("html", "")):
            return self.press(reply, "Guess it anyway")
        return self.press(reply, "Yes") if "Is your guess" in html else reply

    def open(self, target, seen=None):
        """As the script does, it says what was on show, and keeps the address for news."""
        path = f"{target}{'&' if '?' in target else '?'}at={(seen or self.state)['revision']}"
        return {"path": path, **self.get(f"panel/{path}")}

    def refresh(self, panel):
        return {"path": panel["path"], **self.get(f"panel/{panel['path']}")}

    def press(self, shown, words):
        """The first button of a screen or a panel that has these words."""
        for tag, label in re.findall(r"<button([^>]*)>(.*?)</button>", shown["html"], re.S):
            spoken = re.search('aria-label="([^"]*)"', tag)
            if words in words_of(spoken[1] if spoken else label):
                if action := re.search("data-do='([^']*)'", tag):
                    return self.attempt(seen=shown, **json.loads(action[1]))
                return self.open(unescape(re.search('data-open="([^"]*)"', tag)[1]), shown)
        raise AssertionError(f"no button {words!r} in: {words_of(shown['html'])}")


class Device(Player):
    """Over HTTP. `heard` keeps every byte of every answer."""

    def __init__(self, client, key):
        self.client, self.heard = client, []
        self.token = client.post("/internal/join", json={"key": key}).json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def _hear(self, response):
        if response.json().get("later"):
            return None
        self.heard.append((response.status_code, response.headers.raw, response.content))
        return response.json()

    def get(self, path):
        while True:
            reply = self._hear(self.client.get(f"/internal/{path}", headers=self.headers))
            if reply is not None:
                return reply

    def post(self, path, body):
        return self._hear(self.client.post(f"/internal/{path}", headers=self.headers, content=body))


class _OneDevice(Host):
    def new_store(self):
        return Memory()

    def tell(self, line):
        raise  # The fault that the page is about to hide.


class Alone(Player):
    """The page with no server, as a phone runs it."""

    def __init__(self, game=None, mode=None, language=ENGLISH):
        self.page, self.language = Page(_OneDevice()), language
        if game is not None:
            self.page.begin(game, mode)

    def get(self, path):
        return self.post(path, b"")

    def post(self, path, body):
        return self.page.handle(Request(path, body, self.language)).data


class _Seats(_OneDevice):
    has_seats = True


class Seated(Alone):
    """One of several phones on a page with no server. `heard` keeps every reply."""

    def __init__(self, page):
        self.page, self.heard = page, []
        self.token = page.seating.join(page.seating.invite_key, None)

    def post(self, path, body):
        self.heard.append(self.page.handle(Request(path, body, token=self.token)).data)
        return self.heard[-1]


def phones_for(names, deck=BOXED, rules=BOXED_RULES, **choices):
    """Seated at a new shared table, by name."""
    page = Page(_Seats(), deck, rules)
    phones = {name: Seated(page) for name in names}
    seat_all(phones, **choices)
    return phones


def any_move(player):
    """In practice. Each clue is about the dots of the player's lowest tile."""
    table = player.page.table
    if table.phase == "ask":
        player.clue(table.game.me, table.game.pool[0], "points", slot=1)
    elif table.phase == "draw":
        player.do("colour", colour=table.state.drawable[0])
    else:
        player.do("play on")


def actions_in(shown):
    """What each button of a screen or a panel sends."""
    return [json.loads(sent) for sent in re.findall("data-do='([^']*)'", shown.get("html", ""))]


def only_reply(reply):
    """The action of a prompt's one button, if that is what the page sent."""
    actions = actions_in(reply) if reply.get("isPrompt") else []
    return actions[0] if len(actions) == 1 else None


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


_JARGON = re.compile(
    r"\b(gaps?|slots?|events?|entry|entries|bits?|seed|centre)\b"
    r"|\b(espace|case|événements?|(?<!mal )saisies?|graine)\b"
    r"|(?-i:Refus(ed|é)|\b(Player|Joueur)\b|\"(You|Vous)\")",
    re.I,
)


def assert_plain(html, *said):
    """All that can be read or heard is in a player's words."""
    words = " ".join(
        [words_of(html), *re.findall('aria-label="([^"]*)"', html), *filter(None, said)]
    )
    found = [words[max(m.start() - 40, 0) : m.end() + 40] for m in _JARGON.finditer(words)]
    assert not found, found


def seat_all(devices, **choices):
    """The first is the host. Those already seated approve each of the others."""
    (_, host), *_ = devices.items()
    host.do("new", mode="shared", names=list(devices), **choices)
    for place, (name, device) in enumerate(devices.items()):
        device.others = [other for other in devices.values() if other is not device]
        device.do("claim", seat=name)
        for seated in list(devices.values())[:place]:
            seated.press(seated.state, "Approve")


def read_racks(devices, racks):
    """Each is read by one opponent, and its owner checks its colours."""
    for name in devices:
        reader, *others = (device for other, device in devices.items() if other != name)
        for do in ("rack",) if others else ("rack", "repeat"):
            reader.do(do, player=name, tiles=racks[name])
    for device in devices.values():
        device.press(device.state, "Yes, the same order")


def deal(devices, racks, centre=CENTRE):
    read_racks(devices, racks)
    for name in devices:
        first, *others = (device for other, device in devices.items() if other != name)
        for second in others[:1]:
            second.do("confirm", player=name, tiles=racks[name])
    if centre:
        first.do("centre", tiles=centre)
    first.do("start")

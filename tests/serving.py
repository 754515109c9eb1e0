"""A real server in its own process, and a device that talks to it as the page does."""

import re
import subprocess
from html import unescape

import httpx2

from tests.files import PROGRAM

RACKS = {"Ana": [1, 7, 33, 44, 55], "Ben": [4, 16, 28, 42, 50], "Chloé": [3, 10, 22, 39, 56]}
CENTRE = [6, 12, 18, 24, 35]


class Server:
    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.port = folder, arguments, 0
        self.start()

    def start(self):
        command = [*PROGRAM, "serve", *self.arguments, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        self.link = re.findall(r"http://127\.0\.0\.1:\S+", self.printed)[-1]
        self.address, self.host_key = self.link.split("/#")
        self.port = int(self.address.rsplit(":")[-1])

    def kill(self):
        self.process.kill()
        self.printed += self.process.communicate()[0]


class Device:
    """`heard` keeps every byte of every answer."""

    def __init__(self, client, key):
        self.client, self.heard, self.headers = client, [], {}
        self.token = client.post("/internal/join", json={"key": key}).json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def _hear(self, response):
        self.heard.append((response.status_code, response.headers.raw, response.content))
        return response.json()

    def get(self, path):
        return self._hear(self.client.get(f"/internal/{path}", headers=self.headers))

    def post(self, path, **body):
        return self._hear(self.client.post(f"/internal/{path}", headers=self.headers, **body))

    @property
    def state(self):
        return self.get("state")

    @property
    def text(self):
        return words_of(self.state["html"])

    def attempt(self, do, seen=None, repair=None, **fields):
        seen = seen or self.state
        stamp = {"game": seen["game"], "revision": seen["revision"], "repair": repair}
        return self.post("do", json={"action": {"do": do, **fields}, **stamp})

    def do(self, do, **fields):
        reply = self.attempt(do, **fields)
        assert not reply, reply


def words_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def client_for(server):
    return httpx2.Client(base_url=server.address, trust_env=False, timeout=60)


def seat_all(devices):
    """The first is the host. Those already seated approve each of the others."""
    (_, host), *guests = devices.items()
    host.do("new", whole_table=True, names=list(devices))
    for claim, (name, device) in enumerate(guests, 1):
        device.do("claim", seat=name)
        for seated in list(devices.values())[:claim]:
            seated.do("decide", claim=claim, approves=True)


def deal(devices, racks):
    for name in devices:
        first, *others = (device for other, device in devices.items() if other != name)
        first.do("rack", player=name, tiles=racks[name])
        second, do = (others[0], "confirm") if others else (first, "repeat")
        second.do(do, player=name, tiles=racks[name])
    first.do("centre", tiles=CENTRE)
    first.do("start")

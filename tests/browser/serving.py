"""A server in a thread of the test's own process, so that its keys and its game can be read."""

import threading

from gotfive_solver._disk.file_store import FileStore
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._server import network
from gotfive_solver._server.app import Site
from gotfive_solver._server.host import ServerHost
from gotfive_solver._text.message import ENGLISH


class LiveServer:
    def __init__(self, path):
        self.path, self.port, self.told = path, 0, []
        self.start()

    def start(self):
        listener = network.listen(network.LOOPBACK, self.port)
        self.address, self.port = network.local_address(listener), listener.getsockname()[1]
        self.page = ServerHost(FileStore(self.path), BOXED, [self.address], self.told.append).page
        self._site = Site(self.page, ENGLISH, {"localhost"})
        self._server = network.server_for(self._site.app, self._site.stop_waiting)
        self._thread = threading.Thread(target=network.run, args=(self._server, listener))
        self._thread.start()
        self.link = f"{self.address}/#{self.page.seating.host_key}"
        self.invitation = f"{self.address}/#{self.page.seating.invite_key}"

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.page.close()

    @property
    def tiles(self):
        """The tile of each event."""
        return [event.tile for event in self.page.game.events]

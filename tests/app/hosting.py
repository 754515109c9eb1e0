"""The site on a host of its own, under a sub-path, which a test can change or take away."""

from threading import Thread

from tools.site.serving import SiteServer


class Hosting(SiteServer):
    def __init__(self, folder, prefix="/games/got-five/"):
        super().__init__(folder, prefix=prefix)
        self.asked = []
        self.withheld = None
        """Files with this in their path are not found."""
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def find(self, path):
        self.asked.append(path)
        return None if self.withheld and self.withheld in path else super().find(path)

    def stop(self):
        self.shutdown()
        self.server_close()

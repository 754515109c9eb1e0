"""A static server on loopback that compresses, as hosts of static sites do."""

from __future__ import annotations

import gzip
import mimetypes
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tools.site.manual import MANUAL

_TYPES = {
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_COMPRESSED_ALREADY = (".pack", ".png", ".zip")


class SiteServer(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int = 0, prefix: str = "/") -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder, self.prefix = folder, prefix

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.prefix}"

    def find(self, path: str) -> Path | None:
        """Looked up among the site's files, so that no path leads out of it."""
        files = (file for file in self.folder.rglob("*") if file.is_file())
        paths = {self.prefix + file.relative_to(self.folder).as_posix(): file for file in files}
        return paths.get(path + "index.html" if path.endswith("/") else path)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        if not (file := self.server.find(unquote(urlsplit(self.path).path))):
            return self.send_error(HTTPStatus.NOT_FOUND)
        body = file.read_bytes()
        kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind or "application/octet-stream")
        # The app's folders are named after their contents, so their files never change.
        folders = file.relative_to(self.server.folder).parts[:-1]
        is_fixed = bool(folders) and folders[0] != MANUAL
        self.send_header("Cache-Control", "max-age=600" if is_fixed else "no-cache")
        accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
        if accepts_gzip and file.suffix not in _COMPRESSED_ALREADY:
            body = compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        try:
            self.wfile.write(body)
        except ConnectionError:
            self.close_connection = True

    def log_message(self, format: str, *args: object) -> None:
        pass


@lru_cache(maxsize=64)
def compressed(body: bytes) -> bytes:
    return gzip.compress(body, 6)

from __future__ import annotations

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from tools.site.build import build
from tools.site.downloads import BuildFailed
from tools.site.serving import SiteServer


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.site", description="Builds the phone app and the manual."
    )
    parser.add_argument("--out", type=Path, default=Path("site"), metavar="FOLDER")
    parser.add_argument("--serve", action="store_true", help="then serve it on this computer")
    # The browser keeps games by address, so the port is the same each time.
    parser.add_argument("--port", type=int, default=8055, help="default: %(default)s")
    options = parser.parse_args()
    try:
        build(options.out, with_manual=True)
    except (BuildFailed, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    print(f"The site is in {options.out}")
    if options.serve:
        serve(options.out, options.port)


def serve(folder: Path, port: int) -> None:
    try:
        server = SiteServer(folder, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Can't listen on port {port} ({error}); choose another with --port")
    print(f"Open {server.address} (Ctrl-C stops the server)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()

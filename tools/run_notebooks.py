"""Runs every notebook, and with `--save` keeps the outputs: `python -m tools.run_notebooks`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def main() -> None:
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
        resources = {"metadata": {"path": NOTEBOOKS}}
        NotebookClient(
            notebook, timeout=900, record_timing=False, coalesce_streams=True, resources=resources
        ).execute()
        if "--save" in sys.argv:
            nbformat.write(notebook, path)  # type: ignore[no-untyped-call]
        print(f"{path.name} runs")


if __name__ == "__main__":
    main()

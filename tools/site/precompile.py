"""Runs in Pyodide, at build time: does ahead whatever a phone would do at each start.

It replaces by bytecode every module that the package can import, compiles the templates, and
prints the names of the modules that can be imported without the heavy libraries.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

LIBRARY = Path("/library")
PACKAGE = LIBRARY / "site-packages" / "gotfive_solver"
LOADED_LATER = ("numpy", "segno", "ftfy")
# Other hosts' libraries: the modules that need them are never imported on a phone.
ABSENT = ("ortools", "joblib", "psutil", "_multiprocessing", "odfdo", "openpyxl")


def module_name(source: Path) -> str:
    parts = source.relative_to(LIBRARY).with_suffix("").parts
    return ".".join(part for part in parts if part not in ("site-packages", "__init__"))


def import_the_package(*, without: tuple[str, ...]) -> None:
    for source in sorted(PACKAGE.rglob("*.py")):
        try:
            import_module(module_name(source))
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in without:
                raise


def replace_by_bytecode(source: Path) -> None:
    is_library = "site-packages" not in source.parts or "jinja2" in source.parts
    name = source.relative_to(LIBRARY).as_posix()
    code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=2 * is_library)
    source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    source.unlink()


def main() -> None:
    sys.modules.update(dict.fromkeys(LOADED_LATER))  # type: ignore[arg-type]
    import_the_package(without=ABSENT + LOADED_LATER)
    # Fails if the first screen has come to need one of the libraries that are loaded later.
    import_module("gotfive_solver._browser.app")
    import_module("gotfive_solver._browser.precompiled").write_precompiled()
    for name in LOADED_LATER:
        del sys.modules[name]
    print(json.dumps(sorted(sys.modules)))

    import_the_package(without=ABSENT)
    for name in (*LOADED_LATER, "numpy.random"):
        import_module(name)
    for source in sorted(LIBRARY.rglob("*.py")):
        if module_name(source) in sys.modules or PACKAGE in source.parents:
            replace_by_bytecode(source)


if __name__ == "__main__":
    main()

"""Updates the translations' .po files from the source: `python -m tools.catalogues [NEW_CODE]`."""

from __future__ import annotations

import sys
from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir
from babel.messages.plurals import get_plural

from gotfive_solver._text.pronouns import LOCALES

PACKAGE = LOCALES.parent.parent


def messages() -> dict[str, str | None]:
    """Each English message of the code and the templates, with its plural if it has one."""
    found = extract_from_dir(
        PACKAGE,
        method_map=[("**.py", "python"), ("**.html", "jinja2")],
        options_map={"**.html": {"silent": "false"}},
        keywords={"tr": (1,), "tr_n": (1, 2)},
        directory_filter=lambda _: True,
    )
    forms = ((text, None) if isinstance(text, str) else text for _, _, text, _, _ in found)
    return {singular: plural for singular, plural, *_ in forms}


def update(path: Path) -> None:
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    catalogue = polib.POFile(wrapwidth=100)
    catalogue.metadata = old.metadata or {
        "Language": path.stem,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(path.stem).plural_forms,
    }
    plural_forms = int(catalogue.metadata["Plural-Forms"].split(";")[0].split("=")[1])
    for singular, plural in messages().items():
        entry = polib.POEntry(msgid=singular, msgid_plural=plural or "")
        if plural:
            entry.msgstr_plural = dict.fromkeys(range(plural_forms), "")
        catalogue.append(old.find(singular) or entry)
    catalogue.save(str(path))
    print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in sys.argv[1:])}):
        update(path)

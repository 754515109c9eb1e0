"""Compiling the templates and translations when the app is built, so that it starts faster."""

from __future__ import annotations

import json
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache

from gotfive_solver._browser.host import AppHost
from gotfive_solver._page.screens import environment
from gotfive_solver._text.languages import read_catalogue
from gotfive_solver._text.message import ENGLISH, Language
from gotfive_solver._text.pronouns import LOCALES

_FOLDER = Path(__file__).with_name("compiled_templates")


def use_precompiled(language: Language) -> Environment:
    """Makes a language's templates use the compiled code, which all languages share."""
    templates = environment(AppHost.package, language)
    if _FOLDER.exists():
        templates.bytecode_cache = FileSystemBytecodeCache(str(_FOLDER))
    return templates


def write_precompiled() -> None:
    _FOLDER.mkdir()
    templates = use_precompiled(ENGLISH)
    for name in templates.list_templates():
        templates.get_template(name)
    for catalogue in list(LOCALES.glob("*.po")):
        catalogue.with_suffix(".json").write_text(json.dumps(read_catalogue(catalogue.stem)))
        catalogue.write_text("")  # Its name is what makes the language known.

"""A result as a notebook shows it."""

from __future__ import annotations

from gotfive_solver._analysis.possible import Possibilities
from gotfive_solver._present.layout import sheet_of
from gotfive_solver._present.rendering import templates
from gotfive_solver._text.message import ENGLISH


def sheet_html(result: Possibilities) -> str:
    template = templates(ENGLISH).get_template("notebook.html")
    return template.render(result=result, deck=result._view.deck, sheet=sheet_of(result))

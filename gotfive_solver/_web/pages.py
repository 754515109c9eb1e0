"""The page's screens, each made from one device's sight."""

from __future__ import annotations

from functools import cache
from typing import Any

import segno
from jinja2 import Environment
from markupsafe import Markup

from gotfive_solver._analysis.diagnosis import SHOWN_REPAIRS, Contradiction, repair_words
from gotfive_solver._present import layout
from gotfive_solver._present.rendering import templates
from gotfive_solver._present.strategy import Section, review_section
from gotfive_solver._record.game import Game
from gotfive_solver._strategy.review import review
from gotfive_solver._table import echo
from gotfive_solver._table.doubts import standing_doubts
from gotfive_solver._text.languages import language_codes, named_language
from gotfive_solver._text.message import Language, tr
from gotfive_solver._web.sight import Sight

_LANGUAGE_NAME = tr("English")


def _review(game: Game, name: str) -> Section:
    try:
        return review_section(review(game, name))
    except Contradiction as contradiction:
        return Section(tr("{name}'s game", name=name), [], "", [contradiction.message])


@cache
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", dark="#000"))


@cache
def _environment(language: Language) -> Environment:
    environment = templates(language, "gotfive_solver._web")
    environment.globals.update(
        layout=layout,
        echo=echo,
        standing_doubts=standing_doubts,
        review_of=_review,
        repair_words=repair_words,
        shown_repairs=SHOWN_REPAIRS,
        qr_code=_qr_code,
        languages={code: named_language(code).say(_LANGUAGE_NAME) for code in language_codes()},
    )
    return environment


def render(template: str, language: Language, **values: object) -> str:
    return _environment(language).get_template(f"{template}.html").render(values)


def fragment(
    template: str, sight: Sight, language: Language, address: str | None, **values: object
) -> dict[str, Any]:
    """HTML, with what its buttons must say they were looking at."""
    view = sight.view
    html = render(
        template,
        language,
        sight=sight,
        view=view,
        deck=view and view.deck,
        board=sight.board,
        invite=address and f"{address}/#{sight.invite_key}",
        **values,
    )
    return {"html": html, "game": sight.game_number, "revision": sight.revision}


def shell(language: Language) -> str:
    return render("shell", language)


def state(sight: Sight, language: Language, address: str | None) -> dict[str, Any]:
    screen = fragment(sight.screen, sight, language, address)
    return {**screen, "version": sight.version, "screen": sight.screen}

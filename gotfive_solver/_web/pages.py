"""The page's screens, each made from one device's sight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import segno
from jinja2 import Environment
from markupsafe import Markup

from gotfive_solver._deduce import layout
from gotfive_solver._deduce.possible import Possibilities, few_hands, possible
from gotfive_solver._explain.diagnosis import SHOWN_REPAIRS, Contradiction, repair_words
from gotfive_solver._html.rendering import templates
from gotfive_solver._record.game import Clue, Game, colour_order
from gotfive_solver._record.turns import Standing, ending
from gotfive_solver._strategy.review import review
from gotfive_solver._strategy.wording import Section, review_section
from gotfive_solver._table import echo
from gotfive_solver._table.doubts import standing_doubts
from gotfive_solver._text.languages import language_codes, named_language
from gotfive_solver._text.message import Language, tr
from gotfive_solver._view import View
from gotfive_solver._web.sight import Sight

_LANGUAGE_NAME = tr("English")


@dataclass(frozen=True)
class Board:
    """What follows from a view, worked out as a template asks for it."""

    view: View

    @cached_property
    def standing(self) -> Standing:
        return Standing.after(self.view)

    @cached_property
    def _deduced(self) -> Possibilities | Contradiction:
        try:
            return possible(self.view, engine="count")
        except Contradiction as contradiction:
            return contradiction

    @property
    def result(self) -> Possibilities | None:
        return self._deduced if isinstance(self._deduced, Possibilities) else None

    @property
    def contradiction(self) -> Contradiction | None:
        return self._deduced if isinstance(self._deduced, Contradiction) else None

    @property
    def known(self) -> list[int | None]:
        if self.result is None:
            return [None] * self.view.deck.rack_size
        return [min(s.possible) if len(s.possible) == 1 else None for s in self.result.slots]

    @cached_property
    def in_sight(self) -> set[int]:
        """The tiles that are known not to be face down."""
        racked = (tile for player in self.view.players for tile in player.tiles or ())
        return {*self.standing.pool, *self.standing.spent, *racked}

    @property
    def ruled_out(self) -> set[int]:
        return {n for n in self.view.deck.numbers if self.result and not self.result.chance(n)}

    @property
    def last_is_clue(self) -> bool:
        return any(isinstance(event, Clue) for event in self.view.events[-1:])

    @property
    def ending(self) -> str | None:
        return ending(self.standing, self.view.me)

    def colours_of(self, name: str) -> tuple[str, ...] | None:
        return colour_order(self.view, self.view.player(name))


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
        few_hands=few_hands,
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
        board=view and Board(view),
        invite=address and f"{address}/#{sight.invite_key}",
        **values,
    )
    return {"html": html, "game": sight.game_number, "revision": sight.revision}


def shell(language: Language) -> str:
    return render("shell", language)


def state(sight: Sight, language: Language, address: str | None) -> dict[str, Any]:
    screen = fragment(sight.screen, sight, language, address)
    return {**screen, "version": sight.version, "screen": sight.screen}

"""Rendering the page's screens and panels as HTML, from Jinja templates and a `DeviceView`."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from gotfive_solver._analysis.diagnosis import repair_words
from gotfive_solver._editing.prompts import Prompt
from gotfive_solver._game.view import redacted
from gotfive_solver._page.actions import Action
from gotfive_solver._page.alerts import alerts, waiting_alert
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.host import Host
from gotfive_solver._page.house_rules import RULE_LABELS
from gotfive_solver._page.opposition import is_time_to_gamble
from gotfive_solver._page.setup_tasks import setup_task
from gotfive_solver._page.shared_taps import NO_SWAP
from gotfive_solver._page.turn_bar import asker, turn_bar
from gotfive_solver._present import layout, puzzles
from gotfive_solver._present.rendering import templates
from gotfive_solver._present.technique_lessons import techniques_for
from gotfive_solver._rules.deck import BOXED
from gotfive_solver._rules.rule_words import centre_rule, describe_rules, how_to_play
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._table import echo
from gotfive_solver._table.echo import HELP_NAMES
from gotfive_solver._table.practice import STRENGTHS
from gotfive_solver._table.shared import SPOILT
from gotfive_solver._text.languages import language_codes, named_language, plain
from gotfive_solver._text.message import Language, tr

_LANGUAGE_NAME = tr("English")


@lru_cache(maxsize=16)
def qr_code(link: str) -> Markup:
    import segno

    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", dark="#000"))


@cache
def environment(package: str, language: Language) -> Environment:
    """The Jinja environment, which looks for a template in the host's package, then the page's."""
    made = templates(plain(language), package, Host.package)
    made.globals.update(
        boxed=BOXED,
        boxed_rules=BOXED_RULES,
        describe_rules=describe_rules,
        centre_rule=centre_rule,
        how_to_play=how_to_play,
        spoilt=SPOILT,
        no_swap=NO_SWAP,
        layout=layout,
        puzzles=puzzles,
        echo=echo,
        alerts=alerts,
        turn_bar=turn_bar,
        asker=asker,
        is_time_to_gamble=is_time_to_gamble,
        rule_labels=RULE_LABELS,
        techniques_for=techniques_for,
        setup_task=setup_task,
        waiting_alert=waiting_alert,
        help_names=HELP_NAMES,
        strengths=STRENGTHS,
        repair_words=repair_words,
        redacted=redacted,
        qr_code=qr_code,
        language_names=_language_names,
    )
    # Most numbers look as they did before the tap, and drawing them is half of a screen's time.
    draw_key = vars(made.get_template("sheet_key.html").module)["key"]
    made.globals["sheet_key"] = lru_cache(maxsize=4096)(draw_key)
    return made


def _language_names() -> dict[str, str]:
    return {code: named_language(code).say(_LANGUAGE_NAME) for code in language_codes()}


def shell(host: Host, language: Language) -> str:
    return environment(host.package, language).get_template("shell.html").render(host=host)


def fragment(
    template: str, host: Host, seen: DeviceView, language: Language, /, **values: object
) -> dict[str, Any]:
    """Renders a template. The HTML comes with the game and revision that its taps send back."""
    deck, page = seen.view and seen.view.deck, environment(host.package, language)
    common = {"host": host, "seen": seen, "view": seen.view, "deck": deck, "board": seen.board}
    html = page.get_template(f"{template}.html").render(common | values)
    return {"html": html, "game": seen.game_number, "revision": seen.revision}


def state(host: Host, seen: DeviceView, language: Language) -> dict[str, Any]:
    name = f"puzzle/{seen.screen}" if seen.puzzle else "lesson" if seen.lesson else seen.screen
    screen = fragment(name, host, seen, language)
    return {**screen, "version": seen.version, "screen": seen.screen}


def question(
    host: Host, seen: DeviceView, language: Language, prompt: Prompt, action: Action
) -> dict[str, Any]:
    """Renders a prompt. Each of its buttons repeats the action, with one more reply added."""

    def replying(key: object) -> dict[str, Any]:
        return {**action.values, "replies": [*action.reply_keys, str(key)]}

    panel = fragment("panels/prompt", host, seen, language, prompt=prompt, replying=replying)
    return {**panel, "game": action.game, "revision": action.revision, "isPrompt": True}

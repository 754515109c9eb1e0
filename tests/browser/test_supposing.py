"""A fiendish puzzle on a phone: the lessons, the dots, and a supposition that is taken back."""

import pytest
from playwright.sync_api import expect

from gotfive_solver import dump_game, generate, hint
from gotfive_solver._text.languages import named_language
from tests.browser.looks import faults

PUZZLE = generate(4103, "fiendish")


def _opened(serve, phone, **options):
    ana = phone(serve().link, **options)
    ana.open_file(dump_game(PUZZLE).encode())
    return ana


@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_lesson_is_shown_once_and_a_supposition_is_tried(serve, phone, code):
    ana, words = _opened(serve, phone, locale=code), named_language(code).lookup
    for title in ("Counting", "Supposing"):
        ana.sees(words(title), "#panel-title")
        assert faults(ana, f"lesson-{title}-{code}") == []
        ana.choose("OK")
    ana.page.reload()
    one, other, third = (int(k.get_attribute("data-tile")) for k in _open_keys(ana)[::13][:3])
    expect(ana.key(one)).to_have_text(f"{one}{'•' * PUZZLE.deck.points[one]}")
    ana.touch(ana.key(third))
    expect(ana.panel).to_be_hidden()
    assert faults(ana, f"fiendish-{code}") == []

    ana.option(words("Suppose"), "#screen")
    ana.touch(ana.key(one))
    ana.touch(ana.key(one))
    expect(ana.key(one)).to_contain_class("possible")
    for ending, crossed in (("Take back", [third]), ("Dead end", [one, third])):
        ana.option(words("Suppose"), "#screen")
        ana.touch(ana.key(one))
        ana.touch(ana.key(other))
        assert PUZZLE.deck.colour[one] != PUZZLE.deck.colour[other]
        expect(ana.key(one)).to_contain_class("certain supposed")
        expect(ana.key(other)).to_contain_class("ruled-out supposed")
        assert faults(ana, f"supposing-{code}") == []
        ana.tap(words("Guess"))
        expect(ana.panel.locator(".picker .ruled-out")).to_have_text([str(third)])
        ana.close()
        ana.tap(words(ending))
        expect(ana.screen.locator(".sheet-keys .ruled-out")).to_have_text([*map(str, crossed)])


def _open_keys(ana):
    keys = ana.screen.locator(".sheet-keys .possible")
    expect(keys.first).to_be_visible()
    return keys.all()


def test_a_hint_that_supposes_leads_to_its_lesson(serve, phone):
    crossed = set()
    while "Suppose" not in (found := hint(PUZZLE, crossed=crossed, level=3)).text:
        crossed.update(found.numbers)
    server = serve()
    ana = phone(
        server.link, "for (const t of ['counting', 'supposing']) localStorage['taught ' + t] = 1"
    )
    ana.open_file(dump_game(PUZZLE).encode())
    for number in sorted(crossed - {event.tile for event in PUZZLE.events}):
        ana.touch(ana.key(number))
    ana.tap("Hint")
    ana.choose("Tell me more")
    ana.choose("Show me")
    ana.sees(found.text, "#panel")
    assert faults(ana, "supposing-hint") == []
    ana.choose("How supposing works")
    ana.sees("a dead end", "#panel")

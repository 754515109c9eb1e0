"""A newcomer taps only what the guide points at."""

import pytest
from playwright.sync_api import expect

from gotfive_solver._present.lesson import STEPS
from tests.browser.looks import _OUT_OF_VIEW, faults

_IS_CUT = "guide => guide.scrollHeight > guide.clientHeight + 1"
_MOVING = "document.getAnimations().map((each) => each.animationName)"


@pytest.mark.parametrize(("locale", "won"), [("en", "You have won"), ("fr", "Vous avez gagné")])
def test_from_the_first_screen_to_a_win(serve, phone, locale, won):
    server = serve()
    ana, said = phone(server.link, locale=locale, reduced_motion="reduce"), []
    guide = ana.screen.locator(".guide")
    ana.touch(ana.screen.locator(".choices > *").first)
    for number, step in enumerate(STEPS):
        if number == 8:
            ana.page.reload()
        said.append(guide.inner_text())
        assert (guide.evaluate(_IS_CUT), ana.page.evaluate(_OUT_OF_VIEW)) == (False, []), said[-1]
        assert ana.screen.locator(".just-out").count() == {8: 12, 11: 12, 15: 5}.get(number, 0)
        if locale == "en" and number in (0, 6, 7, 8):
            assert faults(ana, f"guide-{number}") == []
        # One way on, and no other move to make.
        way_on = ana.screen.locator(":is([data-next], .dock button):enabled")
        expect(way_on).to_have_count(1)
        ana.touch(way_on)
        if step.tip:
            ana.touch(ana.panel.locator("[data-do]:enabled"))
    ana.touch(ana.panel.locator(".submit .main"))
    ana.touch(ana.panel.locator(".answers .main"))
    ana.sees(won, "#verdict")
    assert len(set(said)) == len(STEPS)
    ana.touch(ana.screen.locator("footer .main"))
    expect(ana.screen.locator(".piles button:enabled")).to_have_count(5)
    expect(guide).to_have_count(0)


def test_steps_back_show_the_game_as_it_was_and_change_nothing(serve, phone):
    server = serve()
    ana, shown = phone(server.link), []
    ana.touch(ana.screen.locator(".choices > *").first)
    for step in STEPS[:10]:
        shown.append(ana.screen.locator(".guide, .my-rack, .sheet-keys").all_inner_texts())
        ana.touch(ana.screen.locator(":is([data-next], .dock button):enabled"))
        if step.tip:
            ana.touch(ana.panel.locator("[data-do]:enabled"))
    game, due = server.page.game, ana.screen.inner_text()
    for then in reversed(shown):
        ana.tap("Back")
        assert ana.screen.locator(".guide, .my-rack, .sheet-keys").all_inner_texts() == then
        expect(ana.screen.locator(".dock button:enabled")).to_have_count(0)
    expect(ana.button("Back")).to_be_disabled()
    for _ in shown:
        ana.tap("Next")
    assert (server.page.game, ana.screen.inner_text()) == (game, due)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_by_keyboard_with_or_without_motion(serve, phone, motion):
    ana, moved = phone(serve().link, reduced_motion=motion), set()
    ana.screen.locator(".choice").first.focus()
    for _ in range(9):
        ana.page.keyboard.press("Enter")
        ana.settle()
        if ana.panel.is_visible():
            ana.page.keyboard.press("Tab")
        moved.update(ana.page.evaluate(_MOVING))
    ana.sees("47 stands between blue and pink", "#spoken")
    expect(ana.screen.locator("[data-chip].fresh")).to_have_text("47")
    assert bool(moved) == (motion == "no-preference")

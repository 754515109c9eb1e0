"""The page for every eye: by ear, with large text, under forced colours, on paper, on its side."""

import io
import re
import shutil
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from gotfive_solver import dump_game
from gotfive_solver._design.puzzles import seeded_puzzle
from tests.browser.looks import _OUT_OF_VIEW
from tests.files import EXAMPLES

STATE = (EXAMPLES / "state.json").read_text(encoding="utf-8")
_TEXT_SIZES = """() => [...document.querySelectorAll("#screen *, dialog[open] *")]
  .filter((part) => [...part.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
  .filter((part) => part.checkVisibility() && !part.closest(".fan, .recent"))
  .map((part) => [part.textContent, parseFloat(getComputedStyle(part).fontSize)])"""
# Text that is cut by a box which can't be scrolled, and anything that makes the whole page wider.
CUT_OFF = """() => [...document.querySelectorAll("html, #screen, #screen *, dialog[open] *")]
  .filter((box) => box.clientWidth > 1 && !box.closest(".recent, .dots, svg"))
  .filter((box) => {
    const { overflowX, overflowY } = getComputedStyle(box);
    const mayScrollAcross = overflowX !== "hidden" && !box.matches("html, #screen, #panel-body");
    return (box.scrollWidth > box.clientWidth + 1 && !mayScrollAcross)
      || (box.scrollHeight > box.clientHeight + 2 && overflowY === "hidden");
  }).map((box) => box.outerHTML.slice(0, 90))"""


def set_text_size(phone, pixels):
    """As in the browser's own settings."""
    phone.settings = getattr(phone, "settings", None) or phone.page.context.new_cdp_session(
        phone.page
    )
    phone.settings.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})


def puzzle_with_a_cross(serve, phone, **options):
    ana = phone(serve().link, **options)
    ana.open_file(dump_game(seeded_puzzle(3, "hard")).encode())
    ana.touch(ana.key(7))
    return ana


def ink(picture, box):
    """How many pixels of a part of a picture stand out from its commonest shade."""
    counts = picture.convert("L").crop(box).histogram()
    ground = counts.index(max(counts))
    return sum(count for shade, count in enumerate(counts) if abs(shade - ground) > 100)


def ink_beside_the_number(key):
    picture = Image.open(io.BytesIO(key.screenshot(style="button { font-size: 0 !important }")))
    return ink(picture, (4, 4, picture.width - 4, picture.height - 4))


def test_every_number_is_heard_with_its_points(serve, phone):
    ana = phone(serve(STATE).link)
    with_points = re.compile(r"^\d+ \(\w+, \d dots?\)")
    expect(ana.screen.locator(".grid").get_by_role("button", name=with_points)).to_have_count(60)
    ana.tap("Guess")
    expect(ana.panel.get_by_role("radio", name=with_points)).to_have_count(60)
    ana.close()
    ana.tap("Log")
    ana.touch(ana.panel.locator("summary"))
    ana.choose("A draw out of turn")
    expect(ana.panel.locator(".grid").get_by_role("button", name=with_points)).to_have_count(60)


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_text_follows_the_readers_size(serve, phone, locale):
    ana = phone(serve(STATE).link, locale=locale)
    for opener in (None, ".pool .tile", "[data-open=guess]", "[data-open=menu]", "[data-open=log]"):
        if opener:
            ana.touch(ana.screen.locator(opener).first)
        expect(ana.key(1)).to_be_visible()
        set_text_size(ana, 16)
        usual = ana.page.evaluate(_TEXT_SIZES)
        for pixels in (20, 32):
            set_text_size(ana, pixels)
            assert ana.page.evaluate(CUT_OFF) == []
        large = ana.page.evaluate(_TEXT_SIZES)
        assert [a for a, b in zip(usual, large, strict=True) if b[1] < 1.85 * a[1]] == []
        if opener:
            ana.close()
    ana.touch(ana.key(58))
    assert ana.panel.is_visible() or "58" in ana.screen.locator("#last").inner_text()


def test_text_follows_an_iphones_setting_up_to_double(serve, phone):
    ana = phone(serve().link, before="CSS.supports = () => true")
    for body_text, expected in ((17, "16px"), (25.5, "24px"), (53, "32px")):
        # It stands in for the size of -apple-system-body.
        ana.page.add_style_tag(content=f"body > p:last-child {{ font-size: {body_text}px }}")
        ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(ana.page.locator("body")).to_have_css("font-size", expected)
        assert ana.page.evaluate(CUT_OFF) == []


def test_marks_and_choices_show_under_forced_colours(serve, phone):
    ana = puzzle_with_a_cross(serve, phone, forced_colors="active")
    seen, open_ = (ana.screen.locator(f".grid .{mark}").first for mark in ("seen", "possible"))
    assert ink_beside_the_number(seen) > ink_beside_the_number(ana.key(7)) > 10
    assert ink_beside_the_number(open_) == 0
    ana.touch(ana.screen.locator("[data-open=menu]"))
    for choices in (".tools span", "[data-lang]"):
        chosen, other = ana.page.locator(choices).evaluate_all(
            "all => all.map((one) => getComputedStyle(one).backgroundColor.slice(0, 12))"
        )
        assert chosen != other


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
def test_a_puzzle_prints_clean_from_dark_mode(serve, phone, tmp_path):
    ana = puzzle_with_a_cross(serve, phone, color_scheme="dark")

    def printed(*program):
        return subprocess.run(program, input=ana.page.pdf(), capture_output=True, check=True).stdout

    def darkness():
        return sum(Image.open(io.BytesIO(printed("pdftoppm", "-gray", "-"))).histogram()[:100])

    words = printed("pdftotext", "-", "-").decode()
    assert words.count("\f") == 1
    assert "is between your" in words
    assert not re.search("Hint|Undo|Guess|Cross", words)
    crossed = darkness()
    ana.page.emulate_media(color_scheme="light")
    assert darkness() == crossed
    ana.page.emulate_media(media="print")
    assert ink_beside_the_number(ana.key(7)) > 10


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_nothing_is_clipped_on_a_small_phone_on_its_side(serve, phone, locale):
    ana = phone(serve(STATE).link, locale=locale, viewport={"width": 568, "height": 320})
    for _ in range(2):
        expect(ana.key(1)).to_be_visible()
        cut = ana.page.evaluate(_OUT_OF_VIEW)
        # A long pool scrolls.
        assert [part for part in cut if not part.startswith('<button class="tile"')] == []
        ana.touch(ana.key(13))


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_warning_on_a_claimed_seat_is_whole(serve, phone, locale):
    server = serve((EXAMPLES / "designer.json").read_text(encoding="utf-8"))
    one, other = (phone(server.invitation, locale=locale) for _ in range(2))
    for each in (one, other):
        each.touch(each.screen.locator("[data-do*=claim]").first)
        each.choose("Yes, the same order" if locale == "en" else "Oui, même ordre")
    warning = one.screen.locator(".strip span")
    expect(warning).to_contain_text("tiles" if locale == "en" else "tuiles")
    assert one.page.evaluate(CUT_OFF) == []
    expect(warning).to_be_in_viewport(ratio=1)


def test_the_guide_and_the_bots_racks_follow_the_readers_size(serve, phone):
    ana = phone(serve().link, locale="fr", reduced_motion="reduce")
    set_text_size(ana, 32)
    ana.touch(ana.screen.locator(".choice").first)
    for _ in range(6):
        assert ana.page.evaluate(CUT_OFF) == []
        ana.touch(ana.screen.locator(":is([data-next], .dock button):enabled"))
    ana.tap("Quitter le guide")
    ana.tap("Légende")
    assert ana.page.evaluate(CUT_OFF) == []

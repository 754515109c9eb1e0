"""Slips of the set-up on three phones, none of which may then show its player their own tiles."""

import pytest
from playwright.sync_api import expect

from tests.serving import CENTRE

RACKS = {"Ann": [1, 7, 33, 44, 55], "Ben": [4, 16, 28, 42, 50], "Cat": [3, 10, 17, 39, 56]}
# Notes each number that is ever drawn as a tile, however briefly.
_WATCH = """window.drawn = new Set();
new MutationObserver(() => document.querySelectorAll("[role=img][aria-label]").forEach(
  (tile) => drawn.add(parseInt(tile.getAttribute("aria-label")))
)).observe(document, { childList: true, subtree: true });"""


@pytest.fixture
def phones(serve, phone):
    server = serve()
    ann, ben, cat = (phone(server.invitation, before=_WATCH) for _ in RACKS)
    ann.new_game("The whole table", list(RACKS))
    ben.tap("I am Ben")
    ann.tap("Approve")
    cat.tap("I am Cat")
    for seated in (ann, ben):
        seated.tap("Approve")
    yield ann, ben, cat
    assert {p.name: list(p.hand) for p in server.page.game.players} == RACKS
    for name, each in zip(RACKS, (ann, ben, cat), strict=True):
        drawn = set(each.page.evaluate("[...drawn]"))
        assert drawn >= {tile for other in RACKS.keys() - {name} for tile in RACKS[other]}
        assert drawn.isdisjoint(RACKS[name]), name


def _read(phone, owner, tiles=None):
    phone.sees(f"Tap {owner}'s tiles")
    phone.pick(tiles or RACKS[owner], "#task")


def _finish(ann, ben, cat):
    for each in (ann, ben, cat):
        each.tap("Confirm")
    ann.pick(CENTRE, "#task")
    cat.tap("Yes: start the game")
    ann.sees("Your turn: tap the tile you drew")


def test_ann_is_asked_for_bens_rack_and_reads_cats(phones):
    ann, ben, cat = phones
    _read(ann, "Ben", RACKS["Cat"])
    _read(ben, "Cat")
    _read(cat, "Ann")
    for each in (ann, cat):
        each.tap("Yes, the same order")
    ben.tap("No, they differ")
    ann.sees("It may have been the wrong rack")
    _read(ann, "Ben")
    ben.tap("Yes, the same order")
    _finish(*phones)


def test_ann_taps_a_tile_of_cats_in_bens_rack(phones):
    ann, ben, cat = phones
    _read(ben, "Cat")
    _read(cat, "Ann")
    _read(ann, "Ben", [4, 16, 17, 28, 50])
    expect(ann.panel).to_be_hidden()
    for each in phones:  # Even Ben, who doesn't look.
        each.tap("Yes, the same order")
    ann.sees("these racks are read again: Ben and Cat")
    _read(ann, "Ben")
    _read(ben, "Cat")
    for each in (ben, cat):
        each.tap("Yes, the same order")
    _finish(*phones)

    ann.more("Set-up")
    ann.tap("Change", "#panel section[aria-label='Ben']")
    ann.pick([17])
    ann.choose("Done")
    ann.sees("Does Ben really have 17?", "#panel")
    ann.choose("No, that was a mis-tap")

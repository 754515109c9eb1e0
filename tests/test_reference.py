"""The manual's pages that are written from the code."""

import re

import pytest

from gotfive_solver._cli.commands import COMMANDS
from tests.files import ROOT
from tools.manual.__main__ import WRITERS

REFERENCE = ROOT / "docs" / "reference"


@pytest.mark.parametrize("page", WRITERS, ids=lambda page: page.name)
def test_a_page_is_up_to_date(page):
    assert page.read_text(encoding="utf-8") == WRITERS[page](), "run `make reference`"


@pytest.mark.parametrize("page", WRITERS, ids=lambda page: page.name)
def test_no_two_headings_share_an_anchor(page):
    """GitHub and the site would number the second one differently."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    anchors = [re.sub(r"[^\w -]", "", heading).lower() for heading in headings]
    assert sorted(anchors) == sorted(set(anchors))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_of_a_command_is_listed_once(command, cli):
    text = (REFERENCE / "options.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", text, re.M | re.S))
    rows = sections["Options of every command"] + sections[f"`{command}`"]
    offered = re.findall(r"^  (--[\w-]+)", cli(command, "--help").out, re.M)
    assert sorted(re.findall(r"^\| `(--[\w-]+)", rows, re.M)) == sorted(offered)

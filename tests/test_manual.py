"""The manual as a site."""

import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from tests.files import ROOT

DOCS = ROOT / "docs"


def _built(out, **settings):
    build(load_config(str(ROOT / "mkdocs.yml"), site_dir=str(out), **settings))
    return out


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    return _built(tmp_path_factory.mktemp("manual"))


def _article(page):
    return re.search(r"<article.*</article>", page.read_text(encoding="utf-8"), re.S)[0]


@pytest.fixture
def home_page(tmp_path):
    """Builds a manual of one page, in a repository that has one other file."""

    def render(markdown):
        (tmp_path / "docs").mkdir()
        (tmp_path / "docs" / "index.md").write_text(f"# Home\n\n{markdown}\n")
        (tmp_path / "game.json").write_text("{}")
        site = _built(tmp_path / "site", docs_dir=str(tmp_path / "docs"), nav=["index.md"])
        return _article(site / "index.html")

    return render


@pytest.mark.parametrize(
    "broken", ["[a](lost.md)", "[a](#lost)", "[a](../lost.json)", '<img src="lost.png">']
)
def test_a_broken_link_stops_the_build(home_page, broken, caplog):
    with pytest.raises(Abort, match="1 warnings"):
        home_page(broken)
    assert "lost" in caplog.text


def test_a_linked_file_from_outside_the_manual_is_added(home_page, tmp_path):
    link = re.search(r'href="([^"]+)">a game', home_page("[a game](../game.json)"))[1]
    assert (tmp_path / "site" / link).read_text() == "{}"


def test_a_sitting_in_french_is_a_block_of_code(home_page):
    assert re.search(r"<pre>.*&gt; 30\n</code>", home_page("```play fr\n> 30\n```"))


def test_a_bar_in_a_table_has_no_backslash(home_page):
    assert "<code>a|b</code>" in home_page("| option |\n|---|\n| `a\\|b` |")


def test_every_page_has_the_blocks_that_github_shows(manual):
    """The site's Markdown is stricter: a list needs a blank line above, and nests by 4 spaces."""

    def blocks(html):
        return re.findall(r"<(/?(?:h\d|ul|ol|li|pre|tr|blockquote))\b", html)

    github = MarkdownIt().enable("table")
    for page in DOCS.rglob("*.md"):
        built = _article(manual / page.relative_to(DOCS).with_suffix(".html"))
        assert blocks(built) == blocks(github.render(page.read_text(encoding="utf-8"))), page


def test_a_page_loads_only_files_of_the_site(manual):
    loaded = r'<(?:script|img|link)\b[^>]*\b(?:src|href)="([^"]+)"'
    for page in set(manual.rglob("*.html")) - {manual / "404.html"}:
        for address in map(urlsplit, re.findall(loaded, page.read_text(encoding="utf-8"))):
            assert not address.netloc, page
            assert (page.parent / address.path).is_file(), (page, address.path)

"""Hooks for MkDocs, so that pages written for GitHub come out the same in the site."""

from __future__ import annotations

import logging
import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

OUTSIDE = "repository/"
"""The site's folder for the files that are not in docs/."""
_ALWAYS_ADDED = ("CHANGELOG.md", "gotfive_solver/_page/static/icon.svg")
# The path of a relative link or of a picture, without its anchor.
_PATH = re.compile(r'(?:(?<=\]\()|(?<=<img src="))[^\s)"#:]+(?=[)"#])')
_LOG = logging.getLogger("mkdocs.hooks")


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Adds every file outside docs/ that a page links to, since the repository has no address."""
    root = Path(config.docs_dir).parent

    def add(path: str) -> None:
        uri = _in_site(path)
        if uri not in files.src_uris and not path.startswith("../") and (root / path).is_file():
            source, level = str(root / path), InclusionLevel.NOT_IN_NAV
            files.append(file := File.generated(config, uri, abs_src_path=source, inclusion=level))
            follow_links(file)

    def follow_links(file: File) -> None:
        if file.is_documentation_page():
            for link in _PATH.findall(file.content_string):
                add(_target(link, file))

    for page in files.documentation_pages():
        follow_links(page)
    for path in _ALWAYS_ADDED:
        add(path)


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    def moved(link: re.Match[str]) -> str:
        uri = _in_site(_target(link[0], page.file))
        if uri in files.src_uris:
            return posixpath.relpath(uri, posixpath.dirname(page.file.src_uri) or ".")
        if markdown.endswith('"', 0, link.start()):  # MkDocs checks only Markdown's own links.
            _LOG.warning("%s shows the picture %s, which is missing", page.file.src_uri, link[0])
        return link[0]

    markdown = _PATH.sub(moved, markdown)
    # The tests replay a block that is tagged `play` or `play fr`. To a reader, it is plain text.
    return re.sub(r"```play\b.*", "```text", markdown)


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """In a table, GitHub needs a backslash before each `|` of code, and doesn't show it."""
    return re.sub(r"<td.*?</td>", lambda cell: cell[0].replace(r"\|", "|"), html)


def _target(link: str, page: File) -> str:
    """The path in the repository that a page's link leads to."""
    uri = page.src_uri
    source = uri.removeprefix(OUTSIDE) if uri.startswith(OUTSIDE) else f"docs/{uri}"
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), link))


def _in_site(path: str) -> str:
    return path.removeprefix("docs/") if path.startswith("docs/") else OUTSIDE + path

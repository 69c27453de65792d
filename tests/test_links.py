"""The manual's links to its own files and headings lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("editors/*/README.md")]


def without_listings(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", without_listings(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    target = page.parent / unquote(link.path) if link.path else page
    return target.exists() and (not link.fragment or link.fragment in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    prose = re.sub(r"`[^`\n]+`", "", without_listings(page))
    links = map(urlsplit, re.findall(r"\]\(([^()\s]+)\)", prose))
    assert [link.geturl() for link in links if not (link.scheme or resolves(page, link))] == []

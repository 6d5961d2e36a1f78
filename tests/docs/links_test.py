"""The manual's links, anchors and pictures lead somewhere, and its guides name controls that the window has."""

import re
import unittest
from collections import Counter
from urllib.parse import unquote
from xml.etree import ElementTree

from program import ROOT

DOCS = ROOT / "docs"
PAGES = [
    *ROOT.glob("*.md"),
    *(page for top in ("docs", "resources", "tests", "translations") for page in (ROOT / top).rglob("*.md")),
]


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page):
    """As GitHub makes them."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), flags=re.MULTILINE):
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{name}-{seen[name]}" if seen[name] else name
        seen[name] += 1


def links_of(page):
    """The file and the anchor of each link that stays within the sources."""
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page))):
        if not re.match(r"https?://", link):
            path, _, anchor = unquote(link).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


class LinksTest(unittest.TestCase):
    maxDiff = None

    def test_every_link_has_its_file_and_heading(self):
        anchors = {page: set(anchors_of(page)) for page in PAGES}
        broken = [
            f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
            for page in PAGES
            for file, anchor in links_of(page)
            if not file.exists() or (anchor and anchor not in anchors.get(file, ()))
        ]
        self.assertEqual(broken, [])

    def test_the_first_page_lists_every_other(self):
        listed = {file for file, _ in links_of(DOCS / "README.md")}
        self.assertEqual(set(DOCS.glob("*/*.md")) - listed, set())

    def test_every_picture_is_shown(self):
        shown = {file for page in PAGES for file, _ in links_of(page)}
        self.assertEqual(set((DOCS / "pictures").iterdir()) - shown, set())

    def test_what_a_guide_sets_in_bold_is_in_the_window(self):
        texts = ElementTree.parse(ROOT / "translations/framemill_ko.ts")
        english = {text.text for text in texts.iter("source")}
        korean = {text.text for text in texts.iter("translation")}
        for guide in (DOCS / "guides").glob("*.md"):
            with self.subTest(guide.name):
                named = set(re.findall(r"\*\*(.+?)\*\*", prose_of(guide)))
                self.assertEqual(named - (korean if guide.name.endswith(".ko.md") else english), set())


if __name__ == "__main__":
    unittest.main()

"""Every text in the sources has a finished translation that can take its place."""

import errno
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

TRANSLATIONS = Path(__file__).resolve().parents[2] / "translations"
PLURAL_FORMS = {"en": 2, "ko": 1}


class Entry(NamedTuple):
    context: str
    source: str
    comment: str
    is_plural: bool
    is_finished: bool
    forms: list

    def key(self):
        return self.context, self.source, self.comment, self.is_plural


def entries(language, folder=TRANSLATIONS):
    for context in ElementTree.parse(folder / f"framemill_{language}.ts").iter("context"):
        for message in context.iter("message"):
            translation = message.find("translation")
            yield Entry(
                context=context.findtext("name"),
                source=message.findtext("source"),
                comment=message.findtext("comment", ""),
                is_plural=message.get("numerus") == "yes",
                is_finished=translation.get("type") is None,
                forms=[form.text or "" for form in translation.findall("numerusform") or [translation]],
            )


def placeholders(text):
    return set(re.findall(r"%L?(?:n|\d+)", text))


def engine_text():
    """The engine's sources, with the string literals that continue one another joined."""
    sources = "".join(path.read_text() for path in (TRANSLATIONS.parent / "engine").rglob("*.cpp"))
    return re.sub(r'"\s+"', "", sources)


class CompleteTest(unittest.TestCase):
    def refuse(self, language, fault, faulty):
        lines = [f"  {context}: {source}" for context, source, *_ in sorted(faulty)]
        if lines:
            remedy = f"Run `./dev translate`, then complete translations/framemill_{language}.ts."
            self.fail("\n".join([f"{fault}:", *lines, remedy]))

    def test_files_hold_the_texts_of_the_sources(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, TRANSLATIONS / "update.py", folder], check=True, stdout=subprocess.DEVNULL)
            for language in PLURAL_FORMS:
                wanted = {entry.key() for entry in entries(language, Path(folder))}
                held = {entry.key() for entry in entries(language)}
                self.refuse(language, "Not in the file", wanted - held)
                self.refuse(language, "No longer in the sources", held - wanted)

    def test_every_entry_is_translated(self):
        def is_translated(entry, plural_forms):
            has_its_forms = len(entry.forms) == (plural_forms if entry.is_plural else 1)
            return entry.is_finished and has_its_forms and all(form.strip() for form in entry.forms)

        for language, plural_forms in PLURAL_FORMS.items():
            faulty = [entry for entry in entries(language) if not is_translated(entry, plural_forms)]
            self.refuse(language, "Unfinished or empty", faulty)

    def test_placeholders_are_those_of_the_source(self):
        def differs(entry):
            return any(form and placeholders(form) != placeholders(entry.source) for form in entry.forms)

        for language in PLURAL_FORMS:
            self.refuse(language, "Placeholders differ", filter(differs, entries(language)))

    def test_the_engine_still_says_the_sentences_that_the_window_knows(self):
        said = engine_text() + "\n".join(map(os.strerror, errno.errorcode))
        sentences = [entry.source for entry in entries("ko") if entry.context == "message"]
        self.assertTrue(sentences)
        reworded = [text for text in sentences if any(part not in said for part in re.split(r"%\d", text))]
        self.assertEqual(reworded, [], "Give them their new wording in ui/base/known_sentences.cpp.")

    def test_no_text_leaves_an_ending_to_the_reader(self):
        either_ending = re.compile(r"\w\(e?s\)|을\(를\)|이\(가\)|은\(는\)|과\(와\)|\(으\)로")
        for language in PLURAL_FORMS:
            faulty = [entry for entry in entries(language) if any(map(either_ending.search, entry.forms))]
            self.refuse(language, "An ending is in brackets", faulty)


if __name__ == "__main__":
    unittest.main()

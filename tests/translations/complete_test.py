"""Every text in the sources has a finished translation that can take its place."""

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
    for file in sorted(folder.glob(f"*_{language}.ts")):
        yield from entries_of(file)


def entries_of(file):
    for context in ElementTree.parse(file).iter("context"):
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
    return set(re.findall(r"%L?(?:n|[1-9]\d*)", text))


def reworded(language):
    """The engine's sentences that the window says in other words."""
    return [entry for entry in entries(language) if entry.context == "message" and entry.forms != [entry.source]]


class CompleteTest(unittest.TestCase):
    def refuse(self, language, fault, faulty):
        lines = [f"  {context}: {source}" for context, source, *_ in sorted(faulty)]
        if lines:
            remedy = f"Run `./dev translate`, then complete translations/*_{language}.ts."
            self.fail("\n".join([f"{fault}:", *lines, remedy]))

    def test_files_hold_the_texts_of_the_sources(self):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-B", TRANSLATIONS / "update.py", folder]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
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
        for_the_command_line = {entry.source for entry in reworded("en")}

        def differs(entry):
            if entry.source in for_the_command_line:
                return not placeholders(entry.forms[0]) <= placeholders(entry.source)
            return any(form and placeholders(form) != placeholders(entry.source) for form in entry.forms)

        for language in PLURAL_FORMS:
            self.refuse(language, "Placeholders differ", filter(differs, entries(language)))

    def test_a_remedy_names_no_option_of_the_command_line(self):
        def names_option(text):
            return re.search(r"(?<![\w-])--[a-z]", re.sub("`.*?`", "", text))

        for language in PLURAL_FORMS:
            self.refuse(
                language, "Names an option", [each for each in reworded(language) if names_option(each.forms[0])]
            )
        in_english = {entry.source for entry in reworded("en")}
        forgotten = [entry for entry in reworded("ko") if names_option(entry.source) and entry.source not in in_english]
        self.refuse("en", "Shown in the window, but with its option", forgotten)

    def test_a_remedy_names_controls_that_the_window_has(self):
        texts = [entry for entry in entries("ko") if entry.context != "message"]
        # Roboflow's own label is the same in both languages.
        labels = {"en": {entry.source for entry in texts}, "ko": {entry.forms[0] for entry in texts}}
        for language, known in labels.items():
            known.add("Processing Timeout Hours")
            faulty = [entry for entry in reworded(language) if set(re.findall("“(.*?)”", entry.forms[0])) - known]
            self.refuse(language, "Names a control that is not there", faulty)

    def test_no_text_leaves_an_ending_to_the_reader(self):
        either_ending = re.compile(r"\w\(e?s\)|을\(를\)|이\(가\)|은\(는\)|과\(와\)|\(으\)로")
        for language in PLURAL_FORMS:
            faulty = [entry for entry in entries(language) if any(map(either_ending.search, entry.forms))]
            self.refuse(language, "An ending is in brackets", faulty)


if __name__ == "__main__":
    unittest.main()

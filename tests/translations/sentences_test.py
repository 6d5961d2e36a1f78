"""The sentences that translations/engine_sentences.py finds in C++."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "translations"))
from engine_sentences import sentences_in  # noqa: E402

CASES = [
    ('throw Refusal("Cannot read " + path.string() + ". Check "\n "it.");', {"Cannot read %1.", "Check it."}),
    ('fmt::format("{1} has {0:.1f} {{s}}.{2} Try again.", a, b, c);', {"%1 has %2 {s}.", "Try again."}),
    ('return "The " + std::string(isLine ? "line" : "zone") + " is bad.";', {"The line is bad.", "The zone is bad."}),
    (
        'fmt::format("It takes {}.", big ? "two days" : name(x, "an hour"));',
        {"It takes two days.", "It takes %1.", "an hour"},
    ),
    ('note("Step \'" + name + "\': it failed.");', {"Step '%1'", "it failed."}),
    ('fail(formatCount(n, "file") + " are gone.");', {"%1 are gone.", "%1 file(s)"}),
    ('if (c == \'"\' && 1\'000 > n) fail("no quote here"); // "a comment too"', {"no quote here"}),
    ('fail(R"(must have "files".)"); write(R"({"some key": 1})");', {'must have "files".'}),
    ('f(FM_TR("block", "Some help.")); throw std::logic_error("Our own fault.");', set()),
    ('db.run("SELECT name FROM jobs"); choose("one way|another way", "Center Overlap");', set()),
]


class SentencesTest(unittest.TestCase):
    def test_messages_are_cut_into_sentences_with_blanks(self):
        for source, sentences in CASES:
            with self.subTest(source):
                self.assertEqual(sentences_in(source), sentences)


if __name__ == "__main__":
    unittest.main()

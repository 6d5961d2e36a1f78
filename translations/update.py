"""Brings the .ts files up to date with the sources. Given a folder, writes them there instead."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from engine_sentences import COMMAND_LINE, engine_sentences

HERE = Path(__file__).resolve().parent
SOURCES = ["ui", "engine", "-I", ".", "-tr-function-alias", "QT_TRANSLATE_NOOP+=FM_TR"]
# The files then change only when the words do.
STABLE = ["-locations", "none", "-no-obsolete", "-sort-messages"]
# English is the source language, and needs only "1 image" and "2 images" for "%Ln image(s)".
LANGUAGES = {"en": ["-pluralonly"], "ko": []}


def run_lupdate(arguments: list[str], language: str, file: Path) -> None:
    # lupdate only warns of a class without Q_OBJECT, whose translations would never be found.
    command = ["lupdate6", "-warnings-are-errors", *arguments, *STABLE, "-target-language", language, "-ts", str(file)]
    subprocess.run(command, cwd=HERE.parent, check=True)


def update_messages(sentences: Iterable[str], language: str, folder: Path) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cpp") as source:
        source.writelines(
            f'QT_TRANSLATE_NOOP("message", {json.dumps(text, ensure_ascii=False)});\n' for text in sentences
        )
        source.flush()
        run_lupdate([source.name], language, folder / f"messages_{language}.ts")


def update(folder: Path) -> None:
    for language, options in LANGUAGES.items():
        run_lupdate([*SOURCES, *options], language, folder / f"framemill_{language}.ts")
    sentences = engine_sentences()
    update_messages(sentences, "ko", folder)
    update_messages(filter(COMMAND_LINE.search, sentences), "en", folder)


if __name__ == "__main__":
    update(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else HERE)

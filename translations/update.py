"""Brings the .ts files up to date with the sources. Given a folder, writes them there instead."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = ["ui", "engine", "-I", ".", "-tr-function-alias", "QT_TRANSLATE_NOOP+=FM_TR"]
# The files then change only when the words do.
STABLE = ["-locations", "none", "-no-obsolete", "-sort-messages"]
# English is the source language, and needs only "1 image" and "2 images" for "%Ln image(s)".
LANGUAGES = {"en": ["-pluralonly"], "ko": []}


def update(folder: Path) -> None:
    for language, options in LANGUAGES.items():
        target = ["-target-language", language, "-ts", str(folder / f"framemill_{language}.ts")]
        # lupdate only warns of a class without Q_OBJECT, whose translations would never be found.
        command = ["lupdate6", "-warnings-are-errors", *SOURCES, *STABLE, *options, *target]
        subprocess.run(command, cwd=HERE.parent, check=True)


if __name__ == "__main__":
    update(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else HERE)

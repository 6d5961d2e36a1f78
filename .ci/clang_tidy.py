"""Runs clang-tidy over C++ files in parallel, skipping those that passed before and have not changed.

Usage: clang_tidy.py BUILD_FOLDER FILE...    (from the repository's root, after a build)

Files are checked in the same groups in which they are compiled.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "framemill" / "clang-tidy"
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


@dataclass
class Unit:
    """What one run of the compiler reads."""

    file: Path
    sources: list[Path]
    command: str


@cache
def includes(file: Path) -> list[Path]:
    return [path for path in map(Path, INCLUDE.findall(file.read_text())) if path.exists()]


def stamp_of(unit: Unit) -> Path:
    """Named after the settings, the sources and every header of ours that they reach."""
    found = [Path(".clang-tidy"), *unit.sources]
    digest = hashlib.sha256()
    for file in found:
        digest.update(str(file).encode() + file.read_bytes())
        found += [header for header in includes(file) if header not in found]
    return PASSED / digest.hexdigest()


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        names = INCLUDE.findall(file.read_text()) if file.parent.name == "Unity" else [str(file)]
        units.append(Unit(file, [Path(os.path.relpath(name)) for name in names], entry["command"]))
    return units


def check(unit: Unit) -> bool:
    flags = [
        *shlex.split(re.sub(r" -o .*", "", unit.command))[1:],
        f"--sysroot={os.environ['CONDA_BUILD_SYSROOT']}",
        f"--gcc-toolchain={os.environ['CONDA_PREFIX']}",
        f"--target={os.environ['CONDA_TOOLCHAIN_HOST']}",
        "-w",
    ]
    command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", str(unit.file), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr or f"clang-tidy ended with {result.returncode}", flush=True)
        return False
    stamp_of(unit).touch()
    return True


def main() -> int:
    units = read_units(Path(sys.argv[1]))
    wanted = {Path(os.path.relpath(name)) for name in sys.argv[2:] if name.endswith(".cpp")}
    strays = wanted - {source for unit in units for source in unit.sources}
    for source in sorted(strays):
        print(f"{source} is in no CMakeLists.txt: list it or delete it.")
    PASSED.mkdir(parents=True, exist_ok=True)
    unchecked = [unit for unit in units if wanted & set(unit.sources) and not stamp_of(unit).exists()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, unchecked))
    return 0 if all(results) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())

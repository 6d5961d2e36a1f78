"""Runs clang-tidy over C++ files in parallel, skipping those that passed before and have not changed.

Usage: clang_tidy.py BUILD_FOLDER FILE...    (from the repository's root, after a build)
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "framemill" / "clang-tidy"
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


@cache
def includes(file: Path) -> list[Path]:
    return [path for path in map(Path, INCLUDE.findall(file.read_text())) if path.exists()]


def with_headers(source: Path) -> list[Path]:
    """The file and every header of ours that it reaches."""
    found = [source]
    for file in found:
        found += [header for header in includes(file) if header not in found]
    return found


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    for file in [Path(".clang-tidy"), *with_headers(source)]:
        digest.update(str(file).encode() + file.read_bytes())
    return digest.hexdigest()


def check(build: Path, source: Path) -> bool:
    stamp = PASSED / fingerprint(source)
    if stamp.exists():
        return True
    sysroot = os.environ["CONDA_BUILD_SYSROOT"]
    options = [f"--extra-arg=--sysroot={sysroot}", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-error"]
    command = ["clang-tidy", "--quiet", "-p", str(build), *options, str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1])
    compiled = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    sources = [Path(os.path.relpath(name)) for name in sys.argv[2:] if name.endswith(".cpp")]
    strays = [source for source in sources if source.absolute() not in compiled]
    for source in strays:
        print(f"{source} is in no CMakeLists.txt: list it or delete it.")
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda source: check(build, source), set(sources) - set(strays)))
    return 0 if all(results) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())

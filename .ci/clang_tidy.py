"""Runs clang-tidy over C++ files in parallel, skipping those that passed before and have not changed.

Usage: clang_tidy.py BUILD_FOLDER FILE...    (from the repository's root, after a build)

Most of clang-tidy's time goes into the headers of libraries, so files with the same flags are checked
together, as one translation unit. Those of a batch that fails are checked again one by one.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "framemill" / "clang-tidy"
BATCH_SIZE = 16
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
DECLARED_TYPE = re.compile(r"^(?:struct|class|enum class|enum|using|concept) (\w+)(?=[ ;])", re.MULTILINE)
DECLARED_OTHER = re.compile(r"^[\w\[][^=(\n]*?[ *&](\w+)(?:\(|\[|\{| =)", re.MULTILINE)


@dataclass
class Batch:
    """Files that share their flags and declare no name twice."""

    flags: list[str]
    sources: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


@cache
def includes(file: Path) -> list[Path]:
    return [path for path in map(Path, INCLUDE.findall(file.read_text())) if path.exists()]


def with_headers(source: Path) -> list[Path]:
    """The file and every header of ours that it reaches."""
    found = [source]
    for file in found:
        found += [header for header in includes(file) if header not in found]
    return found


def stamp_of(source: Path) -> Path:
    digest = hashlib.sha256()
    for file in [Path(".clang-tidy"), *with_headers(source)]:
        digest.update(str(file).encode() + file.read_bytes())
    return PASSED / digest.hexdigest()


def flags_by_source(build: Path) -> dict[Path, list[str]]:
    """GCC's flags, less its output and its precompiled header, which clang cannot read."""
    sysroot = os.environ["CONDA_BUILD_SYSROOT"]
    extra = [f"--sysroot={sysroot}", f"--gcc-toolchain={os.environ['CONDA_PREFIX']}", "-w"]
    extra.append(f"--target={os.environ['CONDA_TOOLCHAIN_HOST']}")
    return {
        Path(os.path.relpath(entry["file"])): [
            *shlex.split(re.sub(r" -include \S+cmake_pch\S+| -o .*", "", entry["command"]))[1:],
            *extra,
        ]
        for entry in json.loads((build / "compile_commands.json").read_text())
    }


def make_batches(sources: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    batches: list[Batch] = []
    for source in sources:
        text = source.read_text()
        names = set(DECLARED_TYPE.findall(text) + DECLARED_OTHER.findall(text))
        fitting = (
            b for b in batches if b.flags == flags[source] and len(b.sources) < BATCH_SIZE and not b.names & names
        )
        batch = next(fitting, None)
        if batch is None:
            batches.append(batch := Batch(flags[source]))
        batch.sources.append(source)
        batch.names |= names
    return sorted(batches, key=lambda batch: -len(batch.sources))


def findings(sources: list[Path], flags: list[str]) -> str:
    """Empty if the files pass."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{source.absolute()}"  // NOLINT\n' for source in sources)
        unit.flush()
        ours = r"--header-filter=/(app|engine|kernels|tests|ui)/.*\.(h|cpp)$"
        command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", ours, unit.name, "--", *flags]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        return result.stdout or result.stderr or f"clang-tidy ended with {result.returncode}"
    for source in sources:
        stamp_of(source).touch()
    return ""


def check(batch: Batch) -> bool:
    if len(batch.sources) > 1 and not findings(batch.sources, batch.flags):
        return True
    report = "".join(findings([source], batch.flags) for source in batch.sources)
    print(report, end="", flush=True)
    return not report


def main() -> int:
    flags = flags_by_source(Path(sys.argv[1]))
    sources = sorted({Path(os.path.relpath(name)) for name in sys.argv[2:] if name.endswith(".cpp")})
    strays = [source for source in sources if source not in flags]
    for source in strays:
        print(f"{source} is in no CMakeLists.txt: list it or delete it.")
    PASSED.mkdir(parents=True, exist_ok=True)
    unchecked = [source for source in sources if source in flags and not stamp_of(source).exists()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, make_batches(unchecked, flags)))
    return 0 if all(results) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())

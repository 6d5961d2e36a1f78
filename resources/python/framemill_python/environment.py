"""Makes the environment in which blocks run, once for each user."""

from __future__ import annotations

import fcntl
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

REQUIREMENTS = (
    "supervision==0.30.9",
    "ftfy>=6,<7",
    "numpy>=2,<3",
    "opencv-python-headless>=4.10,<5",
    "requests>=2,<3",
    "shapely>=2,<3",
    "tokenizers>=0.20,<1",
    "zxing-cpp>=2.2,<4",
)
OLDEST_PYTHON = (3, 10)


def _run(*command: str | Path) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False)
    if result.returncode != 0:
        raise RuntimeError("\n".join(result.stdout.strip().splitlines()[-4:]))


def _install(folder: Path) -> None:
    print(f"Installing Python's packages into {folder}. This is done once, and takes a minute.", file=sys.stderr)
    _run(sys.executable, "-I", "-m", "venv", folder)
    _run(folder / "bin" / "python", "-I", "-m", "pip", "install", "--no-input", "--only-binary=:all:", *REQUIREMENTS)


def ensure(folder: Path, install: Callable[[Path], None]) -> None:
    """A folder counts only once it is marked, so what a killed process left is made anew."""
    mark = folder / "complete"
    if mark.exists():
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if mark.exists():
            return
        shutil.rmtree(folder, ignore_errors=True)
        install(folder)
        mark.touch()


def usual_interpreter() -> Path:
    if sys.version_info < OLDEST_PYTHON:
        raise RuntimeError(f"{sys.executable} is Python {platform.python_version()}, and 3.10 or later is needed.")
    # An environment holds on to the interpreter that made it.
    recipe = repr((REQUIREMENTS, os.path.realpath(sys.executable), sys.version_info[:2], platform.machine()))
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    folder = cache / "framemill" / "python" / hashlib.sha256(recipe.encode()).hexdigest()[:16]
    ensure(folder, _install)
    return folder / "bin" / "python"

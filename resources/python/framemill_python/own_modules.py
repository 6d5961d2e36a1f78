"""The user's own modules, which start afresh with each video as the blocks that import them do."""

from __future__ import annotations

import functools
import gc
import importlib.machinery
import importlib.metadata
import sys
import time
from collections import defaultdict
from pathlib import Path
from types import ModuleType

KEEP_LOADED = "FRAMEMILL_KEEP_LOADED"


@functools.cache
def _holds_libraries(folder: Path) -> bool:
    return folder.name in ("site-packages", "dist-packages") or any(folder.glob("*.dist-info"))


@functools.cache
def _is_own_file(name: str, file: str) -> bool:
    """Compiled code cannot be loaded twice."""
    path = Path(file)
    depth = name.count(".") + (path.stem == "__init__")
    is_compiled = file.endswith(tuple(importlib.machinery.EXTENSION_SUFFIXES))
    return not is_compiled and depth < len(path.parents) and not _holds_libraries(path.parents[depth])


@functools.cache
def _installed_names() -> frozenset[str]:
    """An editable installation leaves its package outside site-packages."""
    return frozenset(importlib.metadata.packages_distributions())


def _is_own_package(package: str, modules: dict[str, ModuleType]) -> bool:
    files = {name: vars(module).get("__file__") for name, module in modules.items()}
    verdicts = [_is_own_file(name, file) for name, file in files.items() if isinstance(file, str)]
    return bool(verdicts) and all(verdicts) and package not in _installed_names()


class OwnModules:
    def __init__(self) -> None:
        self._lasting = {*sys.stdlib_module_names, *(name.partition(".")[0] for name in sys.modules)}
        self._collected = 0.0

    def unload(self) -> None:
        """A package goes or stays as a whole, since its modules refer to one another."""
        packages: dict[str, dict[str, ModuleType]] = defaultdict(dict)
        for name, module in list(sys.modules.items()):
            if (package := name.partition(".")[0]) not in self._lasting and isinstance(module, ModuleType):
                packages[package][name] = module
        unloaded = []
        for package, modules in packages.items():
            if _is_own_package(package, modules) and not any(vars(one).get(KEEP_LOADED) for one in modules.values()):
                unloaded += list(modules)
            elif any(vars(module).get("__file__") for module in modules.values()):
                self._lasting.add(package)
        for name in unloaded:
            del sys.modules[name]
        # A module is a cycle, and may hold a model. Collecting takes too long to do for every still.
        if unloaded and time.monotonic() - self._collected > 1:
            gc.collect()
            self._collected = time.monotonic()

"""A custom block's code: compiling it, what it finds defined, and saying where it failed."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import json
import math
import os
import re
import sys
import time
import traceback
import types
import typing
from typing import Any

import numpy as np

from . import entities

PACKAGES = {"sv": "supervision", "cv2": "cv2", "shapely": "shapely", "requests": "requests"}
MOST_FRAMES = 12
BlockResult = dict[str, Any] | list[dict[str, Any]] | list[list[dict[str, Any]]]
# Failures are written into the output folder, and must not carry a key that the code holds.
LIKELY_KEY = re.compile(
    r"""(?:key|token|secret|passw|auth)\w*["']?\s*[:=]\s*\w?["']([^"'\n]{6,})["']"""
    r"""|["'/=: ]((?=[\w+-]*\d)(?=[\w+-]*[a-z])[\w+-]{20,})""",
    re.IGNORECASE,
)


class _LazyModule(types.ModuleType):
    """supervision alone takes seconds to import, and many blocks need none of these."""

    def __getattr__(self, name: str) -> Any:
        return getattr(importlib.import_module(self.__name__), name)


class _DebugTraces:
    def append(self, value: Any, add_timestamp: bool = False, timezone: Any = None) -> None:
        print(value)


def provide_roboflow_modules() -> None:
    """Blocks import these names from Roboflow's packages, which need not be installed."""
    names = ("Batch", "ImageParentMetadata", "OriginCoordinatesSystem", "VideoMetadata", "WorkflowImageData")
    keys = {
        "DETECTION_ID_KEY": "detection_id",
        "IMAGE_DIMENSIONS_KEY": "image_dimensions",
        "PARENT_COORDINATES_KEY": "parent_coordinates",
        "PARENT_DIMENSIONS_KEY": "parent_dimensions",
        "PARENT_ID_KEY": "parent_id",
        "PREDICTION_TYPE_KEY": "prediction_type",
        "ROOT_PARENT_COORDINATES_KEY": "root_parent_coordinates",
        "ROOT_PARENT_DIMENSIONS_KEY": "root_parent_dimensions",
        "ROOT_PARENT_ID_KEY": "root_parent_id",
    }
    contents: dict[str, dict[str, Any]] = {
        "execution_engine.entities.base": {name: getattr(entities, name) for name in names},
        "execution_engine.constants": dict(keys),
        "prototypes.block": {"BlockResult": BlockResult},
    }
    for root in ("inference.core.workflows", "roboflow_workflows"):
        for path, members in contents.items():
            parent, parts = None, f"{root}.{path}".split(".")
            for depth, part in enumerate(parts, 1):
                name = ".".join(parts[:depth])
                module = sys.modules.setdefault(name, types.ModuleType(name))
                module.__path__ = []
                if parent:
                    setattr(parent, part, module)
                parent = module
            vars(module).update(members)


class Program:
    def __init__(self, description: str) -> None:
        """`description` is PythonManifest::program."""
        given = json.loads(description)
        self.block_type: str = given["block_type"]
        self.run_name: str = given["run_name"]
        self.init_name: str = given["init_name"]
        self.has_init_code = bool(given["init"].strip())
        self.outputs: list[str] = given["outputs"]
        self.fans_out: bool = given["fans_out"]
        self.arrays: list[str] = given["arrays"]
        # Each part is a file of its own, so that its lines count as the editor shows them.
        self._parts = {f"<{self.block_type}: {part}>": given[part] for part in ("imports", "run", "init")}
        self._text = "\n".join(self._parts.values())

    @functools.cached_property
    def _compiled(self) -> list[types.CodeType]:
        compiled = [compile(text, name, "exec", dont_inherit=True) for name, text in self._parts.items()]
        for alias, package in PACKAGES.items():
            if re.search(rf"\b{alias}\.", self._text) and not importlib.util.find_spec(package):
                raise ModuleNotFoundError(f"No module named '{package}'")
        return compiled

    def load(self, shared: dict[str, Any]) -> dict[str, Any]:
        """Executes the code, and gives its variables. `shared` is what it knows as `globals`."""
        module = types.ModuleType(f"block_{self.block_type}")
        sys.modules[module.__name__] = module  # Data classes and pickle look for it.
        variables = vars(module)
        variables |= {name: getattr(typing, name) for name in ("Any", "List", "Dict", "Set", "Optional")}
        variables |= {alias: _LazyModule(package) for alias, package in PACKAGES.items()}
        variables |= {"np": np, "math": math, "time": time, "json": json, "os": os, "globals": shared}
        variables |= {"Batch": entities.Batch, "WorkflowImageData": entities.WorkflowImageData}
        variables |= {"BlockResult": BlockResult, "debug_traces": _DebugTraces()}
        for code in self._compiled:
            exec(code, variables)
        for name in [self.run_name, self.init_name] if self.has_init_code else [self.run_name]:
            if not callable(variables.get(name)):
                raise NameError(f"The code defines no function '{name}'.")
        return variables

    def without_keys(self, text: str) -> str:
        for match in LIKELY_KEY.finditer(self._text):
            text = text.replace(match[1] or match[2], "********")
        return text

    def describe(self, error: BaseException) -> str:
        """The exception, with the frames of the user's own code."""
        frames = [(each.filename, each.lineno or 0, each.name) for each in traceback.extract_tb(error.__traceback__)]
        reason = str(error)
        if isinstance(error, SyntaxError) and error.filename in self._parts:
            frames.append((error.filename, error.lineno or 0, "<module>"))
            reason = error.msg
        frames = [frame for frame in frames if frame[0] in self._parts][-MOST_FRAMES:]
        where = f" at line {frames[-1][1]}" if frames else ""
        lines = [f"the Python block '{self.block_type}' raised {type(error).__name__}{where}: {reason[:2000]}"]
        for name, number, function in frames:
            source = "".join(self._parts[name].split("\n")[number - 1 : number]).strip()
            lines.append(f'  File "{name}", line {number}, in {function}\n    {source[:200]}')
        if isinstance(error, ImportError):
            lines.append(f"Install it for {sys.executable}, or name a Python that has it in FRAMEMILL_PYTHON.")
        return "\n".join(lines)

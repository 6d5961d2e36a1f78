"""Runs custom blocks for engine/blocks/python/custom_block.cpp."""

from __future__ import annotations

import contextlib
import functools
import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from .entities import Batch
from .exchange import Exchange
from .own_modules import OwnModules
from .program import Program

MOST_PRINTED = 2000


class Failure(Exception):
    """Its text is all that the user is told."""


class _Printed(io.TextIOBase):
    """The end of what a call prints."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MOST_PRINTED:]
        return len(text)


class Step:
    """What a block knows as `self`."""

    def __init__(self, name: str, program: Program, variables: dict[str, Any]) -> None:
        self.__context = {"step_name": name, "step_selector": f"$steps.{name}", "block_type": program.block_type}
        init = variables.get(program.init_name)
        self._init_results = init() if callable(init) else {}

    def get_workflow_context(self) -> dict[str, Any]:
        return self.__context | {"workflow_execution_id": None}


class Session:
    """The modules and steps of one video or still, or of all blocks that keep nothing."""

    def __init__(self) -> None:
        self._globals: dict[str, Any] = {}
        self._modules: dict[Program, dict[str, Any]] = {}
        self._steps: dict[tuple[Program, str], Step] = {}

    def function_of(self, program: Program, name: str) -> Any:
        if program not in self._modules:
            self._modules[program] = program.load(self._globals)
        variables = self._modules[program]
        if (program, name) not in self._steps:
            self._steps[program, name] = Step(name, program, variables)
        return functools.partial(variables[program.run_name], self._steps[program, name])


@contextlib.contextmanager
def _running(program: Program) -> Iterator[_Printed]:
    printed: Any = _Printed()
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            yield printed
    except BaseException as error:  # sys.exit() too
        report = str(error) if isinstance(error, Failure) else program.describe(error)
        if printed.text.strip():
            report += f"\nIt printed: {printed.text.strip()}"
        raise Failure(program.without_keys(report)) from None


def _arguments(request: dict[str, Any], program: Program) -> dict[str, Any]:
    def argument(name: str, value: Any, position: tuple[int, ...]) -> Any:
        def element(each: Any) -> Any:
            return np.array(each) if name in program.arrays and isinstance(each, list) else each

        if name not in request["children"]:
            return element(value)
        kept = [place for place, child in enumerate(value or ()) if child is not None or request["keeps_nulls"]]
        return Batch([element(value[i]) for i in kept], [(*position, i) for i in kept]) if value else None

    positions = [tuple(position) for position in request["positions"]]
    arguments = {}
    for name, values in request["inputs"].items():
        converted = [argument(name, value, position) for value, position in zip(values, positions, strict=False)]
        arguments[name] = Batch(converted, positions) if name in request["batches"] else converted[0]
    return arguments


def _outputs(result: Any, program: Program) -> list[Any]:
    if not isinstance(result, dict) or result.keys() != set(program.outputs):
        given = f"one of {list(result)}" if isinstance(result, dict) else f"a {type(result).__name__}"
        raise Failure(f"the Python block '{program.block_type}' must give a dict of {program.outputs}, not {given}.")
    return [result[name] for name in program.outputs]


def _listed(result: Any, program: Program, count: int | None = None) -> Any:
    if not isinstance(result, list | tuple) or count not in (None, len(result)):
        each = "child" if count is None else f"of the {count} elements of its batch"
        raise Failure(f"the Python block '{program.block_type}' must give a list with a result for each {each}.")
    return result


class CustomBlocks:
    def __init__(self) -> None:
        self._program = functools.cache(Program)
        self._stateless = Session()
        self._stateful = Session()
        self._own_modules = OwnModules()
        self._have_printed: set[str] = set()

    def check(self, request: dict[str, Any], exchange: Exchange) -> None:
        program = self._program(request["program"])
        with _running(program):
            Session().function_of(program, request["step"])

    def run(self, request: dict[str, Any], exchange: Exchange) -> Any:
        """Gives the outputs of each call, one child after another, and what the step first printed."""
        program, step = self._program(request["program"]), request["step"]
        if request["state"] == "new":
            self._stateful = Session()
            self._own_modules.unload()
        try:
            with _running(program) as printed:
                results = exchange.pack(self._call(request, program))
        finally:
            if request["state"] != "none":
                request.clear()  # Now only the block can hold an image.
                exchange.keep_pixels()
        if step in self._have_printed or not printed.text.strip():
            return [results, ""]
        self._have_printed.add(step)
        return [results, program.without_keys(printed.text.strip())]

    def _call(self, request: dict[str, Any], program: Program) -> list[Any]:
        session = self._stateless if request["state"] == "none" else self._stateful
        result = session.function_of(program, request["step"])(**_arguments(request, program))
        count = len(request["positions"])
        if not program.outputs:
            return [[]] * count
        results = _listed(result, program, count) if request["is_batch"] else [result]
        if not program.fans_out:
            return [_outputs(each, program) for each in results]
        return [[value for child in _listed(each, program) for value in _outputs(child, program)] for each in results]

"""Reads published weights as arrays. No code in a checkpoint is run: its objects become inert records."""

from __future__ import annotations

import pickle
import zipfile
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

Array = Any
STORAGES = {"HalfStorage": "<f2", "FloatStorage": "<f4", "DoubleStorage": "<f8", "LongStorage": "<i8"}


class Weights:
    """The arrays whose names begin alike. `weights / "block" / 3` narrows them further."""

    def __init__(self, arrays: Mapping[str, Array], prefix: str = "") -> None:
        self._arrays, self._prefix = arrays, prefix

    def __truediv__(self, name: str | int) -> Weights:
        return Weights(self._arrays, f"{self._prefix}{name}.")

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self._arrays[self._prefix + name], np.float32)

    def __bool__(self) -> bool:
        return any(name.startswith(self._prefix) for name in self._arrays)

    def __iter__(self) -> Iterator[Weights]:
        """Through a list of layers."""
        index = 0
        while layer := self / index:
            yield layer
            index += 1


def batch_normalization(layer: Weights, epsilon: float) -> tuple[Array, Array]:
    """What it multiplies each channel by, and then adds."""
    scale = layer["weight"] / np.sqrt(layer["running_var"] + epsilon)
    return scale, layer["bias"] - layer["running_mean"] * scale


class Record:
    """Stands for an object of any class, and has its attributes."""

    def __init__(self, *arguments: Any) -> None:
        pass

    def __setitem__(self, key: Any, value: Any) -> None:
        pass

    def extend(self, items: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):
            vars(self).update(state)
            for group in ("_parameters", "_buffers", "_modules"):
                vars(self).update(vars(self).pop(group, {}))

    def arrays(self, prefix: str = "") -> dict[str, Array]:
        """Named as in PyTorch's `state_dict`."""
        found = {}
        for name, value in vars(self).items():
            if isinstance(value, Record):
                found.update(value.arrays(f"{prefix}{name}."))
            elif isinstance(value, np.ndarray):
                found[prefix + name] = value
        return found


def _tensor(storage: Array, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *rest: Any) -> Array:
    size = storage.itemsize
    # Unlike as_strided, this refuses to reach beyond the storage.
    return np.ndarray(shape, storage.dtype, storage, offset * size, [stride * size for stride in strides])


class _Reader(pickle.Unpickler):
    def __init__(self, archive: zipfile.ZipFile) -> None:
        main = min((name for name in archive.namelist() if name.endswith("/data.pkl")), key=len)
        super().__init__(archive.open(main))
        self._archive, self._folder = archive, main.removesuffix(".pkl")

    def find_class(self, module: str, name: str) -> Any:
        known = {
            "OrderedDict": OrderedDict,
            "_rebuild_tensor_v2": _tensor,
            "_rebuild_parameter": lambda tensor, *rest: tensor,
        }
        return known.get(name) or type(name, (Record,), {})

    def persistent_load(self, reference: Any) -> Array:
        _, kind, key, *_ = reference
        return np.frombuffer(self._archive.read(f"{self._folder}/{key}"), STORAGES.get(kind.__name__, "u1"))


def read_checkpoint(path: Path) -> Any:
    """What `torch.save` or `torch.jit.save` wrote."""
    with zipfile.ZipFile(path) as archive:
        return _Reader(archive).load()

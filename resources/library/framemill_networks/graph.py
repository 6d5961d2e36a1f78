"""Puts an ONNX file together. Values are known by the names that the methods give."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from .weights import Array, Weights

OPERATOR_SET, FILE_FORMAT = 20, 9
# A text stands for an extent that is decided when the network is loaded.
Extents = Sequence["int | str"]


class Graph:
    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="framemill")

    def input(self, name: str, shape: Extents, is_whole: bool = False) -> str:
        kind = onnx.TensorProto.INT64 if is_whole else onnx.TensorProto.FLOAT
        self._graph.input.append(onnx.helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, shape: Extents) -> None:
        self._graph.node.append(onnx.helper.make_node("Identity", [value], [name]))
        self._graph.output.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))

    def save(self, path: Path) -> None:
        operators = [onnx.helper.make_opsetid("", OPERATOR_SET)]
        onnx.save(onnx.helper.make_model(self._graph, opset_imports=operators, ir_version=FILE_FORMAT), path)

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is no name becomes a constant: of FP32, unless it holds whole numbers."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        name = f"{operator}{len(self._graph.node)}"
        self._graph.node.append(onnx.helper.make_node(operator, names, [name], name, **attributes))
        return name

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"constant{len(self._graph.initializer)}"
        typed = array.astype(np.int64 if array.dtype.kind == "i" else np.float32)
        self._graph.initializer.append(onnx.numpy_helper.from_array(typed, name))
        return name

    def reshape(self, x: str, *shape: int) -> str:
        """An extent of 0 stays as it is."""
        return self("Reshape", x, shape)

    def transpose(self, x: str, *order: int) -> str:
        return self("Transpose", x, perm=order)

    def channels_first(self, x: str) -> str:
        return self.transpose(x, 0, 3, 1, 2)

    def channels_last(self, x: str) -> str:
        return self.transpose(x, 0, 2, 3, 1)

    def slice(self, x: str, axis: int, start: int, end: int) -> str:
        return self("Slice", x, [start], [end], [axis])

    def affine(self, x: str, weight: Array, bias: Array) -> str:
        return self("Add", self("MatMul", x, weight.T), bias)

    def linear(self, x: str, layer: Weights) -> str:
        return self.affine(x, layer["weight"], layer["bias"])

    def normalize(self, x: str, layer: Weights, epsilon: float = 1e-5) -> str:
        return self("LayerNormalization", x, layer["weight"], layer["bias"], epsilon=epsilon)

    def convolve(self, x: str, weight: Array, bias: Array, stride: int = 1) -> str:
        return self("Conv", x, weight, bias, strides=[stride] * 2, pads=[weight.shape[-1] // 2] * 4)

    def patches(self, picture: str, side: int, patch: int) -> str:
        """As [1, rows, columns, numbers], a patch's numbers being in the order of row, column and channel."""
        count = side // patch
        blocks = self.reshape(picture, 3, count, patch, count, patch)
        return self.reshape(self.transpose(blocks, 1, 3, 2, 4, 0), 1, count, count, -1)

    def attend(self, queries: str, keys: str, values: str, heads: int, width: int, mask: str | None = None) -> str:
        """All are [groups, tokens, width]. In this form the GPU's compiler makes one kernel of it."""
        queries, keys, values = (self.reshape(x, 0, 0, heads, -1) for x in (queries, keys, values))
        logits = self("MatMul", self.transpose(queries, 0, 2, 1, 3), self.transpose(keys, 0, 2, 3, 1))
        logits = self("Mul", logits, (width // heads) ** -0.5)
        weights = self("Softmax", self("Add", logits, mask) if mask else logits, axis=-1)
        mixed = self("MatMul", weights, self.transpose(values, 0, 2, 1, 3))
        return self.reshape(self.transpose(mixed, 0, 2, 1, 3), 0, 0, -1)

    def thirds(self, x: str, axis: int, width: int) -> list[str]:
        return [self.slice(x, axis, part * width, (part + 1) * width) for part in range(3)]


def save_set(folder: Path, architecture: str, graphs: Mapping[str, Graph], files: Sequence[str] = ()) -> None:
    for name, graph in graphs.items():
        graph.save(folder / f"{name}.onnx")
    manifest = {"architecture": architecture, "networks": {name: f"{name}.onnx" for name in graphs}, "files": files}
    (folder / "framemill-model.json").write_text(json.dumps(manifest))

"""YOLO-World's second generation (Cheng et al., arXiv 2401.17270), from Ultralytics' checkpoints.

The picture's size and the number of names are left open. The names only decide weights, which the GPU's compiler
therefore computes once.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from . import openai_clip
from .graph import Graph, save_set
from .weights import Array, Record, Weights, batch_normalization, read_checkpoint

LONGEST_SIDE = 640
STRIDES = (8, 16, 32)


def members(layers: Any) -> list[Any]:
    return [layer for name, layer in vars(layers).items() if name.isdigit()]


def floats(array: Array) -> Array:
    return np.asarray(array, np.float32)


def scale_and_shift(norm: Any) -> tuple[Array, Array]:
    return batch_normalization(Weights(norm.arrays()), norm.eps)


class Builder:
    """Has a method for each class of layer in a checkpoint."""

    def __init__(self, name_length: int) -> None:
        self.g = Graph()
        self.picture = self.g.input("image", [1, 3, "height", "width"])
        self.names = self.g.reshape(self.g.input("names", [1, "names", name_length]), -1, name_length)

    def convolution(self, layer: Any, x: str) -> str:
        scale, shift = scale_and_shift(layer.bn)
        x = self.g.convolve(x, floats(layer.conv.weight) * scale[:, None, None, None], shift, layer.conv.stride[0])
        return self.g("Mul", x, self.g("Sigmoid", x)) if type(layer.act).__name__ == "SiLU" else x

    def branches(self, layer: Any, x: str) -> str:
        x = self.convolution(layer.cv1, x)
        parts = [self.g.slice(x, 1, start, start + layer.c) for start in (0, layer.c)]
        for block in members(layer.m):
            inner = self.convolution(block.cv2, self.convolution(block.cv1, parts[-1]))
            parts.append(self.g("Add", inner, parts[-1]) if block.add else inner)
        if hasattr(layer, "attn"):
            parts.append(self.gated_by_names(layer.attn, parts[-1]))
        return self.convolution(layer.cv2, self.g("Concat", *parts, axis=1))

    def gated_by_names(self, layer: Any, x: str) -> str:
        """Each group of channels passes as far as it resembles any of the names."""
        g, groups, width = self.g, layer.nh, layer.hc
        guides = g.affine(self.names, floats(layer.gl.weight) / width**0.5, floats(layer.gl.bias) / width**0.5)
        filters = g.reshape(g.transpose(g.reshape(guides, -1, groups, width), 1, 0, 2), -1, width, 1, 1)

        def grouped(features: str) -> str:
            return g.reshape(g.channels_last(features), 0, 0, 0, groups, -1)

        likeness = g("Conv", self.convolution(layer.ec, x) if layer.ec else x, filters, group=groups)
        gates = g("Sigmoid", g("Add", g("ReduceMax", grouped(likeness), [4]), floats(layer.bias)[:, None]))
        passed = g("Mul", grouped(self.convolution(layer.proj_conv, x)), gates)
        return g.channels_first(g.reshape(passed, 0, 0, 0, -1))

    def pyramid(self, layer: Any, x: str) -> str:
        parts, side = [self.convolution(layer.cv1, x)], layer.m.kernel_size
        for _ in range(3):
            parts.append(self.g("MaxPool", parts[-1], kernel_shape=[side] * 2, pads=[side // 2] * 4))
        return self.convolution(layer.cv2, self.g("Concat", *parts, axis=1))

    def enlarged(self, layer: Any, x: str) -> str:
        return self.g("Resize", x, "", [1.0, 1.0, 2.0, 2.0], mode="nearest")

    def joined(self, layer: Any, parts: list[str]) -> str:
        return self.g("Concat", *parts, axis=1)

    def distances(self, layers: Any, x: str) -> str:
        first, second, last = members(layers)
        x = self.convolution(second, self.convolution(first, x))
        return self.g.convolve(x, floats(last.weight), floats(last.bias))

    def logits(self, layers: Any, contrast: Any, x: str) -> str:
        """The last layer, its normalisation and the product with the names are all linear, and so are one layer."""
        g, (first, second, last) = self.g, members(layers)
        scale, shift = (part * np.exp(floats(contrast.logit_scale)) for part in scale_and_shift(contrast.norm))
        weight = g("MatMul", self.names, floats(last.weight)[..., 0, 0] * scale[:, None])
        bias = g.affine(self.names, (floats(last.bias) * scale + shift)[None], floats(contrast.bias))
        x = self.convolution(second, self.convolution(first, x))
        return g("Conv", x, g.reshape(weight, 0, 0, 1, 1), g.reshape(bias, -1))

    def head(self, layer: Any, maps: list[str]) -> str:
        g = self.g

        def in_a_row(levels: list[str]) -> str:
            return g("Concat", *(g.reshape(level, 0, 0, -1) for level in levels), axis=2)

        def by_cell(corners: Any) -> str:
            """Four numbers for each cell, from a function of its centre and its stride."""
            levels = []
            for x, stride in zip(maps, STRIDES, strict=True):
                down, across = (np.indices([LONGEST_SIDE // stride] * 2) + 0.5) * stride
                grid = np.stack(corners(across, down, np.full_like(down, stride)))[None]
                levels.append(g("Slice", grid, [0, 0], g("Shape", x, start=2), [2, 3]))
            return in_a_row(levels)

        bins = in_a_row([self.distances(*level) for level in zip(members(layer.cv2), maps, strict=True)])
        shares = g("Softmax", g.transpose(g.reshape(bins, 1, 4, layer.reg_max, -1), 0, 2, 1, 3), axis=1)
        reach = g.reshape(g("Conv", shares, floats(layer.dfl.conv.weight)), 1, 4, -1)
        reach = g("Mul", reach, by_cell(lambda x, y, stride: (-stride, -stride, stride, stride)))
        g.output("boxes", g("Add", reach, by_cell(lambda x, y, stride: (x, y, x, y))), [1, 4, "cells"])
        levels = zip(members(layer.cv3), members(layer.cv4), maps, strict=True)
        g.output("scores", g("Sigmoid", in_a_row([self.logits(*level) for level in levels])), [1, "names", "cells"])
        return "scores"


def detector(model: Record, name_length: int) -> Graph:
    builder = Builder(name_length)
    methods: dict[str, Any] = {
        "Conv": builder.convolution,
        "C2f": builder.branches,
        "C2fAttn": builder.branches,
        "SPPF": builder.pyramid,
        "Upsample": builder.enlarged,
        "Concat": builder.joined,
        "WorldDetect": builder.head,
    }
    results: dict[int, str] = {-1: builder.picture}
    for index, layer in enumerate(members(vars(model)["model"])):
        taken = results[layer.f] if isinstance(layer.f, int) else [results[source] for source in layer.f]
        results[index] = results[-1] = methods[type(layer).__name__](layer, taken)
    return builder.g


def convert(source: Path, target: Path) -> None:
    checkpoint, words = read_checkpoint(source / "detector.pt"), openai_clip.read_with_tokenizer(source, target)
    found = detector(checkpoint.get("ema") or checkpoint["model"], words["text_projection"].shape[1])
    save_set(target, "yolo-world", {"detector": found, "text": openai_clip.text_network(words)}, ["tokenizer.json"])

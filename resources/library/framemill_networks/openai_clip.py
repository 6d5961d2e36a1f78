"""CLIP (Radford et al., arXiv 2103.00020), from OpenAI's checkpoints and vocabulary."""

from __future__ import annotations

import gzip
import math
from pathlib import Path

import numpy as np
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

from .graph import Graph, save_set
from .weights import Weights, batch_normalization, read_checkpoint

HEAD_WIDTH = 64
# Its activation is x * sigmoid(STEEPNESS * x), which is SiLU between rescaled weights.
STEEPNESS = 1.702
START, END, END_OF_WORD = "<|startoftext|>", "<|endoftext|>", "</w>"


def transformer(g: Graph, x: str, blocks: Weights, mask: str | None = None) -> str:
    for block in blocks:
        attention, width = block / "attn", len(block["ln_1.bias"])
        parts = g.affine(g.normalize(x, block / "ln_1"), attention["in_proj_weight"], attention["in_proj_bias"])
        queries, keys, values = g.thirds(parts, 2, width)
        mixed = g.attend(queries, keys, values, width // HEAD_WIDTH, width, mask)
        x = g("Add", g.linear(mixed, attention / "out_proj"), x)
        first, second = block / "mlp.c_fc", block / "mlp.c_proj"
        wide = g.affine(g.normalize(x, block / "ln_2"), first["weight"] * STEEPNESS, first["bias"] * STEEPNESS)
        x = g("Add", g.affine(g("Mul", wide, g("Sigmoid", wide)), second["weight"] / STEEPNESS, second["bias"]), x)
    return x


def with_embedding(g: Graph, value: str, length: int) -> Graph:
    g.output("embedding", g.reshape(value, 1, length), [1, length])
    return g


def vision_transformer(layers: Weights) -> Graph:
    g, weight, places = Graph(), layers["conv1.weight"], layers["positional_embedding"]
    count, patch = len(places) - 1, weight.shape[-1]
    side = math.isqrt(count) * patch
    patches = g.reshape(g.patches(g.input("image", [1, 3, side, side]), side, patch), 1, count, -1)
    x = g.affine(patches, weight.transpose(0, 2, 3, 1).reshape(len(weight), -1), places[1:])
    x = g("Concat", (layers["class_embedding"] + places[0])[None, None], x, axis=1)
    x = transformer(g, g.normalize(x, layers / "ln_pre"), layers / "transformer.resblocks")
    x = g("MatMul", g.normalize(g.slice(x, 1, 0, 1), layers / "ln_post"), layers["proj"])
    return with_embedding(g, x, layers["proj"].shape[1])


def residual_network(layers: Weights) -> Graph:
    g, pool = Graph(), layers / "attnpool"

    def convolved(x: str, convolution: Weights, norm: Weights, stride: int = 1) -> str:
        scale, shift = batch_normalization(norm, 1e-5)
        return g.convolve(x, convolution["weight"] * scale[:, None, None, None], shift, stride)

    def numbered(x: str, block: Weights, number: int, stride: int = 1) -> str:
        return convolved(x, block / f"conv{number}", block / f"bn{number}", stride)

    def halved(x: str, is_wanted: bool = True) -> str:
        return g("AveragePool", x, kernel_shape=[2, 2], strides=[2, 2]) if is_wanted else x

    count, width = pool["positional_embedding"].shape
    side = math.isqrt(count - 1) * 32
    x = g.input("image", [1, 3, side, side])
    for number in (1, 2, 3):
        x = g("Relu", numbered(x, layers, number, 2 if number == 1 else 1))
    x = halved(x)
    for stage in (1, 2, 3, 4):
        for place, block in enumerate(layers / f"layer{stage}"):
            halves = stage > 1 and place == 0
            inner = halved(g("Relu", numbered(g("Relu", numbered(x, block, 1)), block, 2)), halves)
            if shortcut := block / "downsample":
                x = convolved(halved(x, halves), shortcut / 0, shortcut / 1)
            x = g("Relu", g("Add", numbered(inner, block, 3), x))

    x = g.reshape(g.channels_last(x), 1, -1, width)
    x = g("Add", g("Concat", g("ReduceMean", x, [1]), x, axis=1), pool["positional_embedding"])
    query = g.linear(g.slice(x, 1, 0, 1), pool / "q_proj")
    x = g.attend(query, g.linear(x, pool / "k_proj"), g.linear(x, pool / "v_proj"), width // HEAD_WIDTH, width)
    return with_embedding(g, g.linear(x, pool / "c_proj"), len(pool["c_proj.bias"]))


def text_network(weights: Weights) -> Graph:
    g, places = Graph(), weights["positional_embedding"]
    tokens = g.input("tokens", [1, len(places)], is_whole=True)
    x = g("Add", g("Gather", weights["token_embedding.weight"], tokens), places)
    # Far enough below any logit to count as minus infinity, and within FP16.
    later_tokens = g.constant(np.triu(np.full((len(places),) * 2, -3e4), 1))
    x = transformer(g, x, weights / "transformer.resblocks", later_tokens)
    # The token that ends a text has the highest number.
    end = g("Gather", x, g("ArgMax", tokens, axis=1, keepdims=0), axis=1)
    x = g("MatMul", g.normalize(end, weights / "ln_final"), weights["text_projection"])
    return with_embedding(g, x, weights["text_projection"].shape[1])


def tokenizer(vocabulary: Path, size: int) -> Tokenizer:
    """Its numbers go to the bytes, the bytes that end a word, the merged pairs, and the two marks."""
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    words = [*letters, *(letter + END_OF_WORD for letter in letters)]
    lines = gzip.decompress(vocabulary.read_bytes()).decode().split("\n")[1 : size - len(words) - 1]
    merges = [tuple(line.split()) for line in lines]
    words += [*map("".join, merges), START, END]
    made = Tokenizer(models.BPE(dict(zip(words, range(size), strict=True)), merges, end_of_word_suffix=END_OF_WORD))
    made.normalizer = normalizers.Lowercase()
    pieces = Regex(r"'(?:s|t|re|ve|m|ll|d)|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+")
    made.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(pieces, "removed", invert=True),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    marks = [(START, size - 2), (END, size - 1)]
    made.post_processor = processors.TemplateProcessing(f"{START} $A {END}", special_tokens=marks)
    return made


def read_with_tokenizer(source: Path, target: Path) -> Weights:
    weights = Weights(read_checkpoint(source / "clip.pt").arrays())
    tokenizer(source / "vocabulary.txt.gz", len(weights["token_embedding.weight"])).save(str(target / "tokenizer.json"))
    return weights


def convert(source: Path, target: Path) -> None:
    weights = read_with_tokenizer(source, target)
    image = (residual_network if weights / "visual.attnpool" else vision_transformer)(weights / "visual")
    save_set(target, "openai-clip", {"image": image, "text": text_network(weights)}, ["tokenizer.json"])

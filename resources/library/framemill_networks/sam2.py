"""SAM 2 for still pictures (Ravi et al., arXiv 2408.00714), from the files that Meta publishes for transformers."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from .graph import Graph, save_set
from .weights import Array, Weights

Settings = dict[str, Any]
# Of the masks' grid and the encoder's first map, in pixels of the input.
CELL = 4


def bicubic_matrix(source: int, target: int) -> Array:
    """Enlarges one axis as PyTorch does."""
    centres = (np.arange(target) + 0.5) * source / target - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    x = np.abs(taps - centres[:, None])
    heights = np.where(x <= 1, (1.25 * x - 2.25) * x * x + 1, -0.75 * (((x - 5) * x + 8) * x - 4))
    matrix = np.zeros((target, source))
    np.add.at(matrix, (np.arange(target)[:, None], taps.clip(0, source - 1)), heights)
    return matrix


def first_map(g: Graph, trunk: Weights, side: int) -> str:
    """The window of 7 pixels and stride 4 is taken as one of 2 patches, which the fastest kernels can run."""
    layer, cells = trunk / "patch_embed.projection", side // CELL
    weight = np.pad(layer["weight"], ((0, 0), (0, 0), (1, 0), (1, 0))).reshape(-1, 3, 2, CELL, 2, CELL)
    weight = weight.transpose(0, 3, 5, 1, 2, 4).reshape(len(weight), -1, 2, 2)
    patches = g.channels_first(g.patches(g.input("image", [1, 3, side, side]), side, CELL))
    x = g.channels_last(g("Conv", patches, weight, layer["bias"], pads=[1, 1, 0, 0]))

    coarse, fine = trunk["pos_embed"], trunk["pos_embed_window"]
    enlarge = bicubic_matrix(coarse.shape[-1], cells)
    places = enlarge @ coarse @ enlarge.T + np.tile(fine, [cells // fine.shape[-1]] * 2)
    return g("Add", x, places.transpose(0, 2, 3, 1))


def halved(g: Graph, x: str) -> str:
    return g.channels_last(g("MaxPool", g.channels_first(x), kernel_shape=[2, 2], strides=[2, 2]))


def attend_in_windows(g: Graph, x: str, layer: Weights, side: int, window: int, heads: int, halves: bool) -> str:
    count, margin, width = -(-side // window), -side % window, len(layer["proj.bias"])
    if margin:
        # With four axes, the GPU's compiler would take the second for the channels.
        x = g("Pad", g.reshape(x, side, side, -1), [0, 0, 0, margin, margin, 0])
    x = g.transpose(g.reshape(x, count, window, count, window, -1), 0, 2, 1, 3, 4)
    x = g.linear(g.reshape(x, count**2, window**2, -1), layer / "qkv")
    queries, keys, values = g.thirds(x, 2, width)
    if halves:
        # The windows lie one below the other, as one picture.
        queries = g.reshape(halved(g, g.reshape(queries, 1, -1, window, width)), count**2, -1, width)
        side, window = side // 2, window // 2
    x = g.reshape(g.attend(queries, keys, values, heads, width), count, count, window, window, width)
    x = g.reshape(g.transpose(x, 0, 2, 1, 3, 4), 1, count * window, count * window, width)
    return g.linear(g("Slice", x, [0, 0], [side, side], [1, 2]), layer / "proj")


def stage_maps(g: Graph, trunk: Weights, settings: Settings, side: int) -> list[str]:
    """Hiera. Each stage begins by halving the map, with the windows of the stage before."""
    x, maps, side, index = first_map(g, trunk, side), [], side // CELL, 0
    for stage, depth in enumerate(settings["blocks_per_stage"]):
        for place in range(depth):
            block, halves = trunk / "blocks" / index, stage > 0 and place == 0
            window = settings["window_size_per_stage"][stage - halves]
            if index in settings["global_attention_blocks"]:
                window = side
            heads = settings["num_attention_heads_per_stage"][stage]
            normal = g.normalize(x, block / "layer_norm1", settings["layer_norm_eps"])
            if halves:
                x = halved(g, g.linear(normal, block / "proj"))
            x = g("Add", attend_in_windows(g, normal, block / "attn", side, window, heads, halves), x)
            normal = g.normalize(x, block / "layer_norm2", settings["layer_norm_eps"])
            x = g("Add", g.linear(g("Gelu", g.linear(normal, block / "mlp.proj_in")), block / "mlp.proj_out"), x)
            side, index = side // 2 if halves else side, index + 1
        maps.append(x)
    return maps


def feature_shapes(weights: Weights, side: int) -> dict[str, list[int]]:
    cells, width = side // CELL, weights["no_memory_embedding"].size
    return {
        "features": [1, (cells // 4) ** 2, width],
        "medium_features": [1, cells // 2, cells // 2, width // 4],
        "fine_features": [1, cells, cells, width // 8],
    }


def encoder(weights: Weights, settings: Settings) -> Graph:
    g, side = Graph(), settings["image_size"]
    maps = stage_maps(g, weights / "vision_encoder.backbone", settings["vision_config"]["backbone_config"], side)
    necks = [(layer["weight"][..., 0, 0], layer["bias"]) for layer in weights / "vision_encoder.neck.convs"][::-1]
    shapes = feature_shapes(weights, side)

    # What stands for "no earlier frame" and "no mask given" is the same for every picture.
    absent = weights["no_memory_embedding"].ravel() + weights["prompt_encoder.no_mask_embed.weight"].ravel()
    coarsest = g.channels_first(g.affine(maps[3], *necks[3]))
    enlarged = g("Resize", coarsest, "", [1.0, 1.0, 2.0, 2.0], mode="nearest")
    coarse = g("Add", g.affine(maps[2], necks[2][0], necks[2][1] + absent), g.channels_last(enlarged))
    g.output("features", g.reshape(coarse, *shapes["features"]), shapes["features"])
    for level, name in ((1, "medium_features"), (0, "fine_features")):
        layer = weights / f"mask_decoder.conv_s{level}"
        narrowing, (weight, bias) = layer["weight"][..., 0, 0], necks[level]
        g.output(name, g.affine(maps[level], narrowing @ weight, narrowing @ bias + layer["bias"]), shapes[name])
    return g


def prompt_tokens(g: Graph, weights: Weights, waves: Array) -> str:
    """Points are shares of the picture's sides. Labels: 0 outside, 1 inside, 2 and 3 a box's corners, 4 none."""
    points, labels = g.input("points", [1, "points", 2]), g.input("labels", [1, "points"], is_whole=True)
    # A matrix product would round the coordinates to FP16.
    x, y = (g("Mul", g.slice(points, 2, axis, axis + 1), 2 * waves[axis]) for axis in (0, 1))
    angles = g("Sub", g("Add", x, y), waves.sum(0))
    places = g("Concat", g("Sin", angles), g("Cos", angles), axis=2)
    places = g("Mul", places, g("Gather", [[1.0]] * 4 + [[0.0]], labels))
    kinds = [weights[f"prompt_encoder.{name}_embed.weight"] for name in ("point", "not_a_point")]
    questions = [weights[f"mask_decoder.{name}.weight"] for name in ("obj_score_token", "iou_token", "mask_tokens")]
    prompts = g("Add", places, g("Gather", np.concatenate(kinds), labels))
    return g("Concat", np.concatenate(questions)[None], prompts, axis=1)


def perceptron(g: Graph, x: str, layers: Weights) -> str:
    for layer in (layers / "proj_in", *(layers / "layers")):
        x = g("Relu", g.linear(x, layer))
    return g.linear(x, layers / "proj_out")


def exchange(g: Graph, prompts: str, features: str, places: str, layers: Weights, heads: int) -> tuple[str, str]:
    """The transformer in which the tokens and the picture attend to each other."""

    def attend(layer: Weights, queries: str, keys: str, values: str) -> str:
        parts = [g.linear(x, layer / f"{name}_proj") for name, x in zip("qkv", (queries, keys, values), strict=True)]
        return g.linear(g.attend(parts[0], parts[1], parts[2], heads, len(layer["q_proj.bias"])), layer / "o_proj")

    def added(x: str, change: str, norm: Weights) -> str:
        return g.normalize(g("Add", change, x), norm)

    tokens = prompts
    for index, block in enumerate(layers / "layers"):
        if index == 0:
            tokens = g.normalize(attend(block / "self_attn", tokens, tokens, tokens), block / "layer_norm1")
        else:
            placed = g("Add", tokens, prompts)
            tokens = added(tokens, attend(block / "self_attn", placed, placed, tokens), block / "layer_norm1")
        picture = g("Add", features, places)
        seen = attend(block / "cross_attn_token_to_image", g("Add", tokens, prompts), picture, features)
        tokens = added(tokens, seen, block / "layer_norm2")
        tokens = added(tokens, perceptron(g, tokens, block / "mlp"), block / "layer_norm3")
        told = attend(block / "cross_attn_image_to_token", picture, g("Add", tokens, prompts), tokens)
        features = added(features, told, block / "layer_norm4")
    seen = attend(layers / "final_attn_token_to_image", g("Add", tokens, prompts), g("Add", features, places), features)
    return added(tokens, seen, layers / "layer_norm_final_attn"), features


def decoder(weights: Weights, settings: Settings) -> Graph:
    g, side, layers = Graph(), settings["image_size"], weights / "mask_decoder"
    features, medium, fine = (g.input(name, shape) for name, shape in feature_shapes(weights, side).items())
    cells, waves = side // CELL, 2 * np.pi * weights["shared_image_embedding.positional_embedding"]
    centres = (np.arange(cells // 4) + 0.5) / (cells // 4) * 2 - 1
    angles = np.stack(np.meshgrid(centres, centres), -1).reshape(1, -1, 2) @ waves
    places = g.constant(np.concatenate([np.sin(angles), np.cos(angles)], -1))
    heads = settings["mask_decoder_config"]["num_attention_heads"]
    tokens, features = exchange(g, prompt_tokens(g, weights, waves), features, places, layers / "transformer", heads)

    def doubled(x: str, layer: Weights, details: str) -> str:
        x = g("ConvTranspose", g.channels_first(x), layer["weight"], layer["bias"], strides=[2, 2])
        return g("Add", g.channels_last(x), details)

    x = doubled(g.reshape(features, 1, cells // 4, cells // 4, -1), layers / "upscale_conv1", medium)
    x = doubled(g("Gelu", g.normalize(x, layers / "upscale_layer_norm", 1e-6)), layers / "upscale_conv2", fine)
    prototypes = g.transpose(g.reshape(g("Gelu", x), 1, cells**2, -1), 0, 2, 1)
    mixtures = [
        perceptron(g, g.slice(tokens, 1, 2 + index, 3 + index), layer)
        for index, layer in enumerate(layers / "output_hypernetworks_mlps")
    ]
    count = len(mixtures)
    masks = g.reshape(g("MatMul", g("Concat", *mixtures, axis=1), prototypes), 1, count, cells, cells)
    g.output("masks", masks, [1, count, cells, cells])
    quality = g("Sigmoid", perceptron(g, g.slice(tokens, 1, 1, 2), layers / "iou_prediction_head"))
    g.output("quality", g.reshape(quality, 1, count), [1, count])

    # These two let the masks stay on the GPU: where each one lies, and how much the first depends on its threshold.
    g.output(
        "peaks",
        g("Concat", *(g("ReduceMax", masks, [axis], keepdims=0) for axis in (2, 3)), axis=2),
        [1, count, 2 * cells],
    )
    margin = settings["mask_decoder_config"]["dynamic_multimask_stability_delta"]
    inside = g("Greater", g.slice(masks, 1, 0, 1), [[[margin]], [[-margin]]])
    g.output("row_areas", g("ReduceSum", g("Cast", inside, to=1), [3], keepdims=0), [1, 2, cells])
    return g


def convert(source: Path, target: Path) -> None:
    weights = Weights(load_file(source / "model.safetensors"))
    settings = json.loads((source / "config.json").read_text())
    save_set(target, "sam2", {"encoder": encoder(weights, settings), "decoder": decoder(weights, settings)})

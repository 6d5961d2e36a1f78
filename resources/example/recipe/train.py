"""Draws random towns, trains the detector on them, and writes it as ONNX."""

from __future__ import annotations

import argparse
import math
import multiprocessing
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from network import STRIDE, Detector, cell_centres, export
from torch import Tensor
from torch.nn import functional
from town import THEMES, Town, View
from vehicles import CLASSES

FIRST_SEED = 1000  # The example's own scenes have lower seeds, so training never sees them.
SCENE_SIZE = 2048
CROP_SIZE = 320
MOST_OBJECTS = 192  # In one crop.
PADDING = 114 / 255


def draw_scene(seed: int) -> tuple[np.ndarray, list[list[float]]]:
    cv2.setNumThreads(1)
    rng = Random(seed)
    view = View(
        theme=list(THEMES)[seed % len(THEMES)],
        seed=seed,
        angle=rng.choice((0, 90, 180, 270)) + rng.uniform(-30, 30) * rng.choice((0, 1, 1, 1, 1)),
        shore=rng.uniform(-70, 90),
        pixels_per_metre=rng.uniform(8, 13),
        size=(SCENE_SIZE, SCENE_SIZE),
    )
    town = Town(view)
    _, jpeg = cv2.imencode(".jpg", town.photograph()[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 90)])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))[..., ::-1], town.objects()


class Scenes:
    """Random crops: mirrored, tinted, and reduced by up to 3.3, as a whole 1080p frame is for the model."""

    def __init__(self, count: int, device: torch.device) -> None:
        with multiprocessing.Pool() as pool:
            pictures, objects = zip(*pool.map(draw_scene, range(FIRST_SEED, FIRST_SEED + count), 1), strict=True)
        self.device = device
        self.pictures = torch.from_numpy(np.stack(pictures)).to(device)
        self.objects = torch.tensor([-9999.0, -9999, -9998, -9998, 0]).repeat(
            count, max(map(len, objects)) + MOST_OBJECTS, 1
        )
        for index, boxes in enumerate(objects):
            self.objects[index, : len(boxes)] = torch.tensor(boxes).reshape(-1, 5)
        self.objects = self.objects.to(device)

    def batch(self, size: int) -> tuple[Tensor, Tensor, Tensor]:
        """Images, their boxes [size, objects, left top right bottom], which may lie outside, and their classes."""
        chosen = torch.randint(len(self.pictures), (size,), device=self.device)
        zoom = 0.8 * (3.3 / 0.8) ** self._random(size, 1) ** 1.5
        margin = 0.4 * CROP_SIZE * zoom
        centre = margin + self._random(size, 2) * (SCENE_SIZE - 2 * margin)
        step = zoom * (self._random(size, 2) - 0.5).sign()

        pixels = torch.arange(CROP_SIZE, device=self.device) + 0.5 - CROP_SIZE / 2
        places = centre[..., None] + step[..., None] * pixels - 0.5
        images = self._sample(chosen, places[:, 0], places[:, 1])
        images = images * (0.8 + 0.3 * self._random(size, 1, 1, 1) + 0.1 * self._random(size, 3, 1, 1))

        objects = self.objects[chosen]
        corners = (objects[..., :4].unflatten(2, (2, 2)) - centre[:, None, None]) / step[:, None, None]
        nearest = corners.mean(2).abs().amax(2).topk(MOST_OBJECTS, largest=False).indices
        boxes = torch.cat([corners.amin(2), corners.amax(2)], 2) + CROP_SIZE / 2
        return (
            images.clamp(0, 1),
            boxes.take_along_dim(nearest[..., None], 1),
            objects[..., 4].gather(1, nearest).long(),
        )

    def _random(self, *shape: int) -> Tensor:
        return torch.rand(shape, device=self.device)

    def _sample(self, chosen: Tensor, xs: Tensor, ys: Tensor) -> Tensor:
        """Bilinear, with a letterbox's grey outside the scene."""
        images = PADDING
        for x, y in ((xs.floor() + right, ys.floor() + down) for right in (0, 1) for down in (0, 1)):
            columns, rows = x.clamp(0, SCENE_SIZE - 1), y.clamp(0, SCENE_SIZE - 1)
            weights = ((1 - (ys - y).abs()) * (rows == y))[:, :, None] * ((1 - (xs - x).abs()) * (columns == x))[
                :, None
            ]
            colours = self.pictures[chosen[:, None, None], rows.long()[:, :, None], columns.long()[:, None]]
            images = images + (colours / 255 - PADDING).permute(0, 3, 1, 2) * weights[:, None]
        return images


def loss_of(predicted: Tensor, logits: Tensor, centres: Tensor, boxes: Tensor, classes: Tensor) -> Tensor:
    """The cells around an object's centre must find it, unless the crop cuts it: a neighbouring slice has it whole."""
    inside = boxes.clamp(0, CROP_SIZE)
    middles, sizes = (inside[..., :2] + inside[..., 2:]) / 2, inside[..., 2:] - inside[..., :2]
    visible = sizes.prod(2) / (boxes[..., 2:] - boxes[..., :2]).prod(2)
    reach = (0.2 * sizes).clamp(min=0.75 * STRIDE)
    distances = ((middles[..., None] - centres) / reach[..., None]).square().sum(2)
    distance, owner = distances.masked_fill(visible[..., None] < 0.7, math.inf).min(1)

    is_near = distance < 1
    is_positive = is_near & (visible.gather(1, owner) > 0.9)
    is_judged = is_positive | (distance > 2)
    wanted = (functional.one_hot(classes.gather(1, owner), len(CLASSES)) * is_positive[..., None]).mT.float()
    errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    class_loss = (errors * (wanted - logits.sigmoid()).abs() * is_judged[:, None]).sum() / is_positive.sum().clamp(
        min=1
    )

    # Every cell that may answer learns the box, so that non-maximum suppression can merge their answers.
    size = sizes.clamp(min=1).take_along_dim(owner[..., None], 1).mT
    shift = (predicted[:, :2] - middles.take_along_dim(owner[..., None], 1).mT) / size
    box_errors = 2 * shift.abs().sum(1) + (predicted[:, 2:] / size).log().abs().sum(1)
    weights = 0.5 * is_near + 0.5 * (distance <= 2)
    return class_loss + (box_errors * weights).sum() / weights.sum().clamp(min=1)


def train(scenes: Scenes, steps: int, batch_size: int) -> Detector:
    detector = Detector()
    detector.to(scenes.device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(detector.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.012, total_steps=steps, pct_start=0.1)
    centres = cell_centres(CROP_SIZE, scenes.device)
    for step in range(steps):
        images, boxes, classes = scenes.batch(batch_size)
        predicted, logits = detector(images, centres)
        loss = loss_of(predicted, logits, centres, boxes, classes)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(detector.parameters(), 5)
        optimiser.step()
        schedule.step()
        if step % 250 == 0 or step == steps - 1:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    return detector


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent.parent / "models/aerial-demo/1.onnx")
    parser.add_argument("--scenes", type=int, default=192)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--batch-size", type=int, default=48)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    scenes = Scenes(arguments.scenes, torch.device("cuda" if torch.cuda.is_available() else "cpu"))
    export(train(scenes, arguments.steps, arguments.batch_size), arguments.output)


if __name__ == "__main__":
    main()

"""A picture seen from straight above: a colour and a height for each point, from which the light follows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

Colour = tuple[float, float, float]  # Red, green and blue, from 0 to 255.
Point = tuple[float, float]

SUPERSAMPLING = 2
FRACTION_BITS = 4
SUN_SLOPE = 1.15  # Metres of height for each metre of shadow.
SHADOW_TINT = (0.52, 0.59, 0.74)
WHITE: Colour = (246, 245, 240)


def shade(colour: Colour, factor: float) -> Colour:
    return (min(255, colour[0] * factor), min(255, colour[1] * factor), min(255, colour[2] * factor))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share)


class Canvas:
    """`size` is the finished picture's width and height in pixels. `sun` is the direction of the sun, in radians."""

    def __init__(self, size: tuple[int, int], pixels_per_metre: float, sun: float, seed: int) -> None:
        self.size = size
        self.pixels_per_metre = pixels_per_metre
        self.scale = pixels_per_metre * SUPERSAMPLING
        self.sun = sun
        self.colours = np.zeros((size[1] * SUPERSAMPLING, size[0] * SUPERSAMPLING, 3), np.uint8)
        self.heights = np.zeros(self.colours.shape[:2], np.float32)
        self._generator = np.random.default_rng(seed)
        self._weathering = 0.5 * self.noise(14) + 0.35 * self.noise(4) + 0.25 * self.noise(1.1)

    def noise(self, width: float, height: float | None = None) -> np.ndarray:
        """Smooth noise of about unit deviation for each pixel, with features of this size in metres."""
        columns = int(self.size[0] / self.pixels_per_metre / width) + 2
        rows = int(self.size[1] / self.pixels_per_metre / (height or width)) + 2
        coarse = self._generator.standard_normal((rows, columns), np.float32)
        return cv2.resize(coarse, self.size, interpolation=cv2.INTER_CUBIC)

    def flood(self, colours: np.ndarray, height: float) -> None:
        """Covers everything with a picture of the finished size."""
        self.colours[:] = cv2.resize(colours.clip(0, 255).astype(np.uint8), self.heights.shape[::-1])
        self.heights[:] = height

    def photograph(self) -> np.ndarray:
        """The finished picture: weathered, with cast shadows and darker corners."""
        heights = self._reduce(self.heights)
        shadow = self._reduce(self._below(self._horizon(heights), start=0.25, full=1.3))
        surroundings = cv2.GaussianBlur(heights[::2, ::2], (0, 0), 0.45 * self.pixels_per_metre)
        corners = self._reduce(self._below(surroundings, start=0, full=2.2))
        picture = self._reduce(self.colours).astype(np.float32)
        greenness = ((picture[..., 1] - np.maximum(picture[..., 0], picture[..., 2])) / 30).clip(0, 1)
        for channel, (tint, on_grass) in enumerate(zip(SHADOW_TINT, (0.07, 0.03, 0.01), strict=True)):
            weathering = 1 + self._weathering * (0.016 + on_grass * greenness)
            picture[..., channel] *= weathering * (1 - shadow * (1 - tint)) * (1 - 0.24 * corners)
        return picture.clip(0, 255).astype(np.uint8)

    def _reduce(self, fine: np.ndarray) -> np.ndarray:
        return cv2.resize(fine, self.size, interpolation=cv2.INTER_AREA)

    def _horizon(self, heights: np.ndarray) -> np.ndarray:
        """The height below which each point lies in shadow. Each pass doubles the distance covered."""
        horizon, distance = heights, 1.0
        while distance < 12 * self.pixels_per_metre:
            move = np.array([[1, 0, -distance * math.cos(self.sun)], [0, 1, -distance * math.sin(self.sun)]])
            moved = cv2.warpAffine(horizon, move, self.size, borderMode=cv2.BORDER_REPLICATE)
            horizon = np.maximum(horizon, moved - SUN_SLOPE * distance / self.pixels_per_metre)
            distance *= 2
        return cv2.GaussianBlur(horizon, (0, 0), 0.09 * self.pixels_per_metre)

    def _below(self, level: np.ndarray, start: float, full: float) -> np.ndarray:
        """From 0 where a point is `start` metres below the level, to 1 where it is `full` metres below."""
        depth = cv2.resize(level, self.heights.shape[::-1])
        depth -= self.heights
        return cv2.convertScaleAbs((depth - start).clip(min=0), alpha=255 / (full - start)) * np.float32(1 / 255)


@dataclass(frozen=True)
class Pen:
    """Draws in metres, along its own axes u and v. Without a height, a shape is paint on what is there."""

    canvas: Canvas
    x: float
    y: float
    angle: float

    def at(self, u: float, v: float, turn: float = 0) -> Pen:
        x, y = self.locate(u, v)
        return replace(self, x=x, y=y, angle=self.angle + turn)

    def locate(self, u: float, v: float) -> Point:
        """In metres from the picture's top left corner."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + u * cos - v * sin, self.y + u * sin + v * cos

    def coordinates(self) -> tuple[np.ndarray, np.ndarray]:
        """The u and v of every pixel of the finished picture."""
        x = np.arange(self.canvas.size[0], dtype=np.float32)[None, :] / self.canvas.pixels_per_metre - self.x
        y = np.arange(self.canvas.size[1], dtype=np.float32)[:, None] / self.canvas.pixels_per_metre - self.y
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return x * cos + y * sin, y * cos - x * sin

    def sees(self, radius: float) -> bool:
        """Whether anything this near may be in the picture."""
        width, height = (side / self.canvas.pixels_per_metre for side in self.canvas.size)
        return -radius < self.x < width + radius and -radius < self.y < height + radius

    def sunlight(self, direction: float) -> float:
        """From -1 to 1: how much a slope that falls in this direction faces the sun."""
        return math.cos(self.angle + direction - self.canvas.sun)

    def polygon(self, points: Sequence[Point], colour: Colour, height: float | None = None) -> None:
        corners = [self._fixed([self.locate(u, v) for u, v in points])]
        cv2.fillPoly(self.canvas.colours, corners, colour, cv2.LINE_AA, FRACTION_BITS)
        if height is not None:
            cv2.fillPoly(self.canvas.heights, corners, height, cv2.LINE_8, FRACTION_BITS)

    def box(self, length: float, width: float, colour: Colour, height: float | None = None, radius: float = 0) -> None:
        """Centred on the pen, with its length along u."""
        self.polygon(rounded(length, width, radius), colour, height)

    def disc(self, radius: float, colour: Colour, height: float | None = None) -> None:
        unit = self.canvas.scale * 2**FRACTION_BITS
        centre, size = (round(self.x * unit), round(self.y * unit)), round(radius * unit)
        cv2.circle(self.canvas.colours, centre, size, colour, -1, cv2.LINE_AA, FRACTION_BITS)
        if height is not None:
            cv2.circle(self.canvas.heights, centre, size, height, -1, cv2.LINE_8, FRACTION_BITS)

    def line(self, points: Sequence[Point], width: float, colour: Colour, closed: bool = False) -> None:
        path = [self._fixed([self.locate(u, v) for u, v in points])]
        thickness = max(1, round(width * self.canvas.scale) - 1)
        cv2.polylines(self.canvas.colours, path, closed, colour, thickness, cv2.LINE_AA, FRACTION_BITS)

    def _fixed(self, points: Sequence[Point]) -> np.ndarray:
        return np.array(np.round(np.array(points) * (self.canvas.scale * 2**FRACTION_BITS)), np.int32)


def rounded(length: float, width: float, radius: float = 0) -> list[Point]:
    """The outline of a centred rectangle with round corners."""
    steps = 0 if radius == 0 else 4 if radius < 1 else 12
    points = []
    for corner, (along, across) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(steps + 1):
            angle = (corner + step / max(steps, 1)) * math.pi / 2
            u, v = along * (length / 2 - radius), across * (width / 2 - radius)
            points.append((u + radius * math.cos(angle), v + radius * math.sin(angle)))
    return points


def spaced(length: float, step: float) -> list[float]:
    """The centres of as many steps as fit into a centred length."""
    count = int(length / step)
    return [(index - (count - 1) / 2) * step for index in range(count)]

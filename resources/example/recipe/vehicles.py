"""What the detector is to find. A vehicle's nose points along its pen's u."""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random

from canvas import WHITE, Colour, Pen, Point, mix, rounded, shade, spaced

CLASSES = ["car", "truck", "bus", "boat"]
SIZES = {  # The least and the greatest length and width, in metres.
    "car": (4.0, 4.9, 1.8, 1.95),
    "truck": (8.0, 12.5, 2.4, 2.55),
    "bus": (10.5, 12.0, 2.5, 2.6),
    "boat": (6.5, 12.0, 2.5, 3.7),
}
BRIGHT: list[Colour] = [(214, 58, 52), (38, 104, 196), (244, 190, 48), (32, 150, 140), (236, 120, 44)]
PAINTS: dict[str, list[Colour]] = {
    "car": [*BRIGHT, WHITE, WHITE, WHITE, (196, 202, 210), (170, 178, 188), (40, 44, 54), (36, 60, 112), (150, 36, 48)],
    "truck": [*BRIGHT, WHITE],
    "bus": [(222, 56, 50), (248, 192, 40), (30, 140, 200), (52, 164, 104)],
    "boat": [(28, 68, 132), (28, 68, 132), (190, 52, 50), (30, 136, 160), (226, 214, 186)],
}
GLASS: Colour = (34, 48, 66)
TEAK: Colour = (200, 158, 108)
SEA_LEVEL = -1.4


@dataclass(frozen=True)
class Vehicle:
    kind: str
    start: Pen
    length: float
    width: float
    paint: Colour
    style: float  # From 0 to 1.
    speed: float = 0  # In metres a second.
    reach: float = 1e6  # It slows to a halt over this distance.

    def pen(self, time: float) -> Pen:
        return self.start.at(-self.reach * math.expm1(-self.speed * time / self.reach), 0)

    def outline(self) -> list[Point]:
        if self.kind == "boat":
            return hull(self.length, self.width)
        return rounded(self.length, self.width, 0.55 if self.kind == "car" else 0.3)

    def bounds(self, time: float) -> list[float]:
        """Left, top, right and bottom, in pixels."""
        pen = self.pen(time)
        xs, ys = zip(*(pen.locate(u, v) for u, v in self.outline()), strict=True)
        return [edge * pen.canvas.pixels_per_metre for edge in (min(xs), min(ys), max(xs), max(ys))]

    def draw(self, time: float) -> None:
        pen = self.pen(time)
        if pen.sees(self.length):
            {"car": draw_car, "truck": draw_truck, "bus": draw_bus, "boat": draw_boat}[self.kind](pen, self)


def random_vehicle(rng: Random, kind: str, pen: Pen) -> Vehicle:
    shortest, longest, narrowest, widest = SIZES[kind]
    size = rng.random()
    length, width = shortest + size * (longest - shortest), narrowest + size * (widest - narrowest)
    return Vehicle(kind, pen, length, width, shade(rng.choice(PAINTS[kind]), rng.uniform(0.94, 1.04)), rng.random())


def draw_car(pen: Pen, car: Vehicle) -> None:
    length, width = car.length, car.width
    pen.polygon(car.outline(), shade(car.paint, 0.78), 1.3)
    pen.box(length - 0.2, width - 0.3, car.paint, radius=0.5)
    front, back = 0.22 * length, (-0.44 if car.style < 0.5 else -0.33) * length
    pen.at((front + back) / 2, 0).box(front - back, width - 0.32, GLASS, radius=0.42)
    pen.at(front - 0.33, 0.2 * pen.sunlight(math.pi / 2)).box(0.25, 0.7, mix(GLASS, (150, 190, 220), 0.4))
    roof = pen.at((front + back) / 2 - 0.16, 0)
    roof.box(front - back - 1.25, width - 0.58, mix(car.paint, WHITE, 0.12), radius=0.2)
    if 0.35 < car.style < 0.6:
        roof.at(0.2, 0).box(0.45, 0.75, GLASS)
    for side in (-1, 1):
        pen.at(length / 2 - 0.22, side * (width / 2 - 0.42)).box(0.14, 0.3, (255, 250, 220))
        pen.at(0.13 - length / 2, side * (width / 2 - 0.45)).box(0.08, 0.3, (200, 40, 36))
        pen.at(front - 0.45, side * (width / 2 + 0.04)).box(0.1, 0.14, car.paint)


def draw_truck(pen: Pen, truck: Vehicle) -> None:
    pen.box(truck.length - 1, 1.4, (44, 46, 52), 1.1)
    cab = pen.at(truck.length / 2 - 1.05, 0)
    cab.box(2.1, truck.width - 0.1, shade(truck.paint, 0.85), 2.8, radius=0.35)
    cab.at(0.6, 0).box(0.45, truck.width - 0.45, GLASS, radius=0.15)
    cab.at(-0.3, 0).box(1.25, truck.width - 0.55, truck.paint, radius=0.2)
    cover = WHITE if truck.style < 0.65 else mix(truck.paint, (150, 156, 164), 0.3)
    load = pen.at(-1.25, 0)
    load.box(truck.length - 2.5, truck.width, shade(cover, 0.8), 3.6)
    load.box(truck.length - 2.8, truck.width - 0.3, cover)
    for u in spaced(truck.length - 2.8, 1.1):
        load.at(u, 0).box(0.04, truck.width - 0.3, shade(cover, 0.9))


def draw_bus(pen: Pen, bus: Vehicle) -> None:
    pen.polygon(bus.outline(), shade(bus.paint, 0.8), 3.1)
    pen.at(0.05, 0).box(bus.length - 0.3, bus.width - 0.2, GLASS, radius=0.3)
    pen.at(-0.25, 0).box(bus.length - 0.9, bus.width - 0.45, bus.paint, radius=0.3)
    cooler = pen.at(bus.length * (bus.style - 0.5) * 0.3, 0)
    cooler.box(2.8, 1.6, WHITE, 3.5, radius=0.3)
    for u in (-0.6, 0.6):
        cooler.at(u, 0).disc(0.36, (150, 156, 164))
    for end in (-0.37, 0.33):
        pen.at(end * bus.length, 0).box(0.8, 0.9, mix(bus.paint, WHITE, 0.65), radius=0.1)


def hull(length: float, width: float) -> list[Point]:
    shares = [step / 12 for step in range(13)]
    beams = [1 - ((share - 0.35) / 0.65) ** 2.4 if share > 0.35 else 1 - 1.4 * (0.35 - share) ** 2 for share in shares]
    side = [((share - 0.5) * length, beam * width / 2) for share, beam in zip(shares, beams, strict=True)]
    return side + [(u, -v) for u, v in reversed(side)]


def draw_boat(pen: Pen, boat: Vehicle) -> None:
    length, width = boat.length, boat.width
    pen.polygon(boat.outline(), boat.paint if boat.style > 0.8 else WHITE, SEA_LEVEL + 1.3)
    deck = TEAK if 0.2 < boat.style < 0.6 else (226, 228, 226)
    pen.at(-0.1, 0).polygon(hull(length - 0.9, width - 0.6), deck)
    pen.at(-0.32 * length, 0).box(0.22 * length, 0.56 * width, shade(TEAK, 0.85), radius=0.2)
    if boat.style < 0.45:
        pen.at(0.02 * length, 0).box(0.4 * length, 0.5 * width, WHITE, SEA_LEVEL + 1.9, radius=0.55)
        pen.at(0.15 * length, 0).box(0.45, 0.55, GLASS)
        pen.at(-0.13 * length, 0).box(0.44 * length, 0.36, boat.paint, SEA_LEVEL + 2.8, radius=0.15)
        pen.at(0.1 * length, 0).disc(0.14, (190, 194, 200), SEA_LEVEL + 7)
    else:
        pen.at(0.02 * length, 0).box(0.36 * length, 0.66 * width, GLASS, SEA_LEVEL + 2.2, radius=0.7)
        awning = boat.paint if 0.6 < boat.style < 0.8 else WHITE
        pen.at(-0.05 * length, 0).box(0.3 * length, 0.6 * width, awning, SEA_LEVEL + 2.6, radius=0.3)
        pen.at(0.29 * length, 0).box(0.45, 0.45, GLASS, radius=0.1)

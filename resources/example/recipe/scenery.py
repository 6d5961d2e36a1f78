"""Trees, roofs and the other small things that districts and waterfronts are furnished with."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from random import Random

from canvas import WHITE, Colour, Pen, mix, shade, spaced
from vehicles import BRIGHT, Vehicle, random_vehicle

ASPHALT: Colour = (92, 98, 110)
PAVEMENT: Colour = (222, 213, 197)
GRASS: Colour = (138, 176, 92)
SAND: Colour = (240, 222, 182)
MARKING: Colour = (232, 232, 226)
POOL: Colour = (72, 204, 220)
TILES: list[Colour] = [(212, 112, 76), (222, 130, 86), (196, 96, 70), (228, 150, 104), (206, 120, 90), (116, 128, 146)]
LEAVES: list[Colour] = [(78, 136, 62), (62, 122, 66), (104, 152, 60), (52, 110, 68), (122, 160, 64)]
BLOSSOMS: list[Colour] = [(226, 156, 180), (216, 172, 66), (164, 136, 206)]


@dataclass(frozen=True)
class Tree:
    pen: Pen
    radius: float
    leaves: Colour
    seed: int

    def draw(self) -> None:
        """A dome of tufts, from the rim to the top, each lit by the way it faces."""
        rng = Random(self.seed)
        trunk, count = 1.5 + self.radius * 0.8, int(14 + 7 * self.radius**2)
        self.pen.disc(self.radius * 0.8, shade(self.leaves, 0.6), trunk)
        for index in range(count):
            out, direction = math.sqrt(1 - index / count) * rng.uniform(0.85, 1.05), index * 2.4 + rng.random()
            tuft = self.pen.at(0, 0, direction).at(out * self.radius * 0.85, 0)
            light = 1.02 - 0.16 * out + 0.3 * out * tuft.sunlight(0) + rng.uniform(-0.07, 0.07)
            colour = mix(shade(self.leaves, light), (226, 232, 130), max(0, light - 0.95) * 0.8)
            tuft.disc(rng.uniform(0.4, 0.8), colour, trunk + self.radius * 0.55 * (1 - out * out))


@dataclass
class Site:
    """A town being built. Vehicles are drawn after the ground, as they move, and trees after them."""

    rng: Random
    vehicles: list[Vehicle] = field(default_factory=list)
    trees: list[Tree] = field(default_factory=list)

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def plant(self, pen: Pen, radius: float) -> None:
        if pen.sees(12):
            leaves = self.rng.choice(BLOSSOMS if self.chance(0.07) else LEAVES)
            self.trees.append(Tree(pen, radius * self.rng.uniform(0.85, 1.15), leaves, self.rng.getrandbits(32)))

    def park(self, kind: str, pen: Pen) -> None:
        """Never quite straight."""
        pen = pen.at(self.rng.uniform(-0.15, 0.15), self.rng.uniform(-0.1, 0.1), self.rng.gauss(0, 0.018))
        self.vehicles.append(random_vehicle(self.rng, kind, pen))


def pave(pen: Pen, length: float, width: float, colour: Colour, slab: float) -> None:
    pen.box(length, width, colour)
    for u in spaced(length, slab):
        pen.at(u, 0).box(0.03, width, shade(colour, 0.95))
    for v in spaced(width, slab):
        pen.at(0, v).box(length, 0.03, shade(colour, 0.95))


def tiled_roof(
    site: Site, pen: Pen, length: float, width: float, height: float, tiles: Colour | None = None, hipped: bool = True
) -> None:
    """Its ridge runs along u."""
    tiles = tiles or shade(site.rng.choice(TILES), site.rng.uniform(0.95, 1.05))
    u, v = length / 2, width / 2
    ridge = max(u - v, 0) if hipped else u
    pen.box(length, width, shade(tiles, 0.7), height)
    for side in (-1, 1):
        slope = shade(tiles, 0.93 + 0.2 * pen.sunlight(side * math.pi / 2))
        pen.polygon([(-u, side * v), (u, side * v), (ridge, 0), (-ridge, 0)], slope)
        for row in range(1, int(v / 0.8) + 1):
            end = ridge + (u - ridge) * row * 0.8 / v
            pen.line([(-end, side * row * 0.8), (end, side * row * 0.8)], 0.05, shade(slope, 0.94))
    for end in (-1, 1) if hipped else ():
        hip = [(end * u, -v), (end * ridge, 0), (end * u, v)]
        pen.polygon(hip, shade(tiles, 0.93 + 0.2 * end * pen.sunlight(0)))
        pen.line(hip, 0.14, shade(tiles, 1.1))
    pen.line([(-ridge, 0), (ridge, 0)], 0.2, shade(tiles, 1.15))
    pen.at(site.rng.uniform(-ridge, ridge) * 0.7, -v * 0.35).box(0.9, 0.6, (232, 222, 206), height + 1.4)
    if site.chance(0.2):
        solar_panels(pen.at(0, v * 0.52), max(2 * ridge - 1.5, 3.4))
    elif site.chance(0.5):
        for along in spaced(max(2 * ridge, 3), 3):
            pen.at(along, v * 0.5).box(0.8, 1.1, (150, 186, 210))


def solar_panels(pen: Pen, length: float) -> None:
    for u in spaced(length, 1.1):
        pen.at(u, 0).box(1.1, 2, (150, 170, 196))
        pen.at(u, 0).box(0.9, 1.8, (44, 72, 126))


def flat_roof(site: Site, pen: Pen, length: float, width: float, height: float) -> None:
    colour = site.rng.choice([(226, 226, 222), (204, 210, 214), (228, 218, 200)])
    pen.box(length, width, WHITE, height + 0.8)
    pen.box(length - 1, width - 1, colour, height)
    for v in spaced(width - 3, 3.2):
        solar_panels(pen.at(-0.17 * length, v), 0.56 * length)
    for v in spaced(width - 3, 4.5):
        unit = pen.at(length * site.rng.uniform(0.22, 0.38), v)
        unit.box(2.6, 1.6, (176, 184, 192), height + 1.3)
        for u in (-0.6, 0.6):
            unit.at(u, 0).disc(0.45, (96, 104, 114))


def shed(site: Site, pen: Pen, length: float, width: float) -> None:
    metal = site.rng.choice([(120, 160, 184), (206, 212, 216), (118, 164, 156), (196, 112, 92)])
    for side in (-1, 1):
        slope, colour = pen.at(0, side * width / 4), shade(metal, 0.96 + 0.11 * pen.sunlight(side * math.pi / 2))
        slope.box(length, width / 2, colour, 8)
        for u in spaced(length, 1.2):
            slope.at(u, 0).box(0.06, width / 2, shade(colour, 0.93))
        for u in spaced(length, 7.2):
            slope.at(u, 0).box(1.2, width * 0.3, (226, 238, 244))
    pen.box(length, 0.5, shade(metal, 1.12))


def parasol(pen: Pen, colour: Colour, ground: float = 0) -> None:
    for segment in range(8):
        wedge = pen.at(0, 0, segment * math.pi / 4)
        cloth = shade(colour if segment % 2 else WHITE, 0.96 + 0.07 * wedge.sunlight(0))
        wedge.polygon([(0, 0), (1.35, -0.56), (1.35, 0.56)], cloth, ground + 2.2)


def stroller(site: Site, pen: Pen) -> None:
    pen.at(0, 0, site.rng.uniform(0, math.pi)).box(0.3, 0.55, site.rng.choice(BRIGHT), 1.7, radius=0.14)
    pen.disc(0.11, (70, 52, 44))


def fountain(pen: Pen, radius: float) -> None:
    pen.disc(radius, WHITE, 0.8)
    pen.disc(radius - 0.6, shade(POOL, 0.9), 0.1)
    pen.disc(radius * 0.45, mix(POOL, WHITE, 0.45))
    pen.disc(radius * 0.18, WHITE, 2.2)

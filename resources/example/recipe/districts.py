"""What fills a block between streets. Each function takes a pen at the block's centre, and the block's size."""

from __future__ import annotations

import math
from collections.abc import Callable

from canvas import WHITE, Pen, mix, rounded, shade, spaced
from scenery import (
    ASPHALT,
    GRASS,
    MARKING,
    PAVEMENT,
    POOL,
    SAND,
    TILES,
    Site,
    flat_roof,
    fountain,
    parasol,
    pave,
    shed,
    stroller,
    tiled_roof,
)
from vehicles import BRIGHT

District = Callable[[Site, Pen, float, float], None]
QUARTER = math.pi / 2
HEDGE = (70, 122, 66)
YARD = (150, 152, 156)


def villas(site: Site, pen: Pen, length: float, width: float) -> None:
    plot = length / int(length / 18)
    for row in (pen, pen.at(0, 0, math.pi)):
        for u in spaced(length + 0.1, plot):
            villa(site, row.at(u, width / 4), plot, width / 2)


def villa(site: Site, pen: Pen, length: float, width: float) -> None:
    """The street is towards v."""
    rng = site.rng
    pen.box(length, width, HEDGE, 1.2, radius=0.8)
    pen.box(length - 1.4, width - 1.4, mix(GRASS, (176, 190, 104), rng.random() * 0.7), 0)
    drive = pen.at(length / 2 - 2.8, width / 2 - 4.5)
    drive.box(3.4, 9, shade(PAVEMENT, 0.92), 0)
    if site.chance(0.6):
        site.park("car", drive.at(0, 0, -QUARTER))
    house, tiles = pen.at(-2, width / 2 - rng.uniform(7, 8)), rng.choice(TILES)
    if site.chance(0.6):
        tiled_roof(site, house.at(rng.choice((-2, 2)), -3.4, QUARTER), 8, 5.6, 4, tiles)
    tiled_roof(site, house, length - rng.uniform(7, 8.5), rng.uniform(7.5, 9), rng.uniform(5, 6.5), tiles)
    garden = pen.at(0, 4.6 - width / 2)
    if site.chance(0.5):
        garden.at(-2, 0).box(9.6, 5.6, (240, 232, 216), 0)
        garden.at(-2.6, 0).box(6.8, 3.6, POOL, -0.6, radius=rng.choice((0.2, 1.6)))
        parasol(garden.at(2.6, 1.2), rng.choice(BRIGHT))
    else:
        site.plant(garden.at(rng.uniform(-5, 0), 0), 3.4)
    site.plant(garden.at(length / 2 - 2.6, rng.uniform(-1, 4)), 2.4)


def old_town(site: Site, pen: Pen, length: float, width: float) -> None:
    """Terraced houses around a garden."""
    depth = 11
    pen.box(length - 2, width - 2, shade(PAVEMENT, 0.96))
    pen.box(length - 2 * depth - 5, width - 2 * depth - 5, GRASS, radius=2)
    for u in spaced(length - 2 * depth - 4, 7):
        for v in spaced(width - 2 * depth - 4, 7):
            if site.chance(0.6):
                site.plant(pen.at(u + site.rng.uniform(-2, 2), v + site.rng.uniform(-2, 2)), 3)
    for turn, (along, across) in enumerate([(length, width), (width, length)] * 2):
        side, start, end = pen.at(0, 0, turn * QUARTER), depth - along / 2, along / 2 - depth
        while start < end:
            front = site.rng.uniform(7, 12) if end - start > 17 else end - start
            deep = depth + site.rng.uniform(-2, 1)
            house = side.at(start + front / 2, (across - deep) / 2)
            tiled_roof(site, house, front, deep, site.rng.uniform(6.5, 10), hipped=False)
            start += front + 1e-6
        tiled_roof(site, side.at((along - depth) / 2, (across - depth) / 2), depth, depth, site.rng.uniform(9, 11))


def car_park(site: Site, pen: Pen, length: float, width: float) -> None:
    pen.box(length, width, GRASS, radius=2)
    pen.box(length - 2, width - 2, shade(ASPHALT, 1.12), radius=2)
    pen.at(length / 2, 0).box(8, 6, shade(ASPHALT, 1.12), 0)
    fullness = site.rng.uniform(0.5, 0.8)
    for v in spaced(width, 17):
        row, bays = pen.at(0, v), spaced(length - 18, 2.7)
        row.box(len(bays) * 2.7, 0.1, MARKING)
        for u in bays:
            row.at(u + 1.35, 0).box(0.08, 10, MARKING)
            for side in (-1, 1):
                if site.chance(fullness):
                    site.park("car", row.at(u, side * 2.6, site.rng.choice((-1, 1)) * QUARTER))
        for end in (-1, 1):
            island = row.at(end * (bays[-1] + 3), 0)
            island.box(3.2, 10.4, PAVEMENT, radius=1.5)
            island.box(2.5, 9.7, GRASS, radius=1.2)
            site.plant(island.at(end * 0.4, 0), 2)


def supermarket(site: Site, pen: Pen, length: float, width: float) -> None:
    car_park(site, pen.at(0, width / 2 - 18), length, 36)
    shop = pen.at(0, -18.5)
    shop.at(0, width / 2 - 20.5).box(length * 0.5, 3.5, site.rng.choice(BRIGHT), 3.5)
    flat_roof(site, shop.at(0, -1), length - 4, width - 40, 6)


def bays(site: Site, pen: Pen, length: float, kind: str) -> None:
    """A row of long vehicles, side by side along u."""
    for u in spaced(length, 4.2):
        pen.at(u + 2.1, 0).box(0.1, 13, (240, 204, 88))
        if site.chance(0.62):
            site.park(kind, pen.at(u, 0, QUARTER))


def depot(site: Site, pen: Pen, length: float, width: float) -> None:
    pave(pen, length, width, YARD, 6)
    shed(site, pen.at(0, -13), length - 4, width - 29)
    bays(site, pen.at(0, width / 2 - 19), length - 8, "truck")
    for u in spaced(length * 0.6, 6):
        if site.chance(0.5):
            site.park("car", pen.at(u, width / 2 - 2))


def bus_station(site: Site, pen: Pen, length: float, width: float) -> None:
    pen.box(length, width, shade(ASPHALT, 1.12), radius=2)
    pen.box(length - 8, 13, PAVEMENT, radius=5)
    flat_roof(site, pen, length - 28, 9, 4.5)
    for side in (pen, pen.at(0, 0, math.pi)):
        bays(site, side.at(0, 14), length - 18, "bus")
        site.plant(side.at(length / 2 - 9, 0), 3)


def park(site: Site, pen: Pen, length: float, width: float) -> None:
    rng = site.rng
    pen.box(length, width, GRASS, radius=2)
    phase = rng.uniform(0, math.tau)

    def loop(size: float) -> list[tuple[float, float]]:
        angles = [step * math.tau / 90 for step in range(90)]
        radii = [size * (1 + 0.13 * math.sin(3 * angle + phase) + 0.08 * math.cos(2 * angle)) for angle in angles]
        return [(r * length * math.cos(a), r * width * math.sin(a)) for r, a in zip(radii, angles, strict=True)]

    path = loop(0.3)
    pen.line(path, 2.2, SAND, closed=True)
    for index, (u, v) in zip((11, 34, 56, 79), rounded(length - 2, width - 2), strict=True):
        pen.line([path[index], (u, v)], 2, SAND)
    pen.polygon(loop(0.205), shade(SAND, 0.9))
    for ring in range(12):
        pen.polygon(loop(0.19 - 0.008 * ring), mix((104, 190, 180), (44, 140, 164), ring / 11), -0.5)
    for u, v in rng.sample(path, 9):
        stroller(site, pen.at(u, v))
    for u in spaced(length - 3, 5.5):
        for v in spaced(width - 3, 5.5):
            if math.hypot(u / length, v / width) > 0.38 and site.chance(0.72):
                site.plant(pen.at(u + rng.uniform(-1.5, 1.5), v + rng.uniform(-1.5, 1.5)), rng.uniform(2.4, 4))


def sports_ground(site: Site, pen: Pen, length: float, width: float) -> None:
    pen.box(length, width, GRASS, radius=2)
    pitch, long, wide = pen.at(-9.5, 0), length - 25, min(width - 14, (length - 25) * 0.68)
    for stripe in range(12):
        pitch.at((stripe - 5.5) * long / 12, 0).box(long / 12, wide, shade((98, 164, 82), 1 + stripe % 2 * 0.08))
    for outline in (rounded(long, wide), rounded(10, 10, 5), [(0, -wide / 2), (0, wide / 2)]):
        pitch.line(outline, 0.2, WHITE, closed=True)
    for end in (-1, 1):
        pitch.at(end * (long / 2 - 3.5), 0).line(rounded(7, wide / 2), 0.2, WHITE, closed=True)
        court = pen.at(length / 2 - 9.5, end * width / 4, QUARTER)
        court.box(width / 2 - 3, 14, (206, 118, 84))
        for lines in (rounded(19, 9.5), rounded(19, 7), rounded(10, 7), [(-5, 0), (5, 0)], [(0, -5), (0, 5)]):
            court.line(lines, 0.12, WHITE, closed=True)
        for u in spaced(long, 7):
            site.plant(pitch.at(u, end * (width / 2 - 3)), 2.6)


def square(site: Site, pen: Pen, length: float, width: float) -> None:
    """A town hall, a fountain and cafés."""
    pave(pen, length, width, (234, 218, 190), 3)
    hall = pen.at(9 - length / 2, 0, QUARTER)
    for end in (-1, 1):
        tiled_roof(site, hall.at(end * (width / 2 - 8), -4, QUARTER), 22, 12, 9, TILES[0])
    tiled_roof(site, hall, width - 16, 14, 11, TILES[0])
    for segment in range(16):
        wedge = hall.at(0, 0, segment * math.pi / 8)
        wedge.polygon([(0, 0), (5.5, -1.1), (5.5, 1.1)], shade((104, 178, 160), 1 + 0.22 * wedge.sunlight(0)), 15)
    hall.disc(0.9, (244, 214, 120), 18)
    centre = pen.at(11, 0)
    for radius, tone in ((13, 0.92), (12.2, 1.04), (9, 0.92), (8.4, 1.04)):
        centre.disc(radius, shade((234, 218, 190), tone))
    fountain(centre, 5)
    for side in (-1, 1):
        cloth = site.rng.choice(BRIGHT)
        for u in spaced(length - 32, 7):
            site.plant(centre.at(u + 2, side * (width / 2 - 3.5)), 2.8)
        for u in spaced(length - 40, 4):
            parasol(centre.at(u + 2, side * (width / 2 - 10)), cloth)
    for _ in range(20):
        stroller(site, centre.at(0, 0, site.rng.uniform(0, math.tau)).at(site.rng.uniform(6, 15), 0))

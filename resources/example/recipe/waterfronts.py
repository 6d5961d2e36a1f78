"""Where the town meets the water. Each function takes a pen on the shore, with the water towards v."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np
from canvas import WHITE, Colour, Pen, mix, shade, spaced
from districts import QUARTER, YARD, bays
from scenery import GRASS, PAVEMENT, SAND, Site, parasol, pave, stroller
from vehicles import BRIGHT, SEA_LEVEL, random_vehicle

Waterfront = Callable[[Site, Pen], None]
SHORE_LENGTH = 640
CANAL_WIDTH = 44
PLANKS: Colour = (198, 166, 124)
SEA = [(0, (84, 204, 196)), (22, (48, 176, 190)), (60, (28, 138, 176)), (130, (18, 96, 152))]
BEACH = [(-9, SAND), (-3, (222, 200, 158)), (0, (190, 218, 194)), (7, (122, 216, 202)), (24, (62, 190, 196)), *SEA[2:]]


def water(pen: Pen, distance: np.ndarray, colours: Sequence[tuple[int, Colour]], surf: bool = False) -> None:
    """Floods the canvas. `colours` are by `distance` from the shore, in metres."""
    noise = pen.canvas.noise
    depth = distance + (5 * noise(34) + 1.6 * noise(9)) * (distance / 25).clip(0, 1)
    ripples = (noise(2.6, 0.8) + 0.7 * noise(6, 2.2)) * (distance / 6).clip(0, 1)
    light = 2.2 * ripples + 14 * (ripples - 1.7).clip(0, 1)
    if surf:
        waves = distance + 0.7 * noise(5) + 0.25 * noise(1)
        for crest, strength in ((0, 80), (4.5, 60), (11, 28)):
            behind = (waves - crest).clip(-1, 20)
            light += strength * np.exp(np.minimum(behind * 4, -behind * 0.9)) * (0.9 + 0.3 * noise(8))
    stops = [stop for stop, _ in colours]
    channels = [np.interp(depth, stops, [colour[index] for _, colour in colours]) + light for index in range(3)]
    pen.canvas.flood(np.dstack(channels), SEA_LEVEL)


def promenade(site: Site, pen: Pen) -> None:
    """The 12 metres between the shore and the first street."""
    pen.at(0, -6).box(SHORE_LENGTH, 12, PAVEMENT, 0)
    pave(pen.at(0, -4), SHORE_LENGTH, 7, (236, 222, 196), 2.4)
    pen.at(0, -0.4).box(SHORE_LENGTH, 0.8, WHITE)
    for u in spaced(SHORE_LENGTH, 11):
        pen.at(u, -8.6).box(8, 3, GRASS, radius=1.4)
        site.plant(pen.at(u, -8.4), 2.7)
        stroller(site, pen.at(u + site.rng.uniform(-5, 5), site.rng.uniform(-5, -1.5)))


def jetty(pen: Pen, length: float, width: float) -> None:
    pen.box(length, width, PLANKS, SEA_LEVEL + 1)
    for u in spaced(length, 0.9):
        pen.at(u, 0).box(0.03, width, shade(PLANKS, 0.88))


def cruise(site: Site, pen: Pen) -> None:
    """A boat under way, with its wake."""
    boat = random_vehicle(site.rng, "boat", pen)
    site.vehicles.append(boat)
    if not pen.sees(60):
        return
    canvas, bend = pen.canvas, site.rng.uniform(-0.004, 0.004)
    foam = np.zeros(canvas.size[::-1], np.uint8)
    for _ in range(2600):
        behind = 52 * site.rng.random() ** 1.7
        arm = site.rng.choice((-1, 0, 1))
        across = arm * (0.9 + 0.2 * behind) + site.rng.gauss(0, (0.1 if arm else 0.4) + 0.014 * behind)
        x, y = pen.locate(boat.length * 0.3 - behind, across + bend * behind**2)
        spot = (round(x * canvas.pixels_per_metre), round(y * canvas.pixels_per_metre))
        cv2.circle(foam, spot, 2, 215 * (1 - behind / 52) ** 1.5, -1)
    left, top, width, height = cv2.boundingRect(foam)
    if width > 0:
        area = canvas.colours[2 * top : 2 * (top + height), 2 * left : 2 * (left + width)]
        cover = cv2.GaussianBlur(
            cv2.resize(foam[top : top + height, left : left + width], area.shape[1::-1]), (0, 0), 3
        )
        area += ((255 - area) * (cover[..., None] / 255)).astype(np.uint8)


def open_water(site: Site, pen: Pen, offshore: float) -> None:
    """Two lanes of boats, one each way."""
    for lane, u in enumerate(spaced(SHORE_LENGTH, 70)):
        heading = lane % 2 * math.pi + site.rng.uniform(-0.2, 0.2)
        cruise(site, pen.at(u + site.rng.uniform(-12, 12), offshore + lane % 2 * 24, heading))


def breakwater(site: Site, pen: Pen, length: float) -> None:
    """Runs along u from the pen, to a lighthouse."""
    rng = site.rng
    for _ in range(int(length * 14)):
        across = rng.uniform(-5.5, 5.5)
        rock = pen.at(rng.uniform(0, length + 6 - abs(across) * 0.6), across, rng.uniform(0, math.pi))
        colour = shade((178, 170, 158), rng.uniform(0.8, 1.15) - 0.03 * abs(across))
        rock.box(rng.uniform(1.2, 2.2), rng.uniform(1, 1.6), colour, rng.random() - 0.3 * abs(across), radius=0.4)
    pen.at(length / 2, 0).box(length, 3.4, PAVEMENT, 1)
    for radius, colour, height in ((4.4, PAVEMENT, 1), (2.5, WHITE, 13), (1.6, BRIGHT[0], 15), (0.4, WHITE, 16)):
        pen.at(length, 0).disc(radius, colour, height)


def marina(site: Site, pen: Pen) -> None:
    water(pen, pen.coordinates()[1], SEA)
    open_water(site, pen, 96)
    for u in spaced(SHORE_LENGTH, 43):
        length = site.rng.uniform(40, 62)
        pier = pen.at(u, length / 2, QUARTER)
        for index, along in enumerate(spaced(length - 5, 5.2)):
            for side in (-1, 1):
                if index % 2 == 0:
                    jetty(pier.at(along - 0.6, side * 4.6, QUARTER), 7.5, 0.7)
                if site.chance(0.74):
                    boat = random_vehicle(site.rng, "boat", pier)
                    berth = pier.at(along + 2, side * (1.8 + boat.length / 2), side * QUARTER + site.rng.gauss(0, 0.02))
                    site.vehicles.append(replace(boat, start=berth))
        jetty(pier, length, 2.4)
    breakwater(site, pen.at(-SHORE_LENGTH / 2, 78), SHORE_LENGTH / 2 - 40)
    breakwater(site, pen.at(SHORE_LENGTH / 2, 78, math.pi), SHORE_LENGTH / 2 - 30)
    promenade(site, pen)


def beach(site: Site, pen: Pen) -> None:
    rng, (us, vs) = site.rng, pen.coordinates()
    phase = rng.uniform(0, math.tau)
    water(pen, vs - 36 - 9 * np.sin(us / 52 + phase), BEACH, surf=True)
    open_water(site, pen, 100)
    for club in spaced(SHORE_LENGTH, 46):
        cloth = rng.choice(BRIGHT)
        for u in spaced(36, 5.2):
            for v in range(6, int(26 + 9 * math.sin((club + u) / 52 + phase)), 6):
                if site.chance(0.85):
                    pen.at(club + u + 1.5, v + 1).box(0.7, 1.9, mix(cloth, WHITE, rng.random()), SEA_LEVEL + 0.6)
                    parasol(pen.at(club + u, v, rng.random()), cloth, SEA_LEVEL)
        jetty(pen.at(club + 23, 10, QUARTER), 20, 1.8)
    for u in spaced(SHORE_LENGTH, 17):
        if site.chance(0.7):
            site.park("boat", pen.at(u, rng.uniform(62, 88), rng.gauss(-1, 0.2)))
    promenade(site, pen)


def container(site: Site, pen: Pen, height: float) -> None:
    colour = mix(site.rng.choice([*BRIGHT, WHITE, (36, 70, 124)]), (150, 140, 134), 0.22)
    pen.box(12, 2.4, colour, height)
    for u in spaced(11.6, 0.7):
        pen.at(u, 0).box(0.1, 2, shade(colour, 0.88))


def cargo_ship(site: Site, pen: Pen) -> None:
    for inset, colour, height in ((0, WHITE, 3), (0.7, (150, 74, 62), 2.2)):
        bow = [(44 + (26 - inset) * step / 12, (12 - inset) * (1 - (step / 12) ** 2.2)) for step in range(13)]
        side = [(inset - 66, 9 - inset), (-60, 12 - inset), *bow]
        pen.polygon(side + [(u, -v) for u, v in reversed(side)], colour, height)
    for u in spaced(92, 13):
        for v in spaced(21, 2.6):
            container(site, pen.at(u + 1, v), site.rng.choice((4.5, 4.5, 6.5)))
    pen.at(-52, 0).box(10, 19, (222, 226, 228), 9, radius=1)
    pen.at(-50, 0).box(4.5, 25, WHITE, 12, radius=0.8)
    pen.at(-59, 0).box(4, 5, (36, 70, 124), 11, radius=1.5)


def crane(pen: Pen) -> None:
    orange = (240, 132, 48)
    for side in (-1, 1):
        pen.at(side * 5.5, -8).box(0.9, 14, shade(orange, 0.9), 9)
        pen.at(0, -8 + side * 6.5).box(12, 0.9, shade(orange, 0.9), 9)
        pen.at(side * 1.3, 4).box(0.7, 46, orange, 11)
    for v in spaced(46, 3.5):
        pen.at(0, 4 + v).box(2.6, 0.3, orange, 11)
    pen.at(0, -14).box(4.6, 6, WHITE, 12)


def port(site: Site, pen: Pen) -> None:
    quay = pen.at(0, 62)
    water(pen, quay.coordinates()[1] + 30, SEA)
    open_water(site, quay, 42)
    pen.at(0, 25).box(SHORE_LENGTH, 74, YARD, 0)
    pave(pen.at(0, 25), SHORE_LENGTH, 74, (198, 192, 182), 8)
    quay.at(0, -0.5).box(SHORE_LENGTH, 0.5, (240, 204, 88))
    for yard in spaced(SHORE_LENGTH, 62):
        if site.chance(0.3):
            for row in (2, 23):
                bays(site, pen.at(yard, row), 52, "truck")
        else:
            for u in spaced(52, 12.8):
                for v in (*spaced(14, 2.7), *(22 + v for v in spaced(14, 2.7))):
                    if site.chance(0.88):
                        container(site, pen.at(yard + u, v + 2), site.rng.choice((2.6, 2.6, 5.2)))
        for u, v, turn in ((-15, 37, 0), (14, 41, math.pi)):
            if site.chance(0.7):
                site.park("truck", pen.at(yard + u + site.rng.uniform(-8, 8), v, turn))
    for u in spaced(SHORE_LENGTH, 185):
        cargo_ship(site, quay.at(u, 13.5))
        for along in (-25, 14):
            crane(quay.at(u + along, 0))


def canal(site: Site, pen: Pen) -> None:
    """The town goes on beyond it. Its boats are moored later, between the bridges."""
    middle = pen.at(0, CANAL_WIDTH / 2)
    water(pen, 16 + 1.3 * (CANAL_WIDTH / 2 - abs(middle.coordinates()[1])), SEA)
    promenade(site, pen)
    promenade(site, pen.at(0, CANAL_WIDTH, math.pi))


def moor(site: Site, pen: Pen, length: float) -> None:
    """Boats on a stretch of canal that is centred on the pen."""
    for bank in (pen, pen.at(0, 0, math.pi)):
        jetty(bank.at(0, CANAL_WIDTH / 2 - 1), length - 6, 1.8)
        for u in spaced(length - 4, 13.5):
            if site.chance(0.8):
                site.park("boat", bank.at(u, CANAL_WIDTH / 2 - 4.4))
        boat = random_vehicle(site.rng, "boat", bank.at(site.rng.uniform(-0.35, 0) * length, site.rng.uniform(4, 9)))
        site.vehicles.append(replace(boat, speed=2.2))

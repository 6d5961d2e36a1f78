"""A whole scene: a grid of streets beside the water, with its traffic. Avenues run towards the water."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from random import Random

import districts
import numpy as np
import waterfronts
from canvas import WHITE, Canvas, Pen, shade, spaced
from districts import QUARTER, District
from scenery import ASPHALT, MARKING, PAVEMENT, Site, stroller
from vehicles import CLASSES, random_vehicle
from waterfronts import CANAL_WIDTH, SHORE_LENGTH, Waterfront

ROAD = 13  # Metres from kerb to kerb.
FOOTWAY = 3
INLAND = 330
HOMES = [districts.villas, districts.villas, districts.villas, districts.park, districts.sports_ground]
CENTRE = [districts.old_town, districts.old_town, districts.old_town, districts.square, districts.park]
TRADE = [districts.depot, districts.supermarket, districts.car_park, districts.bus_station]
THEMES: dict[str, tuple[Waterfront, list[District]]] = {
    "marina": (waterfronts.marina, [*CENTRE, districts.car_park, districts.villas]),
    "beach": (waterfronts.beach, [*HOMES, districts.car_park]),
    "port": (waterfronts.port, [*TRADE, districts.depot, districts.park]),
    "canal": (waterfronts.canal, [*CENTRE, districts.bus_station, districts.car_park]),
    "market": (waterfronts.marina, [*TRADE, districts.square, districts.park, districts.old_town]),
    "suburb": (waterfronts.canal, [*HOMES, districts.supermarket]),
}


@dataclass(frozen=True)
class View:
    theme: str
    seed: int
    angle: float  # Of the shore, in degrees.
    shore: float  # Metres from the picture's centre to the shore.
    pixels_per_metre: float = 9
    size: tuple[int, int] = (3840, 2160)


class Town:
    def __init__(self, view: View) -> None:
        self._site = Site(Random(view.seed))
        self._canvas = Canvas(view.size, view.pixels_per_metre, self._site.rng.uniform(-2.7, -0.5), view.seed)
        waterfront, self._districts = THEMES[view.theme]
        self._unbuilt: list[District] = []
        centre = (side / view.pixels_per_metre / 2 for side in view.size)
        shore = Pen(self._canvas, next(centre), next(centre), math.radians(view.angle)).at(0, view.shore)
        east, west = (self._positions(0, SHORE_LENGTH / 2, 82, 104) for _ in range(2))
        avenues = [-u for u in reversed(west[1:])] + east

        waterfront(self._site, shore)
        self._build_bank(shore, avenues)
        if waterfront is waterfronts.canal:
            self._build_bank(shore.at(0, CANAL_WIDTH, math.pi), [-u for u in reversed(avenues)])
            self._build_bridges(shore.at(0, CANAL_WIDTH / 2), avenues)
        for u in avenues:
            self._drive_along(shore.at(u, -INLAND, QUARTER), INLAND * (2 if waterfront is waterfronts.canal else 0.92))
        self._ground = self._canvas.colours.copy(), self._canvas.heights.copy()

    def photograph(self, time: float = 0) -> np.ndarray:
        """In RGB, `time` seconds on."""
        self._canvas.colours[:], self._canvas.heights[:] = self._ground
        for vehicle in self._site.vehicles:
            vehicle.draw(time)
        for tree in self._site.trees:
            tree.draw()
        return self._canvas.photograph()

    def objects(self, time: float = 0) -> list[list[float]]:
        """Left, top, right, bottom and class of each vehicle that reaches into the picture."""
        width, height = self._canvas.size
        boxes = [[*vehicle.bounds(time), CLASSES.index(vehicle.kind)] for vehicle in self._site.vehicles]
        return [box for box in boxes if box[2] > 0 and box[3] > 0 and box[0] < width and box[1] < height]

    def _positions(self, first: float, last: float, least_step: float, greatest_step: float) -> list[float]:
        positions = [first]
        while positions[-1] < last:
            positions.append(positions[-1] + self._site.rng.uniform(least_step, greatest_step))
        return positions

    def _build_bank(self, shore: Pen, avenues: list[float]) -> None:
        shore.at(0, -12 - INLAND).box(2 * SHORE_LENGTH, 2 * INLAND, ASPHALT, 0)
        streets = [-v for v in self._positions(12 + ROAD / 2, INLAND, 72, 80)]
        for (near, far), (left, right) in itertools.product(itertools.pairwise(streets), itertools.pairwise(avenues)):
            length, width = right - left - ROAD, near - far - ROAD
            block = shore.at((left + right) / 2, (near + far) / 2)
            if block.sees(75):
                self._mark_street(shore.at((left + right) / 2, near), length)
                self._mark_avenue(shore.at(left, (near + far) / 2, QUARTER), width)
                self._build_block(block, length, width)

    def _build_block(self, pen: Pen, length: float, width: float) -> None:
        site = self._site
        pen.box(length, width, shade(PAVEMENT, 1.07), 0, radius=4.5)
        pen.box(length - 0.7, width - 0.7, PAVEMENT, radius=4.2)
        for side in (pen, pen.at(0, 0, math.pi)):
            for u in spaced(length - 10, 12):
                stroller(site, side.at(u + site.rng.uniform(-5, 5), width / 2 - site.rng.uniform(0.8, 2.4)))
        # Dealt like cards, so that neighbours differ.
        self._unbuilt = self._unbuilt or site.rng.sample(self._districts, len(self._districts))
        self._unbuilt.pop()(site, pen, length - 2 * FOOTWAY, width - 2 * FOOTWAY)

    def _build_bridges(self, middle: Pen, avenues: list[float]) -> None:
        for left, right in itertools.pairwise(avenues):
            waterfronts.moor(self._site, middle.at((left + right) / 2, 0), right - left - ROAD - 2 * FOOTWAY)
        for u in avenues:
            bridge = middle.at(u, 0, QUARTER)
            bridge.box(CANAL_WIDTH + 2, ROAD + 2 * FOOTWAY, WHITE, 1.2)
            bridge.box(CANAL_WIDTH + 3, ROAD + 2 * FOOTWAY - 1, PAVEMENT, 0)
            bridge.box(CANAL_WIDTH + 25, ROAD, ASPHALT, 0)
            self._mark_avenue(bridge, CANAL_WIDTH + 24)
            beside = [
                tree for tree in self._site.trees if math.dist((tree.pen.x, tree.pen.y), (bridge.x, bridge.y)) < 32
            ]
            self._site.trees = [tree for tree in self._site.trees if tree not in beside]

    def _mark_crossings(self, pen: Pen, length: float) -> None:
        for end in (pen, pen.at(0, 0, math.pi)):
            for v in spaced(ROAD - 0.6, 1.1):
                end.at(length / 2 - 4, v).box(3, 0.5, MARKING)
            end.at(length / 2 - 7, ROAD / 4).box(0.3, ROAD / 2 - 0.6, MARKING)

    def _mark_avenue(self, pen: Pen, length: float) -> None:
        """Two lanes each way."""
        self._mark_crossings(pen, length)
        for side in (pen, pen.at(0, 0, math.pi)):
            side.at(0, 0.17).box(length - 14, 0.08, (240, 204, 88))
            for u in spaced(length - 16, 6):
                side.at(u, ROAD / 4).box(2.6, 0.1, MARKING)

    def _mark_street(self, pen: Pen, length: float) -> None:
        """A lane and a row of parked cars each way. The traffic is rolling up to a red light."""
        site = self._site
        self._mark_crossings(pen, length)
        for u in spaced(length - 16, 6):
            pen.at(u, 0).box(2.8, 0.12, MARKING)
        for side in (pen, pen.at(0, 0, math.pi)):
            side.at(0, ROAD / 2 - 1.15).box(length - 20, 2.3, shade(ASPHALT, 1.13))
            for u in spaced(length - 20, 5.8):
                if site.chance(0.4):
                    site.park("car", side.at(u, ROAD / 2 - 1.2))
            halt, reach = length / 2 - 7.8, 0.1
            for _ in range(site.rng.randint(0, 3)):
                vehicle = random_vehicle(site.rng, self._traffic_kind(), side)
                reach += site.rng.uniform(0, 9)
                start = halt - vehicle.length / 2 - reach
                if start > 8 - length / 2:
                    site.vehicles.append(replace(vehicle, start=side.at(start, 2), speed=reach / 3, reach=reach))
                halt -= vehicle.length + 1.5

    def _drive_along(self, pen: Pen, length: float) -> None:
        """Fills an avenue that starts at the pen. Each lane keeps one speed, so nothing collides."""
        rng = self._site.rng
        for direction, lane in itertools.product((pen, pen.at(length, 0, math.pi)), (0.135, 0.37)):
            speed = rng.uniform(8, 10) + (3 if lane < 0.25 else 0)
            for u in self._positions(rng.uniform(6, 30), length - 6, 15, 52)[:-1]:
                vehicle = random_vehicle(rng, self._traffic_kind(), direction.at(u, lane * ROAD))
                self._site.vehicles.append(replace(vehicle, speed=speed))

    def _traffic_kind(self) -> str:
        return self._site.rng.choices(["car", "truck", "bus"], [8, 1, 1])[0]

"""Pictures that show the same ground count each thing once, or else their totals say what they are."""

import itertools
import json
import math
import random
import unittest

from doubts_test import MODEL, TRIO, workflow
from export_site import box, classified, found
from handover_test import Page, workbook
from objects_commands_test import FOCAL_LENGTH, SIZE, ObjectsTest, disc_seen_from, metres_of, photo_at
from pictures import png
from places_and_times_test import geotiff

# UTM zone 52 north, far from its middle, where the grid is turned by two degrees against north.
UTM, CORNER = {1024: 1, 2048: 4326, 3072: 32652}, (700_000, 5_000_000)
CAR = (8, 3, 9, 4)


class SurveyTest(ObjectsTest):
    def total(self, *options):
        """As in "3 at most"."""
        summary = self.ask("summary", "out", *options)
        self.notes = " ".join(summary["notes"])
        bounds = [key.replace("_", " ") for key in ("at_least", "at_most", "uncertain") if summary[key]]
        return " ".join([str(summary["objects"]), *bounds])

    def assert_said_everywhere(self, count, bound, *words):
        said = self.framemill("summary", "out")
        self.assertIn(f"{count} objects {bound}", said.stdout)
        self.assertIn(f"total {bound}", said.stdout)
        page, sheets = Page(self.export("report")).text, workbook(self.export("xlsx"))
        self.assertIn(f"{count} Objects, {bound}", page)
        self.assertEqual(list(sheets["Summary"][0].values())[:2], [f"Objects, {bound}", count])
        self.assertEqual(sheets["Objects by class"][-1][f"Objects, {bound}"], count)
        for text, word in itertools.product((said.stderr, page, str(sheets["Summary"])), words):
            self.assertIn(word, text)


class MapsTest(SurveyTest):
    def map_of(self, name, things, east=0, south=0, pixel=0.1, error=(0, 0), time=None):
        """A map of 200 x 100 pixels and its row. `things` are boxes, in metres east and south of CORNER."""
        corner = (CORNER[0] + east + error[0], CORNER[1] - south - error[1])
        self.put("in/" + name, geotiff(UTM, pixel, corner, {0x132: time} if time else None))
        boxes = []
        for thing in things:
            left, right = (min(max((x - east) / pixel, 0), 200) for x in thing[0:3:2])
            top, bottom = (min(max((y - south) / pixel, 0), 100) for y in thing[1:4:2])
            if min(right - left, bottom - top) > 0.5:
                boxes.append(box(thing[4] if thing[4:] else "car", left, top, right, bottom))
        return {"image": name, "seen": found(*boxes)}

    def test_tiles_count_each_thing_once_whatever_their_margin(self):
        for seed in range(20):
            dice = random.Random(seed)
            margin = (0, 0.2, 1, 4)[seed % 4]
            things = []
            while len(things) < 60:
                x, y = dice.randrange(480) / 10, dice.randrange(180) / 10
                new = (x, y, x + dice.randrange(6, 30) / 10, y + dice.randrange(6, 30) / 10)
                if all(max(new[0] - o[2], o[0] - new[2], new[1] - o[3], o[1] - new[3]) > 0.35 for o in things):
                    things.append(new)
            # In any order by name, so that a corner's diagonal neighbours may come first.
            names = dice.sample(range(9), 9)
            cells = itertools.product(range(3), repeat=2)
            rows = [
                self.map_of(f"{name}.tif", things, column * (20 - margin), row * (10 - margin))
                for name, (column, row) in zip(names, cells, strict=True)
            ]
            self.job(*rows)
            self.assertGreater(sum(len(row["seen"]["predictions"]) for row in rows), 60)
            areas = sorted(float(line["area_m2"]) for line in self.lines())
            self.assertEqual(len(areas), 60, seed)
            for area, true in zip(areas, sorted((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in things), strict=True):
                self.assertAlmostEqual(area, true, delta=0.02, msg=seed)

    def test_a_thing_that_is_longer_than_a_tile_is_one_and_the_summary_says_so(self):
        things = [(5, 4, 50, 6, "barn"), (18.5, 1, 19.5, 2)]
        self.job(*(self.map_of(f"{name}.tif", things, 18 * at) for at, name in enumerate("acb")))
        self.assertEqual(self.total(), "2")
        self.assertIn("2 objects in overlapping maps counted once", self.notes)
        self.assertIn("a.tif, b.tif, c.tif", self.notes)
        [barn] = self.lines("objects --class barn")
        self.assertEqual(barn["sightings"], "3")
        self.assertAlmostEqual(float(barn["width_m"]), 45, delta=0.05)
        self.framemill("correct", "out", "wrong", barn["id"])
        self.assertEqual(self.table("csv", "class"), ["car", "car"])
        self.assertEqual(self.total(), "1")

    def test_neighbours_that_only_one_tile_found_each_stay_two(self):
        self.job(self.map_of("a.tif", [(17, 3, 18, 4)]), self.map_of("b.tif", [(18, 3, 19, 4)], 16))
        self.assertEqual(self.total(), "2")

    def test_two_mosaics_of_one_flight_are_lined_up(self):
        for seed in range(4):
            dice = random.Random(seed)
            things = [(x, y, x + 1.5, y + 1) for x in range(1, 27, 2) for y in (1, 4, 7) if dice.random() < 0.6]
            self.job(
                self.map_of("20240501_colour.tif", things),
                self.map_of("20240501_heat.tif", things, 0.33, -2, 0.15, error=(1.6, -1.2)),
            )
            self.assertEqual(self.total(), str(len(things)), seed)

    def test_what_tells_surveys_apart(self):
        noon, later, next_day = "2024:05:01 12:00:00", "2024:05:01 13:00:00", "2024:05:02 12:00:00"
        tile, mosaic, block = {"east": 4}, {"east": 1.03, "pixel": 0.11}, {"east": -12.03, "pixel": 0.11}
        for names, times, second, expected in (
            (("a", "b"), (None, None), tile, "1"),
            (("tile_2048_1024", "tile_2048_1124"), (None, None), tile, "1"),
            (("may/a", "june/a"), (None, None), tile, "2"),
            (("a_2024-05-01", "a_2024-06-01"), (noon, noon), tile, "2"),
            (("a", "b"), (noon, next_day), tile, "2"),
            (("a", "b"), (noon, later), mosaic, "1"),
            (("east", "west"), (None, None), block, "1"),
            (("red", "infrared"), (noon, noon), {}, "2 at most"),
            (("before", "after"), (None, None), mosaic, "2 at most"),
        ):
            self.job(
                self.map_of(names[0] + ".tif", [CAR], time=times[0]),
                self.map_of(names[1] + ".tif", [CAR], time=times[1], **second),
            )
            self.assertEqual(self.total(), expected, names)
        self.assert_said_everywhere(2, "at most", "after.tif, before.tif", "a folder of its own")
        self.assertEqual(self.total("--name", "before"), "1")

    def test_the_rows_of_a_mosaic_may_lie_in_folders_of_their_own(self):
        def tiles(pattern):
            cells = itertools.product(range(2), repeat=2)
            things = [(18, 8, 21, 11), CAR]
            return [self.map_of(pattern.format(row, at), things, 18 * at, 9 * row) for row, at in cells]

        for pattern in ("{}/{}.tif", "ortho_2024_1{}_1{}.tif"):
            self.job(*tiles(pattern))
            self.assertEqual(self.total(), "2", pattern)
        for pattern in ("{}/{}.tif", "{}_{}.tif"):
            self.job(*tiles("june/" + pattern), *tiles("may/" + pattern))
            self.assertEqual(self.total(), "4", pattern)

    def test_the_tiles_of_two_bands_do_not_join_the_bands(self):
        self.job(*(self.map_of(f"{east}_{band}.tif", [CAR], east) for east in (0, 4) for band in ("red", "blue")))
        self.assertEqual(self.total(), "2 at most")


def carried_camera_sees(east, north, height, yaw, pitch, roll, point):
    """The pixel of a point, by Pix4D's angles: the aircraft's, with the top of the picture towards its nose."""
    ray = [point[1] - north, point[0] - east, height]
    for angle, first, second in ((yaw, 0, 1), (pitch, 2, 0), (roll, 1, 2)):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        ray[first], ray[second] = cos * ray[first] + sin * ray[second], cos * ray[second] - sin * ray[first]
    return 2000 + FOCAL_LENGTH * ray[1] / ray[2], 1500 - FOCAL_LENGTH * ray[0] / ray[2]


class PhotosTest(SurveyTest):
    THINGS = ((-8, 0), (0, 8), (8, -4))

    def assert_things_are_placed(self, message):
        lines = self.lines()
        self.assertEqual([line["sightings"] for line in lines], ["2"] * 3, message)
        for line, thing in zip(lines, self.THINGS, strict=True):
            self.assertLess(math.dist(metres_of(line), thing), 0.2, message)

    def test_each_makers_tags_place_things(self):
        makers = {
            "Autel": "drone:RelativeAltitude drone:GimbalYawDegree drone:GimbalPitchDegree",
            "Parrot": "Camera:AboveGroundAltitude drone-parrot:CameraYawDegree drone-parrot:CameraPitchDegree",
            "Yuneec": "drone-yuneec:AboveHomeAltitude drone-yuneec:GimbalYaw drone-yuneec:GimbalPitch",
        }
        for maker, tags in makers.items():
            rows = []
            for number, pose in enumerate([(5, 0, 60, 30, -90), (-30, 0, 70, 100, -65)]):
                values = dict(zip(tags.split(), pose[2:], strict=True))
                if maker == "Parrot":
                    values["Camera:AboveGroundAltitude"] = f"{pose[2] * 262144}/262144"
                self.put(f"in/{maker}{number}.jpg", photo_at(*pose[:2], values, as_elements=maker == "Parrot"))
                boxes = (disc_seen_from(pose, *thing) for thing in self.THINGS)
                rows.append({"image": f"{maker}{number}.jpg", "seen": found(*boxes, size=SIZE)})
            self.job(*rows)
            self.assert_things_are_placed(maker)

    def test_pix4ds_angles_are_the_aircrafts(self):
        # A sensor that is 6 mm wide.
        lens = {"Camera:PerspectiveFocalLength": FOCAL_LENGTH * 6 / 4000, "Camera:PrincipalPoint": "3.0,2.25"}
        rows = []
        for number, pose in enumerate([(5, 0, 60, 30, 0, 0), (-20, 10, 70, 100, 15, -12)]):
            tags = ("Camera:AboveGroundAltitude", "Camera:Yaw", "Camera:Pitch", "Camera:Roll")
            self.put(f"in/{number}.jpg", photo_at(*pose[:2], dict(zip(tags, pose[2:], strict=True)) | lens, lens=0))
            centres = (carried_camera_sees(*pose, thing) for thing in self.THINGS)
            boxes = (box("car", x - 40, y - 40, x + 40, y + 40) for x, y in centres)
            rows.append({"image": f"{number}.jpg", "seen": found(*boxes, size=SIZE)})
        self.job(*rows)
        self.assert_things_are_placed("Pix4D")

    def photograph(self, *shots, seen=None):
        """Each shot is metres east and a time of day, and shows one car."""
        names = [f"{east}-{time.replace(':', '')}.jpg" for east, time in shots]
        for name, (east, time) in zip(names, shots, strict=True):
            self.put("in/" + name, photo_at(east, 0, {}, "01 " + time))
        self.job(*({"image": name, "seen": seen or found(box("car", 0, 0, 9, 9), size=SIZE)} for name in names))

    def test_a_flight_that_cannot_be_placed_gives_an_upper_bound(self):
        # Two flights have the bursts and the pause of a camera trap.
        flights = (0, "08:00:00"), (20, "08:00:03"), (0, "11:00:00"), (20, "11:00:03")
        self.photograph(*flights)
        self.assert_said_everywhere(4, "at most", "0-080000.jpg", "orthomosaic")
        self.assertEqual(self.table("objects", "kind"), ["at_most"] * 4)
        self.assertEqual(self.total("--name", "20-11"), "1")
        self.put("out/doubts.jsonl", b'{"image":"0-080000.jpg","doubt":"crowded"}\n')
        (self.folder / "out/.framemill/sightings").unlink(missing_ok=True)
        self.assertEqual(self.total(), "4 uncertain")
        self.photograph(*flights, seen=classified("field"))
        self.assertEqual(self.total(), "4")

    def test_a_camera_that_stands_still_or_goes_elsewhere_is_no_flight(self):
        for second in ((4, "08:00:01"), (30, "09:00:00"), (900, "08:00:40")):
            self.photograph((0, "08:00:00"), second)
            self.assertEqual(self.total(), "2", second)


class CrowdsTest(SurveyTest):
    def test_a_limit_that_was_reached_makes_totals_lower_bounds(self):
        self.put("in/dense/trio.png", TRIO)
        self.put("in/sparse/one.png", png(256, 192, [(64, 64)], side=48))
        model = {**MODEL, "images": "$inputs.image", "max_detections": 2}
        self.run_job(self.write("limited.json", workflow([model])))
        doubt = json.loads((self.folder / "out/doubts.jsonl").read_text())
        self.assertEqual(doubt, {"image": "dense/trio.png", "doubt": "crowded"})
        self.assert_said_everywhere(3, "at least", "dense/trio.png", "raise max_detections")
        [problem] = workbook(self.export("xlsx"))["Files with problems"]
        self.assertEqual(problem["File"], "dense/trio.png")
        self.assertEqual(self.total("--folder", "sparse"), "1")
        # What the limit cut off may be of any class.
        self.assertEqual(self.total("--class", "red"), "2 at least")
        self.assertNotIn("cut off", self.notes)


if __name__ == "__main__":
    unittest.main()

"""Objects on the ground, in video and in events, through `summary`, `counting` and their exports."""

import csv
import json
import math
import os
import random
import struct
import unittest
from pathlib import Path

from export_site import FIXTURES, ExportTest, box, found
from pictures import RATIONAL, SHORT, png, tiff_structure
from places_and_times_test import geotiff

SIZE = (4000, 3000)
# 24 mm on a diagonal of 43.267 mm.
FOCAL_LENGTH = 24 * 5000 / 43.267
# At 45 degrees north, on WGS 84.
METRES_IN_DEGREE = (78846.8, 111131.8)
# The smallest JPEG header that tells a size. No test decodes it.
FRAME = b"\xff\xdb\0\x43\0" + b"\1" * 64 + b"\xff\xc0\0\x0b\x08" + struct.pack(">HH", *SIZE[::-1]) + b"\1\1\x11\0"
SCAN = b"\xff\xda\0\x08\1\1\0\0\x3f\0" + bytes(64) + b"\xff\xd9"


def degrees_of(east, north):
    return 7 + east / METRES_IN_DEGREE[0], 45 + north / METRES_IN_DEGREE[1]


def metres_of(line):
    return (float(line["longitude"]) - 7) * METRES_IN_DEGREE[0], (float(line["latitude"]) - 45) * METRES_IN_DEGREE[1]


def drone_photo(east, north, height, yaw, pitch, day=1, as_elements=False):
    values = {"RelativeAltitude": height, "GimbalYawDegree": yaw, "GimbalPitchDegree": pitch}
    properties = {f"drone-dji:{key}": f"{value:+}" for key, value in values.items()}
    return photo_at(east, north, properties, f"0{day} 08:30:00", as_elements)


def photo_at(east, north, properties, time="01 08:30:00", as_elements=False, lens=24):
    longitude, latitude = ((RATIONAL, round(value * 1e7), 10**7, 0, 1, 0, 1) for value in degrees_of(east, north))
    exif = {0x9003: "2024:05:" + time, 0xA405: (SHORT, lens)}
    tags = tiff_structure({0x8769: exif, 0x8825: {1: "N", 2: latitude, 3: "E", 4: longitude}})
    if as_elements:
        inside = ">" + "".join(f"<{key}>{value}</{key}>" for key, value in properties.items())
    else:
        inside = "".join(f' {key}="{value}"' for key, value in properties.items()) + ">"
    xmp = f"<x:xmpmeta><rdf:RDF><rdf:Description{inside}</rdf:Description></rdf:RDF></x:xmpmeta>"
    segments = (b"Exif\0\0" + tags, b"http://ns.adobe.com/xap/1.0/\0" + xmp.encode())
    return (
        b"\xff\xd8" + b"".join(b"\xff\xe1" + struct.pack(">H", len(one) + 2) + one for one in segments) + FRAME + SCAN
    )


def seen_from(pose, east, north):
    """The pixel of a point on the ground, by the camera's three axes; None outside the photo."""
    yaw, pitch = math.radians(pose[3]), math.radians(pose[4])
    ray = (east - pose[0], north - pose[1], -pose[2])
    ahead = (math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch), math.sin(pitch))
    right = (math.cos(yaw), -math.sin(yaw), 0)
    down = (math.sin(yaw) * math.sin(pitch), math.cos(yaw) * math.sin(pitch), -math.cos(pitch))
    x, y, depth = (sum(a * b for a, b in zip(ray, axis, strict=True)) for axis in (right, down, ahead))
    pixel = (2000 + FOCAL_LENGTH * x / depth, 1500 + FOCAL_LENGTH * y / depth)
    return pixel if depth > 0 and 0 < pixel[0] < SIZE[0] and 0 < pixel[1] < SIZE[1] else None


def disc_seen_from(pose, east, north):
    """The box around a disc that is 2 m wide."""
    rim = [seen_from(pose, east + math.cos(step / 5), north + math.sin(step / 5)) for step in range(32)]
    if None in rim:
        return None
    xs, ys = zip(*rim, strict=True)
    return box("car", min(xs), min(ys), max(xs), max(ys))


class ObjectsTest(ExportTest):
    def lines(self, words="objects"):
        with open(self.export(words), encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, strict=True))

    def counting(self, *options, status=0):
        return self.framemill("counting", "out", *options, status=status)

    def cells(self, *options):
        table = self.ask("summary", "out", *options)["table"]
        return dict(zip(table["rows"], table["cells"], strict=True))


class GroundTest(ObjectsTest):
    def fly(self, poses, things, drift=lambda: 0, days=None):
        rows = []
        for number, pose in enumerate(poses):
            claimed = (pose[0] + drift(), pose[1] + drift(), *pose[2:])
            self.put(f"in/{number}.jpg", drone_photo(*claimed, days[number] if days else 1, number % 2 == 1))
            boxes = filter(None, (disc_seen_from(pose, *thing) for thing in things))
            rows.append({"image": f"{number}.jpg", "seen": found(*boxes, size=SIZE)})
        self.job(*rows)
        return sum(len(row["seen"]["predictions"]) for row in rows)

    def test_positions_are_within_a_metre_and_each_thing_counts_once(self):
        worst = 0
        for seed in range(8):
            dice = random.Random(seed)
            things = [(x + dice.uniform(-2, 2), y + dice.uniform(-2, 2)) for x in (-16, -8, 0, 8) for y in (-8, 0, 8)]
            poses = []
            for _ in range(5):
                height, yaw, pitch = dice.uniform(50, 120), dice.uniform(-180, 180), dice.choice([-90, -70, -50])
                back = height / math.tan(math.radians(pitch))
                poses.append(
                    (back * math.sin(math.radians(yaw)), back * math.cos(math.radians(yaw)), height, yaw, pitch)
                )
            self.assertEqual(self.fly(poses, things), 60)
            lines = self.lines()
            self.assertEqual([line["sightings"] for line in lines], ["5"] * 12, seed)
            for thing in things:
                worst = max(worst, min(math.dist(thing, metres_of(line)) for line in lines))
            for line in lines:
                self.assertAlmostEqual(float(line["width_m"]), 2, delta=0.2)
        print(f"The worst position is off by {worst:.3f} m.")
        self.assertLess(worst, 1)

    def test_neighbours_stay_apart_when_the_receiver_drifts_by_more_than_half_their_distance(self):
        for seed in range(8):
            dice = random.Random(seed)
            things = [(2.5 * x, 6 * y) for x in range(12) for y in range(3) if dice.random() < 0.7]
            poses = [(east, 5, 60, 0, -90) for east in (0, 10, 20, 30)]
            self.fly(poses, things, lambda dice=dice: dice.uniform(-1.5, 1.5))
            lines = self.lines()
            self.assertEqual(len(lines), len(things), seed)
            for line in lines:
                self.assertLess(
                    min(math.dist(thing, metres_of(line)) for thing in things), float(line["error_radius_m"])
                )

    def test_photos_that_share_an_error_agree_on_a_thing_that_another_flight_placed_better(self):
        # The first photo shows only the first thing. The other two claim to be 8 m farther east than they are.
        poses = [(0, 0, 60, 0, -90), (0, -120, 120, 0, -45), (5, -115, 120, 0, -45)]
        drifts = iter([0, 0, 8, 0, 8, 0])
        self.fly(poses, [(0, 0), (-30, 50), (0, 50), (30, 50)], lambda: next(drifts))
        lines = self.lines()
        self.assertEqual([line["sightings"] for line in lines], ["3", "2", "2", "2"])
        self.assertLess(math.dist(metres_of(lines[0]), (0, 0)), 1)

    def test_another_day_is_another_survey(self):
        self.fly([(0, 0, 60, 0, -90)] * 3, [(0, 0)], days=[1, 1, 2])
        self.assertEqual(self.cells("--by", "day", "--count", "objects"), {"2024-05-01": [1], "2024-05-02": [1]})

    def test_an_area_limits_the_count(self):
        self.fly([(0, 0, 60, 0, -90)], [(-10, 0), (10, 0), (15, 5)])
        corners = [degrees_of(*corner) for corner in ((0, -50), (50, -50), (50, 50), (0, 50))]
        self.counting("--area", " ".join(f"{x},{y}" for x, y in corners))
        self.assertEqual(self.cells(), {"car": [2]})
        self.counting("--area", "none")
        self.assertEqual(self.cells(), {"car": [3]})

    def test_a_geotiff_gives_exact_positions_and_areas(self):
        # UTM zone 52 north has (500000, 0) on the equator at 129 degrees east, and a scale of 0.9996 there.
        self.put("in/map.tif", geotiff({1024: 1, 2048: 4326, 3072: 32652}, 0.5, (499_980, 12.5)))
        self.job({"image": "map.tif", "seen": found(box("car", 20, 10, 60, 40))})
        [line] = self.lines()
        self.assertAlmostEqual(float(line["longitude"]), 129, 7)
        self.assertAlmostEqual(float(line["latitude"]), 0, 7)
        self.assertEqual(line["area_m2"], "300.24")

    def test_each_of_the_real_vans_is_one_object(self):
        survey = Path(os.environ.get("FRAMEMILL_SHARED", "/nowhere")) / "media/drone-survey"
        if not survey.exists():
            self.skipTest("FRAMEMILL_SHARED does not name the real media")
        rows = []
        for photo in sorted((survey / "images").iterdir())[:4]:
            self.put("in/" + photo.name, photo.read_bytes())
            boxes = []
            for label in (survey / "labels" / f"{photo.stem}.txt").read_text().splitlines():
                number, x, y, width, height = map(float, label.split())
                sides = (x - width / 2) * 4000, (y - height / 2) * 2250, (x + width / 2) * 4000, (y + height / 2) * 2250
                boxes.append(box("van" if number == 3 else "other", *sides))
            rows.append({"image": photo.name, "seen": found(*boxes, size=(4000, 2250))})
        # It is a stop of minibuses, and others stand there when the second pair is taken, ten minutes later.
        for pair in (rows[:2], rows[2:]):
            self.job(*pair)
            self.assertEqual([line["sightings"] for line in self.lines("objects --class van")].count("2"), 2)
        # Together they may be taken for one another, but none is torn in two. Two more drive by, in one photo each.
        self.job(*rows)
        sightings = [int(line["sightings"]) for line in self.lines("objects --class van")]
        self.assertLessEqual(sightings.count(1), 2)


def drive(track, name, points, first=0):
    return {first + step: box(name, x - 5, y - 5, x + 5, y + 5, tracker_id=track) for step, (x, y) in enumerate(points)}


def frames(video, *tracks):
    rows = []
    for number in range(max(max(track) for track in tracks) + 1):
        seen = found(*(track[number] for track in tracks if number in track))
        rows.append({"video": video, "frame_number": number, "timestamp": number / 10, "seen": seen})
    return rows


class VideoTest(ObjectsTest):
    def junction(self):
        turning = drive(1, "car", [(100, y) for y in range(90, 50, -4)] + [(x, 50) for x in range(100, 180, 4)])
        turning[3]["class"] = "truck"
        self.job(*frames("20240501_081459.mp4", turning, drive(2, "bus", [(80, y) for y in range(20, 92, 4)], 10)))
        self.counting(
            "--line", "south=60,70,140,70", "--line", "east=150,20,150,80", "--zone", "box=70,35 130,35 130,65 70,65"
        )

    def test_lines_that_are_drawn_afterwards_count_tracks(self):
        self.junction()
        self.counting("--directions", "south=north,away")
        self.assertEqual(
            self.cells("--by", "line", "class"),
            {"south: north": [0, 1], "south: away": [1, 0], "east: in": [0, 1], "east: out": [0, 0]},
        )
        self.assertEqual(self.cells("--by", "movement"), {"south → east": [1]})
        self.assertEqual(
            self.cells("--by", "interval", "zone"), {"2024-05-01 08:00:00": [1], "2024-05-01 08:15:00": [1]}
        )
        self.assertEqual(
            self.table("objects", "class", "line", "direction", "from_line", "to_line", "zone", "capture_time"),
            [
                "car south | east north | in south east box 2024-05-01 08:14:59",
                "bus south away   box 2024-05-01 08:15:00",
            ],
        )
        self.counting("--line", "south=90,70,140,70", "--merge", "vehicle=car, bus", "--remove", "east")
        self.assertEqual(self.cells("--by", "class", "line"), {"vehicle": [1, 0]})

    def test_a_calibration_gives_speeds(self):
        self.junction()
        # Ten pixels are a metre, so both go at 4 m/s.
        self.counting("--calibrate", "60,60 140,60 140,99 60,99=8,3.9")
        self.assertEqual(self.ask("summary", "out")["speed_kmh"], {"tracks": 2, "mean": 14.4, "percentile_85": 14.4})

    def test_what_cannot_be_counted_with_is_refused(self):
        self.junction()
        before = (self.folder / "out/counting.json").read_text()
        for option, value, said in (
            ("--line", "a=1,1,1,1", "two different points"),
            ("--zone", "a=1,1,5,5", "three points"),
            ("--calibrate", "0,0 9,9 9,0 0,9=3,4", "in order around"),
            ("--calibrate", "0,0 9,0 9,9 0,9=1,1,1,1,5", "contradict one another"),
            ("--area", "1,100 2,100 2,101", "longitude and then"),
        ):
            self.assertIn(said, self.counting(option, value, status=2).stderr)
        self.assertEqual((self.folder / "out/counting.json").read_text(), before)
        self.put("out/counting.json", b'{"line": []}')
        self.assertIn("Did you mean 'lines'", self.framemill("summary", "out", status=2).stderr)

    def test_frames_without_tracker_ids_are_not_so_many_objects(self):
        first, second = drive(None, "deer", [(20, 20)] * 30), drive(None, "deer", [(90, 20)] * 5, 10)
        self.job(*frames("clip.mp4", first, second))
        summary = self.ask("summary", "out")
        self.assertEqual((summary["objects"], summary["at_least"]), (2, True))
        self.assertIn("nothing has a tracker id", " ".join(summary["notes"]))

    def test_the_workflows_own_line_counts_as_its_block_did(self):
        self.put("in/a.mp4", next(FIXTURES.rglob("crossing.mp4")).read_bytes())
        self.run_job("count-crossings", line={"points": [[50, 0], [50, 100]], "size": [100, 100]})
        last = json.loads((self.folder / "out/results.jsonl").read_text().splitlines()[-1])
        self.assertGreater(last["count_in"] + last["count_out"], 0)
        expected = {"counter: in": [last["count_in"]], "counter: out": [last["count_out"]]}
        self.assertEqual(self.cells("--by", "line"), expected)


class EventsTest(ObjectsTest):
    def setUp(self):
        super().setUp()
        deer, fox = box("deer", 0, 0, 20, 20), box("fox", 100, 0, 120, 20)
        second = box("deer", 50, 0, 70, 20, 0.5)
        photos = {
            "a/DCIM/100MEDIA/1.png": ("01 08:00:00", deer),
            "a/DCIM/100MEDIA/2.png": ("01 08:00:01", deer, second),
            "a/DCIM/101MEDIA/1.png": ("01 08:00:02", deer, fox),
            "a/DCIM/101MEDIA/2.png": ("01 08:20:00", deer),
            "a/DCIM/101MEDIA/3.png": ("03 23:00:00", deer),
            "b/1.png": ("01 09:00:00",),
            "b/2.png": ("01 09:00:01",),
        }
        for name, (time, *_) in photos.items():
            self.put("in/" + name, png(200, 100, exif=tiff_structure({0x8769: {0x9003: "2024:05:" + time}})))
        self.job(*({"image": name, "seen": found(*boxes)} for name, (_, *boxes) in photos.items()))

    def events(self, options=""):
        return self.table("events " + options, "event", "site", "class", "count", "files", "days_of_effort")

    def test_a_visit_counts_once_with_its_largest_count(self):
        self.assertEqual(self.events(), ["1 a deer 2 4 3", "1 a fox 1 1 3", "2 a deer 1 1 3", " b  0  1"])
        self.assertEqual(self.events("--min-confidence 0.6")[0], "1 a deer 1 4 3")
        self.assertEqual(self.cells("--by", "folder", "class"), {"a": [2, 1], "b": [0, 0]})
        self.assertEqual(self.cells("--by", "day", "--count", "individuals"), {"2024-05-01": [3], "2024-05-03": [1]})
        self.assertEqual(self.cells("--count", "objects", "--until", "2024-05-01"), {"deer": [5], "fox": [1]})
        self.assertIn("3 events: 2 deer, 1 fox", self.framemill("summary", "out").stdout)
        self.counting("--gap", "5m")
        self.assertEqual(self.cells(), {"deer": [3], "fox": [1]})

    def test_a_cameras_clock_can_be_set(self):
        self.counting("--clock", "+2h", "--folder", "a")
        self.assertEqual(self.cells("--by", "day"), {"2024-05-01": [2], "2024-05-04": [1]})
        self.counting("--clock", "2024-06-01 12:00", "--folder", "a")
        self.assertEqual(self.lines("events")[0]["end"], "2024-06-01 12:20:00")

    def test_a_verdict_covers_an_event(self):
        self.framemill("correct", "out", "right", self.lines("events")[0]["id"], "--event", "--class", "elk")
        self.assertEqual(self.events()[0], "1 a elk 2 4 3")
        self.assertEqual(self.table("csv", "class").count("elk"), 5)


if __name__ == "__main__":
    unittest.main()

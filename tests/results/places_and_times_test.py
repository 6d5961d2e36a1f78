import json
import struct
import unittest

from export_site import FIXTURES, ExportTest, box, found
from pictures import DOUBLE, RATIONAL, SHORT, grey_tiff, png, tiff_structure

CAR = box("car", 20, 10, 60, 40)
TAKEN = {
    0x8769: {0x9003: "2024:05:01 08:30:00", 0x9011: "-03:30"},
    0x8825: {
        1: "S",
        2: (RATIONAL, 33, 1, 51, 1, 36, 1),
        3: "W",
        4: (RATIONAL, 70, 1, 30, 1, 0, 1),
        6: (RATIONAL, 1205, 10),
    },
}
CAPTURE_COLUMNS = ("capture_time", "utc_offset_hours", "latitude", "longitude", "altitude", "position_of")


def geotiff(keys, scale, corner, tags=None):
    directory = (SHORT, 1, 1, 0, len(keys), *(number for key in sorted(keys) for number in (key, 0, 1, keys[key])))
    placing = {33550: (DOUBLE, scale, scale, 0), 33922: (DOUBLE, 0, 0, 0, *corner, 0), 34735: directory}
    return grey_tiff(200, 100, placing | (tags or {}))


def riff(name, contents):
    return name + struct.pack("<I", len(contents)) + contents


def frame(video, seconds, **outputs):
    return {"video": video, "frame_number": seconds, "timestamp": seconds, **outputs}


class PlacesTest(ExportTest):
    def ring_of(self, picture):
        self.put("in/map.tif", picture)
        self.job({"image": "map.tif", "seen": found(CAR)})
        self.map = self.document("geojson")
        return self.map["features"][0]["geometry"]["coordinates"][0]

    def test_exif_is_found_in_each_kind_of_file(self):
        little, big = tiff_structure(TAKEN), tiff_structure(TAKEN, ">")
        files = {
            "a.jpg": b"\xff\xd8\xff\xe1" + struct.pack(">H", len(big) + 8) + b"Exif\0\0" + big,
            "b.png": png(200, 100, exif=little),
            "c.tif": grey_tiff(400, 200, TAKEN),
            "d.webp": b"RIFF\0\0\0\0WEBPVP8 " + struct.pack("<I", 299_999) + bytes(300_000) + riff(b"EXIF", little),
            "e.jp2": b"\0\0\0\x0cjP  \r\n\x87\n" + struct.pack(">I", len(big) + 24) + b"uuidJpgTiffExif->JP2" + big,
        }
        for name, contents in files.items():
            self.put("in/" + name, contents)
        self.job(*({"image": name, "seen": found(CAR)} for name in files))
        line = "2024-05-01 08:30:00 -3.5 -33.86 -70.5 120.5 camera"
        self.assertEqual(self.table("csv --capture-columns", *CAPTURE_COLUMNS), [line] * 5)
        self.assertEqual(self.table("counts --capture-columns", *CAPTURE_COLUMNS), [line] * 5)

    def test_missing_or_damaged_exif_leaves_cells_empty(self):
        no_fix = {0x8769: {0x9003: "0000:00:00 00:00:00"}, 0x8825: dict.fromkeys((2, 4), (RATIONAL, *[0] * 6))}
        whole = tiff_structure(TAKEN)
        blocks = [b"", tiff_structure(no_fix), whole[:9], whole[:4] + b"\xff" * 40]
        for number, block in enumerate(blocks):
            self.put(f"in/{number}.png", png(200, 100, exif=block))
        self.job(*({"image": f"{number}.png", "seen": found(CAR)} for number in range(4)))
        self.assertEqual(self.table("csv --capture-columns", *CAPTURE_COLUMNS), [" " * 5] * 4)
        self.assertIn("4 predictions could not be placed", self.refusal("geojson"))

    def test_a_photo_marks_its_camera(self):
        self.put("in/a.png", png(200, 100, exif=tiff_structure(TAKEN)))
        self.job({"image": "a.png", "seen": found(CAR)}, {"image": "b.png", "seen": found(CAR)})
        (feature,) = self.document("geojson")["features"]
        self.assertEqual(feature["geometry"], {"type": "Point", "coordinates": [-70.5, -33.86]})
        self.assertEqual(feature["properties"]["position_of"], "camera")
        self.assertIn("where the camera was", self.said)
        self.assertIn("1 prediction could not be placed", self.said)

    def test_a_geotiff_places_the_object(self):
        degrees = {1024: 2, 2048: 4326}
        ring = [[127.02, 36.96], [127.06, 36.96], [127.06, 36.99], [127.02, 36.99], [127.02, 36.96]]
        self.assertEqual(self.ring_of(geotiff(degrees, 0.001, (127, 37))), ring)
        self.assertEqual(
            self.table("csv --capture-columns", "latitude", "longitude", "position_of"), ["36.975 127.04 object"]
        )
        by_centres = geotiff({**degrees, 1025: 2}, 0.001, (127.0005, 36.9995))
        self.assertEqual(self.ring_of(by_centres), ring)
        upside_down = geotiff(degrees, 0.001, (127, 37), tags={274: (SHORT, 3)})
        self.assertIn([127.18, 36.91], self.ring_of(upside_down))
        matrix = (DOUBLE, 0, 0.001, 0, 127, 0.001, 0, 0, 37, *[0] * 7, 1)
        turned = grey_tiff(200, 100, {34264: matrix, 34735: (SHORT, 1, 1, 0, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326)})
        self.assertIn([127.01, 37.06], self.ring_of(turned))

    def test_a_projected_geotiff_is_reprojected(self):
        # UTM zone 52 north has (500000, 0) on the equator at 129 degrees east. The box's first corner is there.
        ring = self.ring_of(geotiff({1024: 1, 2048: 4326, 3072: 32652}, 0.5, (499_990, 20)))
        self.assertEqual(ring[0], [129, 0])
        self.assertNotIn("crs", self.map)

    def test_a_system_without_a_definition_is_not_guessed(self):
        self.put("in/map.tif", geotiff({1024: 1, 2048: 4326, 3072: 32767}, 1, (10, 10)))
        self.job({"image": "map.tif", "seen": found(CAR)})
        self.assertIn("its coordinate system is missing", self.refusal("geojson"))


class IntervalsTest(ExportTest):
    def test_the_files_of_a_camera_add_up_by_the_clock(self):
        bus = box("bus", 0, 0, 9, 9, 0.5, 1)

        def video(name, minutes, crossings):
            quiet = {"detections_in": found(), "detections_out": found()}
            return [
                frame(name, seconds, **(quiet | crossings.get(seconds, {}))) for seconds in range(0, 60 * minutes, 30)
            ]

        self.job(
            *video(
                "gate/20240501_081000.mp4",
                7,
                {270: {"detections_in": found(CAR, CAR)}, 300: {"detections_in": found(bus)}},
            ),
            *video(
                "gate/x 2024-05-01 at 08.20.00.mp4", 4, {0: {"detections_in": found(bus), "detections_out": found(CAR)}}
            ),
            *video("yard/20240501_235900.mp4", 2, {}),
        )
        lines = self.table(
            "intervals --every 15m", "camera", "interval_start", "minutes_observed", "direction", "class", "count"
        )
        self.assertEqual(len(lines), 4 * 2 * 2)
        counted = [
            "gate 2024-05-01 08:00:00 5 in car 2",
            "gate 2024-05-01 08:15:00 6 in bus 2",
            "gate 2024-05-01 08:15:00 6 out car 1",
        ]
        self.assertEqual([line for line in lines if not line.endswith(" 0")], counted)
        self.assertEqual(lines[-1], "yard 2024-05-02 00:00:00 1 out car 0")
        lines = self.table(
            "counts --every 1h --min-confidence 0.6 --only-matching", "minutes_observed", "class", "count"
        )
        self.assertEqual(lines[:2], ["11 bus 0", "11 car 2"])

    def test_a_pause_in_the_recording_is_not_observed(self):
        self.job(*(frame("20240501_080000.mp4", seconds, count_in=0) for seconds in (*range(30), *range(300, 330))))
        self.assertEqual(self.table("intervals", "minutes_observed"), ["1"])

    def test_files_with_one_start_are_chapters_only_where_there_is_room(self):
        def minutes(*names):
            self.job(*(frame(name + ".mp4", seconds, count_in=1) for name in names for seconds in (0, 30)))
            lines = self.table("intervals --every 1m", "interval_start", "minutes_observed")
            return [line.removeprefix("2024-05-01 ") for line in lines]

        chapters = minutes("1_20240501_080000", "1_20240501_090000", "2_20240501_080000")
        self.assertEqual(chapters, ["08:00:00 1", "08:01:00 1", "09:00:00 1"])
        self.assertIn("the same start", self.said)
        self.assertNotIn("overlap", self.said)
        cameras = minutes(*(f"{camera}_20240501_080{minute}00" for camera in "ab" for minute in "01"))
        self.assertEqual(cameras, ["08:00:00 2", "08:01:00 2"])
        self.assertIn("overlap", self.said)

    def test_files_without_a_clock_follow_each_other_and_totals_start_anew(self):
        for name in ("1.mkv", "2.mkv"):
            self.put("in/" + name, (FIXTURES / "media/crossing.mkv").read_bytes())
        self.job(
            *(
                frame(name, 30 * step, count_in=total)
                for name in ("1.mkv", "2.mkv")
                for step, total in enumerate((1, 1, 3))
            )
        )
        lines = self.table(
            "intervals --every 2m", "interval_start", "interval_end", "minutes_observed", "class", "count"
        )
        self.assertEqual(lines, ["0:00:00 0:02:00 2 all 4", "0:02:00 0:04:00 1 all 2"])
        self.assertIn("no date and time", self.said)
        self.assertIn("detections_in", self.refusal("intervals --class car"))

    def test_files_without_a_clock_are_in_the_order_in_which_people_count(self):
        totals = {"Clip3.mkv": 3, "clip.mkv": 1, "clip10.mkv": 10, "clip2.mkv": 2}
        for name in totals:
            self.put("in/" + name, (FIXTURES / "media/crossing.mkv").read_bytes())
        self.job(*(frame(name, time, count_in=total) for name, total in totals.items() for time in (0, 30)))
        lines = self.table("intervals --every 1m", "interval_start", "minutes_observed", "count")
        self.assertEqual(lines, ["0:00:00 1 1", "0:01:00 1 2", "0:02:00 1 3", "0:03:00 1 10"])

    # These two expect what Roboflow gives in the conformance cases with the same line and zone.
    def test_a_line_of_a_real_job(self):
        for name in ("a.mkv", "b.mkv"):
            self.put("in/" + name, (FIXTURES / "media/crossing.mkv").read_bytes())
        self.run_job("count-crossings", line=[[131, 0], [131, 192]])
        lines = [line.split() for line in self.table("intervals", "counter", "kind", "direction", "class", "count")]
        self.assertEqual(
            {(*line[:2], line[3]) for line in lines}, {("counter", "line", name) for name in ("red", "green", "blue")}
        )
        self.assertEqual([sum(int(line[4]) for line in lines if line[2] == way) for way in ("in", "out")], [4, 2])

    def test_a_crossing_counts_under_the_final_class_of_its_track(self):
        def row(seconds, name=None, crosses=False, track=1):
            seen = found(box(name, 0, 0, 9, 9, tracker_id=track)) if name else found()
            crossers = seen if crosses else found()
            return frame("a.mkv", seconds, detections_in=crossers, detections_out=found(), predictions=seen)

        self.put("in/a.mkv", (FIXTURES / "media/crossing.mkv").read_bytes())
        self.run_job("count-crossings")
        rows = [row(50, "train", crosses=True), row(70, "car"), row(140), row(190, "bus", crosses=True, track=2)]
        self.put("out/results.jsonl", "".join(json.dumps(line) + "\n" for line in rows).encode())

        def counted(options):
            lines = self.table("intervals --every 1m " + options, "interval_start", "class", "count")
            return [line for line in lines if not line.endswith(" 0")]

        self.assertEqual(counted(""), ["0:00:00 car 1", "0:03:00 bus 1"])
        self.assertEqual(counted("--class car"), ["0:00:00 car 1"])
        self.assertEqual(counted("--class train"), [])
        self.assertEqual(self.table("counts", "detections_in: car", "predictions: car")[0], "1 1")
        self.assertEqual(set(self.table("csv", "class")), {"car", "bus"})

    def test_a_zone_of_a_real_job(self):
        self.put("in/a.mkv", (FIXTURES / "media/crossing.mkv").read_bytes())
        self.run_job("time-in-zone", zone=[[70, 0], [147, 0], [147, 185], [255, 185], [255, 191], [70, 191]])
        self.assertEqual(
            self.table("intervals", "counter", "kind", "class", "count"),
            [f"timer zone {name} 1" for name in ("blue", "green", "red")],
        )

    def test_rows_without_a_counter_are_refused(self):
        self.job(frame("a.mp4", 0, seen=found(CAR)))
        self.assertIn("Line Counter", self.refusal("intervals"))


if __name__ == "__main__":
    unittest.main()

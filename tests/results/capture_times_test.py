"""When and where files were taken, as every export tells it. ExifTool reads the same from these tags."""

import struct
import unittest

from export_site import FIXTURES, ExportTest, box, found
from pictures import RATIONAL, png, tiff_structure
from program import ROOT

SEEN = {"seen": found(box("car", 20, 10, 60, 40))}
IPTC = b"Photoshop 3.0\x008BIM\4\4\0\0\0\0\0\x1d\x1c\2\x37\0\x0820240507\x1c\2\x3c\0\x0b210831+0200\0"
DEGREES = {2: (RATIONAL, 33, 1, 516, 10, 0, 0), 4: (RATIONAL, 70, 1, 30, 1, 0, 1)}


def jpeg(*segments, marker=b"\xff\xe1"):
    return b"\xff\xd8" + b"".join(marker + struct.pack(">H", len(data) + 2) + data for data in segments)


def xmp(attributes="", elements=""):
    description = f"<rdf:Description {attributes}>{elements}</rdf:Description>"
    return f"http://ns.adobe.com/xap/1.0/\0<x:xmpmeta><rdf:RDF>{description}</rdf:RDF></x:xmpmeta>".encode()


def exif(tags):
    return b"Exif\0\0" + tiff_structure(tags)


def taken(time):
    return png(200, 100, exif=tiff_structure({0x8769: {0x9003: time, 0x9011: "+02:00"}}))


def maker_note(signature, offset, layout, *numbers):
    note = signature.ljust(offset, b"\0") + struct.pack(layout, *numbers) + bytes(80)
    return jpeg(exif({0x132: "2025:01:01 00:00:00", 0x8769: {0x927C: note}}))


class CaptureTimesTest(ExportTest):
    def photos(self, files):
        for name, contents in files.items():
            self.put("in/" + name, contents)
        self.job(*({"image": name, **SEEN} for name in files))

    def set_clocks(self, clocks):
        for path, setting in clocks.items():
            self.framemill("counting", "out", "--folder", path, "--clock=" + setting)

    def videos(self, *names):
        """Each is a minute long, and has no time in its header."""
        for name in names:
            self.put("in/" + name, (FIXTURES / "media/crossing.mkv").read_bytes())
        rows = ({"video": name, "frame_number": at, "timestamp": at} for name in names for at in (0, 30))
        self.job(*({**row, "count_in": 1, **SEEN} for row in rows))

    def times(self, options=""):
        return self.table("counts --capture-columns " + options, "capture_time")

    def test_a_time_is_found_wherever_cameras_put_it(self):
        files = {
            "hyperfire.jpg": maker_note(b"\x01\xf1\x03\0", 0x16, "<6H", 31, 8, 21, 5, 7, 2024),
            "swapped.jpg": maker_note(b"\x01\xf1\x03\0", 0x16, ">6H", 31, 8, 21, 5, 7, 2024),
            "ultrafire.jpg": maker_note(b"RECONYXUF", 0x3B, "<5BH", 31, 8, 21, 7, 5, 2024),
            "hyperfire2.jpg": maker_note(b"RECONYXH2", 0x3E, "<6H", 31, 8, 21, 7, 5, 2024),
            "microfire.jpg": maker_note(b"RECONYXMF", 0x4E, "<6H", 31, 8, 21, 5, 7, 2024),
            "4k.jpg": maker_note(b"RECONYXHF4K", 0x2F, "<5BH", 31, 8, 21, 7, 5, 2024),
            "lone.jpg": jpeg(exif({0x132: "2024:05:07 21:08:31"})),
            "misplaced.jpg": jpeg(exif({0x9003: "2024:05:07 21:08:31"})),
            "late.jpg": jpeg(*[bytes(60_000)] * 3, exif({0x8769: {0x9004: "2024:05:07 21:08:31"}})),
            "attribute.jpg": jpeg(exif({0x132: "2025:01:01 00:00:00"}), xmp('xmp:CreateDate="2024-05-07T21:08:31"')),
            "element.jpg": jpeg(xmp("", "<exif:DateTimeOriginal>2024-05-07T21:08:31</exif:DateTimeOriginal>")),
            "iptc.jpg": jpeg(IPTC, marker=b"\xff\xed"),
            "xmp.heic": (ROOT / "tests/media/stills/xmp.heic").read_bytes(),
            "2024-05-07 09h08m31s PM.png": png(200, 100),
            "2024-05-07_09-08-31-250_PM.png": png(200, 100),
            "IMG_20240507_210831.png": png(200, 100),
        }
        self.photos(files)
        self.assertEqual(dict(zip(files, self.times(), strict=True)), dict.fromkeys(files, "2024-05-07 21:08:31"))
        self.assertNotIn("no capture time", self.said)

    def test_an_offset_is_not_taken_for_seconds_that_are_left_out(self):
        offsets = {"a.jpg": "+02:00", "b.jpg": ""}
        self.photos({name: jpeg(xmp(f'xmp:CreateDate="2024-05-07T21:08{end}"')) for name, end in offsets.items()})
        lines = self.table("counts --capture-columns", "capture_time", "utc_offset_hours")
        self.assertEqual(lines, ["2024-05-07 21:08:00 2", "2024-05-07 21:08:00 "])

    def test_a_hemisphere_is_not_guessed_and_what_is_missing_is_counted(self):
        self.photos(
            {
                "a.jpg": jpeg(exif({0x8825: DEGREES})),
                "b.jpg": jpeg(exif({0x8825: {**DEGREES, 1: "S"}})),
                "c.jpg": jpeg(exif({0x8825: {**DEGREES, 1: "South", 3: "w"}})),
                "d.jpg": jpeg(xmp('exif:GPSLatitude="33,51.6S" exif:GPSLongitude="70,30,0E"')),
            }
        )
        lines = self.table("csv --capture-columns", "latitude", "longitude")
        self.assertEqual(lines, [" ", " ", "-33.86 -70.5", "-33.86 70.5"])
        self.assertIn("2 files have GPS degrees without a hemisphere", self.said)
        self.assertIn("4 files have no capture time. The first is a.jpg.", self.said)

    def test_the_clock_of_photos_is_set_by_the_nearest_path(self):
        self.photos(
            {
                "a/1.png": taken("2017:01:01 00:10:00"),
                "a/more/2.png": taken("2017:01:01 00:00:05"),
                "ab/1.png": taken("2024:05:01 00:30:00"),
                "c/1.png": png(200, 100),
                "c/2.png": png(200, 100),
            }
        )
        self.set_clocks({"./a/": "2024-06-01T08:00", ".": "-1h30m", "c/1.png": "2024-07-01T9:00:00pm"})
        self.assertEqual(
            self.table("csv --capture-columns", "capture_time", "utc_offset_hours"),
            ["2024-06-01 08:09:55 ", "2024-06-01 08:00:00 ", "2024-04-30 23:00:00 ", "2024-07-01 21:00:00 ", " "],
        )
        self.assertIn("1 file has no capture time. The first is c/2.png.", self.said)
        self.assertEqual(self.table("objects", "capture_time"), self.table("csv --capture-columns", "capture_time"))

    def test_a_map_has_the_clock_that_is_set(self):
        self.photos({"a.jpg": jpeg(exif({0x132: "2024:05:07 21:08:31", 0x8825: {**DEGREES, 1: "S", 3: "W"}}))})
        self.set_clocks({".": "+1d"})
        (feature,) = self.document("geojson")["features"]
        self.assertEqual(feature["properties"]["capture_time"], "2024-05-08 21:08:31")

    def test_tables_and_intervals_place_videos_alike(self):
        def starts(clocks):
            self.set_clocks(clocks)
            in_table = self.times()[::2]
            self.assertEqual(self.table("intervals --every 1m", "interval_start"), in_table)
            summary = self.ask("summary", "out", "--by", "interval", "--every", "1m")
            self.assertEqual(summary["table"]["rows"], in_table)
            return [time.removeprefix("2024-05-01 ") for time in in_table]

        self.videos("a/1_20240501_080000.mkv", "a/2_20240501_080000.mkv", "b/clip2.mkv", "b/clip10.mkv")
        self.assertEqual(self.times()[::2], ["2024-05-01 08:00:00", "2024-05-01 08:01:00", "", ""])
        self.assertIn("2 files have no capture time", self.said)
        self.assertEqual(starts({"b": "2024-05-01T12:00"}), ["08:00:00", "08:01:00", "12:00:00", "12:01:00"])
        self.assertEqual(
            starts({"a": "2024-05-01T10:00", "b": "none", "b/clip2.mkv": "2024-05-01T13:00"}),
            ["10:00:00", "10:01:00", "13:00:00", "13:01:00"],
        )
        self.assertNotIn("files have", self.said)

    def test_a_clock_that_cannot_be_meant_is_refused(self):
        self.photos({"a/1.png": taken("2024:05:01 00:30:00")})
        for path, clock, said in (
            *(
                ("a", clock, "does not set a clock")
                for clock in ("1h", "+1", "+1h30", "2024-05-01", "2024-02-30T08:00")
            ),
            ("b", "+1h", "no row is of that file or folder"),
        ):
            self.assertIn(said, self.framemill("counting", "out", "--folder", path, "--clock", clock, status=2).stderr)
        self.assertFalse((self.folder / "out/counting.json").exists())
        self.set_clocks({"a": "-30000d"})
        self.assertIn("before 1971", self.refusal("csv --capture-columns"))

    def test_the_rate_of_a_raw_stream_is_never_guessed(self):
        self.put("in/gate.h264", (ROOT / "tests/media/clips/raw-untimed.h264").read_bytes())
        self.run_job("detect", status=3)
        job = ["--workflow", "detect", "--workflow-params", "parameters.json", "--models-dir", FIXTURES / "models"]
        self.assertIn("state no frame rate", self.framemill("plan", *job, "--input", "in", "--json").stdout)
        self.assertIn("--raw-video-fps", (self.folder / "out/failures.jsonl").read_text())
        self.run_job("detect", "--overwrite", "--raw-video-fps", "20")
        self.assertEqual(self.table("counts", "timestamp")[10], "0.5")
        self.assertEqual(self.document("megadetector")["images"][0]["frame_rate"], 20)

    def test_a_rate_that_is_corrected_in_a_name_corrects_the_rows(self):
        stream = self.put("in/gate_25fps.h264", (ROOT / "tests/media/clips/raw-untimed.h264").read_bytes())
        self.run_job("detect")
        stream.rename(stream.with_name("gate_20fps.h264"))
        self.run_job("detect")
        self.assertEqual(self.table("counts", "timestamp")[10], "0.5")


if __name__ == "__main__":
    unittest.main()

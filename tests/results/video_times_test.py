"""The start of a video, from what each kind of camera writes into its header."""

import os
import struct
import subprocess
import unittest
from unittest import mock

from export_site import ExportTest, box, found

SEEN = found(box("car", 20, 10, 60, 40, tracker_id=1))
STORED = "creation_time=2024-04-30T23:30:00Z"


def atom(name, contents):
    return struct.pack(">I", len(contents) + 8) + name + contents


class VideoTimesTest(ExportTest):
    def setUp(self):
        super().setUp()
        # Nine hours ahead of UTC, in a form that needs no table of zones.
        self.enterContext(mock.patch.dict(os.environ, TZ="KST-9"))
        self.names = []

    def film(self, name, *tags, user_data=b"", at_end=b"", names_ffmpeg=False):
        """It is four seconds long."""
        path = self.put("in/" + name, b"")
        options = [word for tag in tags for word in ("-metadata", tag)]
        options += [] if names_ffmpeg else ["-fflags", "+bitexact"]
        options += ["-movflags", "use_metadata_tags"] if any(tag.startswith("com.") for tag in tags) else []
        source = ["-f", "lavfi", "-i", "color=gray:200x100:1:4", "-c:v", "mpeg4"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *source, *options, path], check=True)
        data = path.read_bytes()
        if user_data:
            start = data.rindex(b"moov") - 4
            data = data[:start] + atom(b"moov", atom(b"udta", user_data) + data[start + 8 :])
        path.write_bytes(data + at_end)
        self.names.append(name)

    def starts(self):
        rows = ({"video": name, "frame_number": 0, "timestamp": 0, "count_in": 0, "seen": SEEN} for name in self.names)
        self.job(*rows)
        in_objects = dict(line.split(" ", 1) for line in self.table("objects", "file", "capture_time"))
        lines = self.table("csv --capture-columns", "file", "capture_time", "utc_offset_hours")
        self.assertEqual(in_objects, dict(line.rsplit(" ", 1)[0].split(" ", 1) for line in lines))
        return {line.split("/")[0]: line.split(" ", 1)[1] for line in lines}

    def test_a_file_that_knows_its_local_time_gives_that(self):
        android = "com.android.version=14"
        self.film("iphone/a.mov", STORED, "com.apple.quicktime.creationdate=2024-04-30T17:30:00-0600")
        self.film("london/a.mov", STORED, "com.apple.quicktime.creationdate=2024-04-30T23:30:00+0000")
        self.film("samsung/a.mp4", STORED, android, "com.samsung.android.utc_offset=+0200")
        zone = atom(b"GPMF", b"TZONs\2\0\1" + struct.pack(">hh", -210, 0))
        self.film("hero12/a.mp4", STORED, user_data=atom(b"FIRM", b"H23.01.02.20.00") + zone)
        self.film("hero7/a.mp4", STORED, user_data=atom(b"FIRM", b"HD7.01.01.90.00"))
        self.film("canon/a.mov", STORED, user_data=atom(b"CNTH", b"Exif\0\0Canon\0" + b"2024:05:01 01:30:00\0"))
        xml = b'<NonRealTimeMeta><CreationDate value="2024-05-01T09:30:00+10:00"/></NonRealTimeMeta>'
        self.film("sony/a.mp4", STORED, at_end=atom(b"meta", bytes(4) + atom(b"xml ", bytes(4) + xml)))
        self.film("named/20240501_120000.mp4", STORED, android)
        expected = {
            "iphone": "2024-04-30 17:30:00 -6",
            "london": "2024-04-30 23:30:00 0",
            "samsung": "2024-05-01 01:29:56 2",
            "hero12": "2024-04-30 20:00:00 -3.5",
            "hero7": "2024-04-30 23:30:00 ",
            "canon": "2024-05-01 01:30:00 ",
            "sony": "2024-05-01 09:30:00 10",
            "named": "2024-05-01 12:00:00 ",
        }
        self.assertEqual(self.starts(), expected)
        self.assertNotIn("UTC", self.said)

    def test_utc_is_brought_into_this_computers_zone(self):
        self.film("android/a.mp4", "creation_time=2024-04-30T23:30:04Z", "com.android.capture.fps=30")
        self.film("pixel/PXL_20240430_233000123.mp4")
        self.film("hero11/a.mp4", STORED, user_data=atom(b"FIRM", b"H22.01.01.10.00"))
        self.film("matroska/a.mkv", STORED)
        self.film("ffmpeg/a.mp4", STORED, names_ffmpeg=True)
        self.assertEqual(list(self.starts().values()), ["2024-05-01 08:30:00 9"] * 5)
        self.assertIn("The times of 5 videos are stored in UTC", self.said)
        self.assertEqual(self.ask("summary", "out", "--by", "day")["table"]["rows"], ["2024-05-01"])
        os.environ["TZ"] = "CET-1CEST,M3.5.0,M10.5.0/3"
        self.assertEqual(set(self.starts().values()), {"2024-05-01 01:30:00 2"})
        self.framemill("counting", "out", "--clock=-1h")
        self.assertEqual(set(self.starts().values()), {"2024-05-01 00:30:00 "})
        self.assertEqual(self.ask("summary", "out")["notes"], [])

    def test_a_time_of_an_unknown_camera_is_left_as_it_is(self):
        self.film("trap/a.mp4", STORED)
        self.assertEqual(self.starts(), {"trap": "2024-04-30 23:30:00 "})
        self.assertIn("may be local time or UTC", self.ask("summary", "out")["notes"][0])


if __name__ == "__main__":
    unittest.main()

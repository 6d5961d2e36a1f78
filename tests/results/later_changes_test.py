"""Counts stay right when the user removes, copies or adds files after a job."""

import os
import shutil
import subprocess
import unittest
from unittest import mock

from changing_files import GATE, LaterChangesTest
from export_site import FIXTURES
from objects_commands_test import drone_photo


class RemovingTest(LaterChangesTest):
    def assert_same_without_files(self, *formats):
        """Nothing is cached before they go, and the copy has no job store behind it."""
        shutil.copytree(self.folder / "out", self.folder / "alone")
        summary, exports = self.summary(), [self.export(name).read_text() for name in formats]
        (self.folder / "out/.framemill/sightings").unlink()
        shutil.rmtree(self.folder / "in")
        for source in ("out", "alone"):
            self.assertEqual(self.summary(source), summary)
            self.assertEqual([self.export(name, source=source).read_text() for name in formats], exports)
        return summary

    def test_times_outlast_the_card(self):
        for number, time in enumerate(("01 08:00:00", "01 08:00:01", "01 08:00:02", "03 20:00:00")):
            self.photo(f"brook/{number}.png", time)
        self.run_job("detect")
        summary = self.assert_same_without_files("events", "objects", "csv")
        self.assertEqual((summary["individuals"], summary["sites"][0]["days_of_effort"]), (6, 3))

    def test_so_do_a_videos_time_and_size(self):
        self.video_in_utc("a.mkv")
        self.run_job("count-crossings")
        self.counting("--line", "gate=51,0,51,100", "--size", "100,100")
        self.assertEqual(sum(sum(cells) for cells in self.cells("--by", "line").values()), 3)
        self.assertRegex(self.lines()[0]["capture_time"], "^2024-0")
        self.assert_same_without_files("objects", "intervals")

    def test_overlapping_drone_photos_and_maps_still_count_each_thing_once(self):
        jpeg = self.folder / "trio.jpg"
        subprocess.run(["ffmpeg", "-v", "error", "-i", FIXTURES / "media/trio.png", "-q:v", "1", jpeg], check=True)
        for number in range(2):
            tags = drone_photo(number / 10, 0, 50, 0, -90)
            self.put(f"in/flight/{number}.jpg", tags[: tags.index(b"\xff\xdb\0\x43")] + jpeg.read_bytes()[2:])
            corners = ["-a_srs", "EPSG:32632", "-a_ullr", "500000", "5000020", "500020", "5000000"]
            (self.folder / "in/map").mkdir(exist_ok=True)
            tile = ["-srcwin", str(number * 8), "0", "240", "190", self.folder / f"in/map/{number}.tif"]
            whole = self.folder / "whole.tif"
            subprocess.run(["gdal_translate", "-q", *corners, FIXTURES / "media/trio.png", whole], check=True)
            subprocess.run(["gdal_translate", "-q", whole, *tile], check=True)
        self.run_job("detect")
        summary = self.assert_same_without_files("objects")
        self.assertEqual((summary["objects"], summary["placed"]), (6, 6))


class AddingTest(LaterChangesTest):
    def test_a_true_start_stays_with_the_file_that_it_was_given_for(self):
        self.photo("1.png", "02 08:00:00")
        self.run_job("detect")
        self.assertIn("Clock: +30d 22h 15s", self.counting("--clock", "2024-06-02 06:00:15").stdout)
        self.photo("0.png", "01 08:00:00")
        self.run_job("detect")
        self.assertEqual(
            set(self.table("objects", "file", "capture_time")),
            {"0.png 2024-06-01 06:00:15", "1.png 2024-06-02 06:00:15"},
        )

    def test_a_true_start_of_a_video_in_utc_holds_in_every_time_zone(self):
        self.video_in_utc("a.mkv")
        self.run_job("count-crossings")
        with mock.patch.dict(os.environ, TZ="KST-9"):
            self.assertIn("Clock: UTC+2h", self.counting("--clock", "2024-05-01 10:00").stdout)
        for zone in ("KST-9", "EST5"):
            with mock.patch.dict(os.environ, TZ=zone):
                self.assertEqual(self.lines()[0]["capture_time"], "2024-05-01 10:00:00")

    def test_photos_of_another_time_are_another_card_and_edits_are_not(self):
        for number in range(11):
            self.photo(f"{'best' if number < 3 else 'brook'}/{number}.png", f"01 08:00:{number:02}")
        self.run_job("detect")
        for number in range(3):
            self.photo(f"best/{number}.png", f"01 08:00:{number:02}", "empty.png")
        self.run_job("detect")
        self.assertEqual(self.summary()["objects"], 24)
        for number in range(3, 6):
            self.photo(f"brook/{number}.png", f"09 08:00:{number:02}", "empty.png")
        self.run_job("detect", status=2)
        self.assertEqual(self.summary()["objects"], 24)

    def test_a_copied_site_makes_events_an_upper_bound(self):
        for site in ("brook", "brook (copy)"):
            self.photo(site + "/1.png", "01 08:00:00")
        self.run_job("detect")
        shown = self.framemill("summary", "out", "--count", "events").stdout
        self.assertRegex(shown, "^6 events at most.*\n6 individuals at most")

    def test_a_copy_makes_the_total_an_upper_bound(self):
        self.video("a.mkv")
        self.video("a (copy).mkv")
        self.run_job("count-crossings")
        self.counting("--line", GATE)
        shown = self.framemill("summary", "out")
        self.assertTrue(shown.stdout.startswith("6 crossings at most"), shown.stdout)
        self.assertIn("objects count again: a (copy).mkv.", shown.stderr)


if __name__ == "__main__":
    unittest.main()

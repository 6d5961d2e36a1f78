"""Photo managers write keywords into a JPEG, and leave its picture as it is."""

import shutil
import subprocess
import unittest

from changing_files import LaterChangesTest
from export_site import FIXTURES
from pictures import SHORT, tiff_structure


class TaggingTest(LaterChangesTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in/brook").mkdir(parents=True)
        for number, quality in enumerate("2345"):
            photo = self.folder / f"in/brook/{number}.jpg"
            subprocess.run(
                ["ffmpeg", "-v", "error", "-i", FIXTURES / "media/trio.png", "-q:v", quality, photo], check=True
            )
        self.run_job("detect")
        self.framemill("correct", "out", "wrong", self.lines()[0]["id"])
        self.framemill("correct", "out", "add", "brook/1.jpg", "--box", "1,1,9,9", "--class", "deer")
        self.objects = self.table("objects", "file", "class")

    def tag(self, name, segment=b"http://ns.adobe.com/xap/1.0/\0<x:xmpmeta>fox</x:xmpmeta>"):
        photo = (self.folder / "in" / name).read_bytes()
        self.put("in/" + name, photo[:2] + b"\xff\xe1" + (len(segment) + 2).to_bytes(2, "big") + segment + photo[2:])

    def test_tagged_photos_keep_their_corrections_and_are_no_other_card(self):
        for options in ((), ("--overwrite",)):
            for number in range(4):
                self.tag(f"brook/{number}.jpg")
            self.run_job("detect", *options)
            self.assertEqual(self.table("objects", "file", "class"), self.objects)
            self.assertEqual(self.summary()["notes"], [])

    def test_they_count_once_though_they_were_renamed_too(self):
        for number in range(4):
            self.tag(f"brook/{number}.jpg")
            self.move(f"brook/{number}.jpg", f"creek/fox-{number}.jpg")
        self.run_job("detect")
        expected = [line.replace("brook/", "creek/fox-") for line in self.objects]
        self.assertEqual(self.table("objects", "file", "class"), expected)

    def test_a_backup_does_not_take_the_corrections_of_a_photo_that_is_then_tagged(self):
        shutil.copytree(self.folder / "in/brook", self.folder / "in/backup")
        self.tag("brook/1.jpg")
        self.run_job("detect")
        self.assertEqual(
            [line for line in self.table("objects", "file", "class") if "deer" in line], ["brook/1.jpg deer"]
        )

    def test_the_same_picture_at_another_time_and_place_is_another_photo(self):
        untagged = (self.folder / "in/brook/1.jpg").read_bytes()
        (self.folder / "in/brook/1.jpg").unlink()
        self.put("in/ridge/1.jpg", untagged)
        self.tag("ridge/1.jpg", b"Exif\0\0" + tiff_structure({0x8769: {0x9003: "2024:05:20 08:00:00"}}))
        self.run_job("detect")
        self.assertEqual([line for line in self.table("objects", "file", "class") if "brook" in line], self.objects)

    def test_deleted_photos_follow_a_folder_whose_others_were_tagged(self):
        for number in (0, 2, 3):
            (self.folder / f"in/brook/{number}.jpg").unlink()
        self.tag("brook/1.jpg")
        self.move("brook", "creek")
        self.run_job("detect")
        self.assertEqual(
            self.table("objects", "file", "class"), [line.replace("brook", "creek") for line in self.objects]
        )

    def test_corrections_outlast_a_run_that_stops_before_the_photo_is_done_again(self):
        self.tag("brook/1.jpg")
        self.stop_run_once(lambda: "to_fingerprint" in (self.folder / "out/corrections.jsonl").read_text())
        self.tag("brook/1.jpg")
        self.move("brook", "creek")
        self.run_job("detect")
        self.assertEqual(
            self.table("objects", "file", "class"), [line.replace("brook", "creek") for line in self.objects]
        )

    def test_a_photo_that_a_tag_turns_over_is_another_picture(self):
        self.tag("brook/1.jpg", b"Exif\0\0" + tiff_structure({0x0112: (SHORT, 3)}))
        self.run_job("detect")
        self.assertNotIn("brook/1.jpg deer", self.table("objects", "file", "class"))
        self.assertIn("went unused", str(self.summary()["notes"]))


if __name__ == "__main__":
    unittest.main()

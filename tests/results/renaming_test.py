"""Corrections, settings and the rows of deleted files follow renamed files and folders."""

import json
import os
import shutil
import unittest
from unittest import mock

from changing_files import GATE, LaterChangesTest
from export_site import names_below


class RenamingTest(LaterChangesTest):
    def test_corrections_follow_their_files_and_can_still_be_undone(self):
        self.photo("brook/1.png", "01 08:00:00")
        self.photo("brook/2.png", "01 09:00:00", "empty.png")
        self.run_job("detect")
        self.framemill("correct", "out", "wrong", self.lines()[0]["id"])
        self.framemill("correct", "out", "add", "brook/2.png", "--box", "10,10,50,50", "--class", "deer")
        classes = sorted(self.table("objects", "class"))

        self.move("brook", "north")
        self.move("north/1.png", "spare")
        self.move("north/2.png", "north/1.png")
        self.move("spare", "north/2.png")
        for _ in range(2):
            self.run_job("detect")
            self.assertEqual(sorted(self.table("objects", "class")), classes)
        self.assertIn("deer/north/1.png", names_below(self.export("sorted")))
        self.assertEqual(self.summary()["notes"], [])
        self.framemill("correct", "out", "undo")
        self.assertEqual(sorted(self.table("objects", "class")), [name for name in classes if name != "deer"])

    def test_they_follow_into_a_run_that_starts_afresh(self):
        self.photo("brook/1.png", "01 08:00:00", "empty.png")
        self.run_job("detect")
        self.framemill("correct", "out", "add", "brook/1.png", "--box", "10,10,50,50", "--class", "deer")
        self.counting("--folder", "brook", "--clock", "+1h")
        self.move("brook", "north")
        self.run_job("detect", "--overwrite", confidence=0.5)
        self.assertEqual(
            self.table("objects", "file", "class", "capture_time"), ["north/1.png deer 2024-05-01 09:00:00"]
        )

    def test_lines_and_clocks_follow_their_folders(self):
        self.video("gate/20240501_080000.mkv")
        self.video("yard/20240501_080000.mkv", padding=1)
        self.run_job("count-crossings")
        self.counting("--folder", "gate/", "--line", GATE, "--clock", "+1h")
        self.counting("--folder", "yard", "--line", "aside=1,1,9,1")
        counts = self.cells("--by", "interval", "line")
        self.assertEqual(counts["2024-05-01 09:00:00"], [2, 1, 0, 0])

        self.move("yard", "2024/back")
        self.move("gate", "yard")
        self.run_job("count-crossings")
        self.assertEqual(self.cells("--by", "interval", "line"), counts)
        self.assertEqual([line["folder"] for line in self.setup()["lines"]], ["yard", "2024/back"])
        self.assertEqual(self.setup()["clocks"], {"yard": "+1h"})

    def test_a_folder_that_is_filled_again_keeps_its_settings_too(self):
        self.photo("brook/1.png", "01 08:00:00")
        self.run_job("detect")
        self.counting("--folder", "brook", "--clock", "+1h")
        self.move("brook", "brook-may")
        self.photo("brook/1.png", "02 08:00:00")
        self.run_job("detect")
        self.assertEqual(self.setup()["clocks"], {"brook": "+1h", "brook-may": "+1h"})

    def test_a_file_that_joins_another_camera_takes_no_settings_along(self):
        self.photo("brook/1.png", "01 08:00:00")
        self.photo("brook/2.png", "01 08:00:01")
        self.photo("ridge/3.png", "01 08:00:02")
        self.run_job("detect")
        self.counting("--folder", "brook", "--clock", "+1h")
        self.move("brook/2.png", "ridge/2.png")
        self.run_job("detect")
        self.assertEqual(self.setup()["clocks"], {"brook": "+1h"})

    def test_a_clock_follows_rearranged_folders_and_reaches_no_other_camera(self):
        photos = {"site/a/DCIM/1.png": 1, "site/a/DCIM/2.png": 2, "site/b/3.png": 3, "ridge/4.png": 4, "ridge/5.png": 5}
        for moves, clocks in (
            ({"site/a": "may"}, ["may/DCIM", "site"]),
            ({"site/a/DCIM": "north", "site/b": "south"}, ["north", "south"]),
            ({"site": "north", "ridge/4.png": "north/4.png"}, ["north"]),
            ({"site/b/3.png": "3.png"}, ["site"]),
            ({"site/a/DCIM/1.png": "ridge/1.png", "site/a/DCIM/2.png": "b/2.png", "site/b/3.png": "b/3.png"}, ["b"]),
        ):
            with self.subTest(moves):
                for folder in ("in", "out"):
                    shutil.rmtree(self.folder / folder, ignore_errors=True)
                for name, day in photos.items():
                    self.photo(name, f"0{day} 08:00:00")
                self.run_job("detect")
                self.counting("--folder", "site", "--clock", "+1h")
                for before, after in moves.items():
                    self.move(before, after)
                self.photo("new/6.png", "06 08:00:00")
                self.run_job("detect")
                self.assertEqual(list(self.setup()["clocks"]), clocks)
                self.assertIn("new/6.png 2024-05-06 08:00:00", self.table("objects", "file", "capture_time"))

    def test_a_clock_outlasts_a_visit_of_its_files_to_another_camera(self):
        for day, name in enumerate(("brook/1.png", "ridge/2.png", "ridge/3.png"), 1):
            self.photo(name, f"0{day} 08:00:00")
        self.run_job("detect")
        self.counting("--folder", "brook", "--clock", "+1h")
        self.move("brook/1.png", "ridge/1.png")
        self.run_job("detect")
        self.assertEqual(self.summary()["objects"], 9)
        self.assertIn("matched no file, and went unused: brook.", str(self.summary()["notes"]))
        self.export("csv --capture-columns")
        self.assertIn("matched no file, and went unused: brook.", self.said)

        self.counting("--folder", "ridge", "--clock", "+2h")
        self.move("ridge/1.png", "brook/1.png")
        self.run_job("detect")
        self.assertEqual((self.setup()["clocks"], self.summary()["notes"]), ({"brook": "+1h", "ridge": "+2h"}, []))

    def test_a_time_in_a_videos_new_name_replaces_its_own_clock(self):
        self.video("20240501_080000.mkv")
        self.run_job("count-crossings")
        self.counting("--folder", "20240501_080000.mkv", "--clock", "2024-05-01 17:00:00")
        for before, after in (("20240501_080000.mkv", "evening.mkv"), ("evening.mkv", "20240501_170000.mkv")):
            self.move(before, after)
            self.run_job("count-crossings")
            self.assertEqual(self.lines()[0]["capture_time"], "2024-05-01 17:00:00")
        self.assertEqual(self.setup()["clocks"], {})

    def test_a_name_in_utc_keeps_its_local_time_when_it_goes(self):
        self.video("PXL_20240501_080000123.mkv")
        with mock.patch.dict(os.environ, TZ="KST-9"):
            self.run_job("count-crossings")
            self.counting("--folder", "PXL_20240501_080000123.mkv", "--clock", "+1h")
            self.move("PXL_20240501_080000123.mkv", "fox.mkv")
            self.run_job("count-crossings")
            self.assertEqual(self.lines()[0]["capture_time"], "2024-05-01 18:00:00")

    def test_lines_of_one_name_are_told_apart_by_their_folders(self):
        for padding, folder in enumerate(("north", "south")):
            self.video(folder + "/1.mkv", padding)
        self.run_job("count-crossings")
        for folder in ("north", "south"):
            self.counting("--folder", folder, "--line", GATE)
        self.assertEqual(
            [label[:12] for label in self.cells("--by", "line")], ["gate (north)"] * 2 + ["gate (south)"] * 2
        )

    def test_settings_follow_once_wherever_a_run_stops(self):
        self.photo("brook/1.png", "01 08:00:00")
        self.photo("ridge/1.png", "02 08:00:00")
        self.run_job("detect")
        self.counting("--folder", "brook", "--clock", "+1h")
        self.counting("--folder", "ridge", "--clock", "+2h")
        clocks = self.setup()["clocks"]
        swapped = {"brook": "+2h", "ridge": "+1h"}

        def swap():
            for before, after in (("brook", "spare"), ("ridge", "brook"), ("spare", "ridge")):
                self.move(before, after)

        def stored_clocks():
            return json.loads((self.folder / "out/counting.json").read_text())["clocks"]

        for going_on, expected in (("as it was", swapped), ("renamed back", swapped), ("without its store", clocks)):
            with self.subTest(going_on):
                swap()
                before = stored_clocks()
                self.stop_run_once(lambda before=before: stored_clocks() != before)
                if going_on == "renamed back":
                    swap()
                if going_on == "without its store":
                    shutil.rmtree(self.folder / "data")
                for _ in range(2):
                    self.run_job("detect")
                    self.assertEqual(stored_clocks(), expected)

    def test_they_follow_when_a_copy_of_the_results_is_overwritten(self):
        self.photo("brook/1.png", "01 08:00:00", "empty.png")
        self.run_job("detect")
        self.framemill("correct", "out", "add", "brook/1.png", "--box", "10,10,50,50", "--class", "deer")
        self.counting("--folder", "brook", "--clock", "+1h")
        shutil.rmtree(self.folder / "data")
        self.move("brook", "north")
        self.run_job("detect", "--overwrite", confidence=0.5)
        self.assertEqual(
            self.table("objects", "file", "class", "capture_time"), ["north/1.png deer 2024-05-01 09:00:00"]
        )
        self.assertEqual(len(self.ask("rf-cloud", "batch-processing", "list-jobs")), 1)

    def test_a_line_follows_a_folder_that_has_no_rows_yet(self):
        self.video("gate/1.mkv")
        self.put("in/yard/1.mkv", b"Its copy broke off.")
        self.run_job("count-crossings", status=3)
        setup = {"lines": [{"name": "gate", "folder": "yard", "points": [[131, 0], [131, 192]]}]}
        self.write("out/counting.json", setup)
        self.move("yard", "back")
        self.run_job("count-crossings", status=3)
        self.assertEqual([line["folder"] for line in self.setup()["lines"]], ["back"])


class DeletedFilesTest(LaterChangesTest):
    """Each photo is known by its day, since names change."""

    def names_after(self, photos, deleted, moves, added=None):
        for name, day in photos.items():
            self.photo(name, f"{day:02} 08:00:00")
        self.run_job("detect", "--save-image-outputs")
        for name in deleted:
            (self.folder / "in" / name).unlink()
        self.run_job("detect", "--save-image-outputs")
        for before, after in moves:
            self.move(before, after)
        for name, day in (added or {}).items():
            self.photo(name, f"{day:02} 08:00:00")
        for _ in range(2):
            self.run_job("detect", "--save-image-outputs")
        return {line["file"]: int(line["capture_time"][8:10]) for line in self.lines()}

    def test_a_renamed_folder_stays_one_site_with_its_corrections_and_clock(self):
        for day in (1, 2, 9):
            self.photo(f"brook/{day}.png", f"0{day} 08:00:00")
        self.run_job("detect")
        self.framemill("correct", "out", "add", "brook/9.png", "--box", "10,10,50,50", "--class", "deer")
        self.counting("--folder", "brook", "--clock", "+1h")
        (self.folder / "in/brook/9.png").unlink()
        (before,) = self.summary()["sites"]
        self.move("brook", "north")
        self.run_job("detect")
        (after,) = self.summary()["sites"]
        self.assertEqual(json.dumps(after), json.dumps(before).replace("brook", "north"))
        self.assertIn("north/9.png deer 2024-05-09 09:00:00", self.table("objects", "file", "class", "capture_time"))
        self.assertEqual(self.setup()["clocks"], {"north": "+1h"})

    def test_they_follow_folders_that_swap_names(self):
        photos = {"a/1.png": 1, "a/2.png": 2, "a/3.png": 3, "b/1.png": 4, "b/2.png": 5, "b/3.png": 6}
        names = self.names_after(photos, ["a/1.png", "b/1.png", "a/2.png"], [("a", "c"), ("b", "a"), ("c", "b")])
        self.assertEqual(names, {"ba"[name[0] == "b"] + name[1:]: day for name, day in photos.items()})

    def test_the_next_card_in_the_old_folder_does_not_replace_them(self):
        names = self.names_after({"a/1.png": 1, "a/2.png": 2}, ["a/1.png"], [("a", "may")], added={"a/1.png": 3})
        self.assertEqual(names, {"may/1.png": 1, "may/2.png": 2, "a/1.png": 3})

    def test_an_emptied_subfolder_follows_the_one_above_it(self):
        photos = {"site/a/1.png": 1, "site/b/2.png": 2, "other/3.png": 3}
        names = self.names_after(photos, ["site/a/1.png", "other/3.png"], [("site", "2024/north")])
        self.assertEqual(names, {"2024/north/a/1.png": 1, "2024/north/b/2.png": 2, "other/3.png": 3})

    def test_they_do_not_follow_the_best_photos_of_several_cameras(self):
        photos = {"a/1.png": 1, "a/2.png": 2, "b/3.png": 3, "b/4.png": 4}
        names = self.names_after(photos, ["a/1.png", "b/3.png"], [("a/2.png", "best/2.png"), ("b/4.png", "best/4.png")])
        self.assertEqual(names, {"a/1.png": 1, "best/2.png": 2, "b/3.png": 3, "best/4.png": 4})

    def test_nor_the_one_photo_that_was_kept(self):
        photos = {"a/1.png": 1, "a/2.png": 2, "a/3.png": 3}
        names = self.names_after(photos, ["a/2.png", "a/3.png"], [("a/1.png", "best/1.png")])
        self.assertEqual(names, {"best/1.png": 1, "a/2.png": 2, "a/3.png": 3})

    def test_nor_a_camera_beside_theirs(self):
        photos = {"all/a/1.png": 1, "all/b/2.png": 2, "all/b/3.png": 3}
        names = self.names_after(photos, ["all/a/1.png"], [("all/b", "retired/b")])
        self.assertEqual(names, {"all/a/1.png": 1, "retired/b/2.png": 2, "retired/b/3.png": 3})

    def test_they_take_no_name_that_another_photo_has(self):
        names = self.names_after({"a/1.png": 1, "a/2.png": 2}, ["a/1.png"], [("a", "b")], added={"b/1.png": 3})
        self.assertEqual(names, {"a/1.png": 1, "b/1.png": 3, "b/2.png": 2})

    def test_a_photo_that_was_edited_in_a_renamed_folder_counts_once(self):
        self.photo("a/1.png", "01 08:00:00")
        self.photo("a/2.png", "02 08:00:00")
        self.run_job("detect")
        self.move("a", "b")
        self.photo("b/1.png", "01 08:00:00", "empty.png")
        self.run_job("detect")
        self.assertEqual(self.table("counts", "file", "total"), ["b/1.png 0", "b/2.png 3"])


if __name__ == "__main__":
    unittest.main()

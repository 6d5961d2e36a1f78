"""What `correct` stores, and that all that reads rows follows it."""

import json
import unittest

from export_site import ExportTest, box, classified, found
from objects_commands_test import drive, frames
from pictures import png

CAR, DOUBT, BUS = box("car", 20, 10, 60, 40), box("car", 100, 10, 140, 40, 0.3), box("bus", 20, 50, 80, 90, 0.6, 1)


class CorrectionsTest(ExportTest):
    def correct(self, *words, status=0):
        return self.framemill("correct", "out", *words, status=status)

    def ids(self, *options):
        return [one["id"] for one in self.ask("review", "out", *options)["objects"]]

    def street(self):
        self.job({"image": "a.png", "seen": found(CAR, DOUBT, BUS)}, {"image": "b.png", "seen": found()})
        doubt, bus, car = self.ids()
        self.correct("wrong", doubt)
        self.correct("right", bus, "--class", "truck")
        self.correct("move", car, "--box", "22,12,62,42")
        self.correct("add", "b.png", "--box", "0,0,100,50", "--class", "car")

    def boxes(self, words="csv"):
        return self.table(words, "file", "class", "x_min")

    def test_every_format_follows(self):
        self.street()
        expected = ["a.png car 22", "a.png truck 20", "b.png car 0"]
        self.assertEqual(self.boxes("csv --min-confidence 0.95"), expected)
        self.assertEqual(self.boxes("objects --min-confidence 0.95"), expected)
        self.assertEqual((self.export("yolo") / "labels/b.txt").read_text(), "0 0.250000 0.250000 0.500000 0.500000\n")
        self.assertEqual([one["name"] for one in self.document("coco")["categories"]], ["car", "truck"])
        rows = [json.loads(line)["seen"]["predictions"] for line in self.export("jsonl").read_text().splitlines()]
        self.assertEqual(
            [[(one["class"], one["x"]) for one in row] for row in rows], [[("car", 42), ("truck", 50)], [("car", 50)]]
        )
        self.assertEqual(self.ask("summary", "out")["objects"], 3)

    def test_undo_takes_back_one_change_at_a_time(self):
        self.street()
        self.correct("undo")
        self.correct("undo")
        self.assertEqual(self.boxes(), ["a.png car 20", "a.png truck 20"])
        self.correct("reset", *self.ids("--status", "wrong"))
        self.assertEqual(len(self.boxes()), 3)
        for _ in range(3):
            self.correct("undo")
        self.assertIn("nothing to undo", self.correct("undo", status=2).stderr)
        self.assertEqual(self.boxes(), ["a.png car 20", "a.png car 100", "a.png bus 20"])

    def test_a_line_that_a_crash_cut_short_loses_nothing_else(self):
        self.street()
        journal = self.folder / "out/corrections.jsonl"
        journal.write_bytes(journal.read_bytes()[:-40])
        self.assertEqual(self.boxes(), ["a.png car 22", "a.png truck 20"])
        self.correct("add", "b.png", "--box", "5,0,100,50", "--class", "car")
        self.assertEqual(self.boxes()[2:], ["b.png car 5"])
        journal.write_bytes(b"{\n" + journal.read_bytes())
        self.assertIn("Line 1 of", self.refusal("csv"))

    def test_other_rows_of_the_same_files_are_corrected_alike(self):
        self.street()
        self.correct("checked", "a.png")
        shifted, unwanted = box("car", 101, 11, 141, 41), box("car", 150, 50, 190, 90)
        self.job(
            {"image": "a.png", "seen": found(shifted, CAR, unwanted)},
            {"image": "b.png", "seen": found(box("bus", 1, 0, 99, 50))},
        )
        for words in ("csv", "objects"):
            self.assertEqual(self.boxes(words), ["a.png car 22", "a.png truck 20", "b.png car 1"])

    def test_another_file_of_that_name_is_not_corrected(self):
        self.street()
        self.put("in/a.png", png(200, 100, [(5, 5)]))
        self.assertEqual(self.boxes()[:3], ["a.png car 20", "a.png car 100", "a.png bus 20"])

    def test_they_outlive_overwrite(self):
        self.put("in/a.png", png(128, 96, [(16, 16), (80, 48)]))
        self.run_job("detect")
        first, _ = self.ids()
        self.correct("wrong", first)
        self.run_job("detect", "--overwrite")
        self.assertEqual(len(self.boxes()), 1)
        self.assertEqual(self.ids("--status", "wrong"), [first])
        self.framemill("export", "out", "-o", "out/corrections.jsonl", "--format", "jsonl", "--overwrite", status=2)

    def test_evaluate_scores_the_model_on_the_checked_pictures(self):
        self.street()
        self.assertIn("no labels", self.framemill("evaluate", "out", status=2).stderr)
        self.correct("checked", "a.png", "b.png")
        scores = self.ask("evaluate", "out")
        self.assertEqual([scores[key] for key in ("pictures", "labelled", "found", "matched")], [2, 3, 3, 1])

    def test_a_verdict_covers_its_track_and_not_what_hides_it(self):
        parked = drive(1, "car", [(100, 50)] * 30)
        for hidden in range(14, 17):
            del parked[hidden]
        passing = drive(2, "bus", [(25 + 5 * step, 50) for step in range(30)])
        self.job(*frames("a.mp4", parked, passing))
        self.correct("wrong", *self.ids("--class", "car"))
        self.assertEqual(self.table("csv", "tracker_id"), ["2"] * 30)
        [bus] = self.ids()
        self.correct("delete", bus, "--frame", "3")
        self.correct("right", bus, "--class", "tram")
        self.assertEqual(self.table("csv", "class"), ["tram"] * 29)
        self.assertEqual(self.table("objects", "class", "checked"), ["tram yes"])

    def test_a_classifiers_answer_can_be_corrected(self):
        self.job({"image": "a.png", "kind": classified("cat")})
        self.correct("right", *self.ids(), "--class", "dog")
        self.assertEqual(self.table("csv", "class"), ["dog"])
        self.assertEqual(json.loads(self.export("jsonl").read_text())["kind"]["top"], "dog")

    def test_resized_rows_of_the_first_release_are_corrected_in_the_inputs_pixels(self):
        self.job(
            {"image": "a.png", "seen": found(box("car", 10, 5, 30, 20), box("car", 50, 5, 70, 20, 0.3), size=(100, 50))}
        )
        resized = {"changes": [{"type": "image_preprocessing", "task_type": "resize", "width": 100}], "stretched": True}
        self.write("out/job.json", {"input": str(self.folder / "in"), "coordinates": {"seen": resized}})
        self.correct("wrong", self.ids()[0])
        self.correct("add", "a.png", "--box", "150,50,190,90", "--class", "car")
        for words in ("csv", "objects"):
            self.assertEqual(self.boxes(words), ["a.png car 20", "a.png car 150"])


if __name__ == "__main__":
    unittest.main()

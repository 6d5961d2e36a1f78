"""What an export must never harm or leave behind."""

import os
import resource
import signal
import subprocess
import time
import unittest

from export_site import FIXTURES, ExportTest, box, found, names_below
from program import faults

SEEN = found(box("car", 20, 10, 60, 40))


class SafetyTest(ExportTest):
    def setUp(self):
        super().setUp()
        self.job({"image": "a.png", "seen": SEEN}, {"image": "b.png", "seen": SEEN})

    def refused(self, words):
        return self.framemill("export", *words.split(), status=2).stderr

    def start(self, words, **options):
        command = [os.environ["FRAMEMILL"], "export", *words.split(), "--data-dir", "data"]
        process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_inputs_results_and_other_files_are_left_alone(self):
        self.put("mine/notes.txt", b"precious")
        (self.folder / "link").symlink_to("in")
        os.mkfifo(self.folder / "pipe")
        before = names_below(self.folder)
        for words, reason in {
            "-o in/table.csv": "never written to",
            "-o link/deep/table.csv": "never written to",
            "-o in/a.png --overwrite": "never written to",
            "-o out/results.jsonl -f jsonl --overwrite": "belongs to the job",
            "-o mine/notes.txt": "--overwrite",
            "-o mine -f crops --overwrite": "not an empty folder",
            "-o pipe --overwrite": "a device or a pipe",
        }.items():
            self.assertIn(reason, self.refused("out " + words))
        self.assertEqual(names_below(self.folder), before)
        self.framemill("export", "out", "-o", "mine/notes.txt", "--overwrite")
        self.assertIn("a.png", (self.folder / "mine/notes.txt").read_text())

    def test_the_folders_of_a_staged_batch_are_inputs_too(self):
        self.put("in/c.png", (FIXTURES / "media/trio.png").read_bytes())
        self.framemill("data-staging", "create-batch-of-images", "-b", "photos", "--images-dir", "in")
        model = f"yolox-s={FIXTURES}/models/shapes/1.onnx"
        words = "batch-processing process-images-with-workflow -b photos -w detect -mt cpu -j mine --wait --model"
        self.framemill(*words.split(), model)
        self.assertIn("red/c.png", names_below(self.export("sorted", source="mine")))
        self.assertIn("never written to", self.refused("mine -o in/table.csv"))

    def test_the_default_place_is_always_free(self):
        for _ in range(2):
            self.framemill("export", "out")
        self.assertEqual(names_below(self.folder / "out/exports"), ["detections-2.csv", "detections.csv"])

    def test_bad_requests_name_their_remedy(self):
        for words, remedy in {
            "nowhere": "neither a job nor an output folder",
            "in": "holds no results",
            "out -f cocoa": "Did you mean 'coco'?",
            "out --min-confidence 50": "from 0 to 1",
            "out --every 15": "15m",
            "out -f coco --every 1h": "--every does not apply",
            "out --workflow-output sen": "The rows have: seen",
            "out --input gone": "does not exist",
            "out -o map.GeoJSON": "Without --format",
            "out -f sorted -o .": "Name a new folder in it",
            "out -f sorted --class Car": "Did you mean 'car'?",
        }.items():
            self.assertIn(remedy, self.refused(words))
        with open(self.folder / "out/results.jsonl", "a") as rows:
            rows.write('{"image":"c.png","se')
        self.assertIn("Row 3 of", self.refused("out"))

    def test_files_that_are_gone_are_counted_and_moved_ones_found(self):
        (self.folder / "in/b.png").unlink()
        self.assertEqual(names_below(self.export("crops", status=3)), ["car/a-1.jpg"])
        self.assertIn("1 input could not be read", self.said)
        (self.folder / "in").rename(self.folder / "moved")
        self.assertIn("--input", self.refusal("sorted"))
        self.assertEqual(names_below(self.export("sorted --input moved", status=3)), ["car/a.png"])
        self.assertEqual(len(self.document("coco")["images"]), 2)

    def test_a_full_disk_keeps_the_earlier_export(self):
        self.put("exports/table.csv", b"earlier")

        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        process = self.start("out -o exports/table.csv --overwrite", preexec_fn=limit_files)
        self.assertIn("Make room", process.communicate()[1])
        self.assertEqual((process.returncode, os.listdir(self.folder / "exports")), (1, ["table.csv"]))
        self.assertEqual((self.folder / "exports/table.csv").read_bytes(), b"earlier")

    def test_sorting_more_files_takes_no_more_syncs(self):
        syncs = []
        for sites in (2, 40):
            self.job(*({"image": f"site-{site}/a.png", "seen": SEEN} for site in range(sites)))
            trace = self.put(f"{sites}/trace", b"")
            with faults(folder=trace.parent):
                self.framemill("export", "out", "--format", "sorted", "-o", trace.parent / "sorted")
            self.assertEqual(len(names_below(trace.parent / "sorted")), sites)
            syncs.append(trace.read_text().count("sync\t"))
        self.assertEqual(syncs[1], syncs[0])
        self.assertGreater(syncs[0], 0)

    def test_a_stopped_or_killed_export_leaves_nothing_under_its_name(self):
        exports = self.folder / "exports"
        self.job(*[{"image": "a.png", "seen": SEEN}] * 50_000)
        for stop, status, entries in ((signal.SIGINT, 4, 0), (signal.SIGKILL, -9, 1)):
            process = self.start("out -f crops -o exports/crops")
            while not any(exports.rglob("*.jpg")):
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.send_signal(stop)
            self.assertEqual((process.wait(), len(os.listdir(exports))), (status, entries))
            self.assertFalse((exports / "crops").exists())
        self.job({"image": "b.png", "seen": SEEN})
        self.framemill("export", "out", "-f", "crops", "-o", "exports/crops")
        self.assertEqual(names_below(exports), ["crops/car/b-1.jpg"])


if __name__ == "__main__":
    unittest.main()

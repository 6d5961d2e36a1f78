"""Today's program opens all that each release has stored."""

import csv
import json
import shutil
import sqlite3
import subprocess
import tarfile
import unittest
from contextlib import closing
from pathlib import Path

from pictures import png
from program import ROOT, ProgramTest

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
MOVED = Path(__file__).parent / "moved"
MODEL = {
    "type": "roboflow_core/roboflow_object_detection_model@v2",
    "name": "model",
    "images": "$inputs.image",
    "model_id": "shapes/1",
}


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def boxes_in(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return [
            [float(line[column]) for column in ("frame_number", "x_min", "y_min", "x_max", "y_max", "image_width")]
            for line in csv.DictReader(file)
        ]


def tracking_of(rows):
    """Without the confidences, whose last digits differ between processors."""
    return [
        (row["frame_number"], row["entered"], row["left"], [one["tracker_id"] for one in row["tracked"]["predictions"]])
        for row in rows
    ]


def workflow(*steps):
    output = {"type": "JsonField", "name": "out", "selector": f"$steps.{steps[-1]['name']}.*"}
    inputs = [{"type": "WorkflowImage", "name": "image"}]
    return {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": [output]}


class StoredTest(ProgramTest):
    def releases(self, archives=ARCHIVES):
        self.assertTrue(archives)
        parent = self.folder
        for archive in archives:
            self.folder = parent / archive.name
            with tarfile.open(archive) as files:
                files.extractall(self.folder, filter="data")
            self.pretend_it_was_always_here()
            yield archive.name

    def pretend_it_was_always_here(self):
        paths = {"old": (self.folder / "origin").read_text(), "new": str(self.folder)}
        for listing in self.folder.glob("data/staging/*/*"):
            listing.write_text(listing.read_text().replace(paths["old"], paths["new"]))
        columns = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            for table, name in store.execute(columns + " AND c.type = 'TEXT'").fetchall():
                change = f'UPDATE {table} SET "{name}" = replace("{name}", :old, :new) WHERE instr("{name}", :old)'
                store.execute(change, paths)

    def test_a_library_model_whose_names_are_not_utf_8_still_runs(self):
        package = self.folder / "package"
        package.mkdir()
        shutil.copy(ROOT / "tests/conformance/models/shapes/1.onnx", package / "weights.onnx")
        (package / "class_names.txt").write_text("red\ngreen\nblue\n")
        self.framemill("models", "add", package, "--id", "old/1")
        for folder in (package, self.folder / "data/models/old/1"):
            (folder / "class_names.txt").write_bytes("r\xe9d\ngreen\nblue\n".encode("latin-1"))

        job = ["--workflow", "detect", "--workflow-params", self.write("parameters.json", {"model_id": "old/1"})]
        self.framemill("run", *job, "--input", ROOT / "tests/conformance/media/trio.png", "--output", "out")
        found = rows_of(self.folder / "out/results.jsonl")[0]["predictions"]["predictions"]
        self.assertEqual(sorted(one["class"] for one in found), ["blue", "green", "r\udce9d"])
        self.assertIn("UTF-8", self.framemill("models", "add", package, "--id", "new/1", status=2).stderr)

    def test_a_finished_job_and_its_batches_are_whole(self):
        for release in self.releases():
            with self.subTest(release):
                job = self.ask("batch-processing", "show-job-details", "-j", "finished")
                self.assertEqual((job["state"], job["rows"]), ("done", 2))
                staged = self.ask("data-staging", "list-batch-content", "-b", "photos")
                self.assertEqual([file["file_name"] for file in staged], ["small.png", "trio.png"])
                self.framemill("data-staging", "export-batch", "-b", "finished-export", "-t", "exported")
                self.assertEqual(len(rows_of(self.folder / "exported/results/results.jsonl")), 2)
                self.framemill("export", "finished", "--format", "csv", "--output", "found.csv")
                self.assertIn("trio.png", (self.folder / "found.csv").read_text())

    def test_its_rows_can_be_summed_corrected_and_handed_over(self):
        for release in self.releases():
            with self.subTest(release):
                rows = rows_of(self.folder / "data/jobs/finished/results.jsonl")
                found = sum(len(row["found"]["predictions"]) for row in rows)
                self.assertEqual(self.ask("summary", "finished")["objects"], found)
                self.framemill("correct", "finished", "wrong", self.ask("review", "finished")["objects"][0]["id"])
                self.framemill("export", "finished", "--format", "report", "--output", "report.html")
                self.assertIn(f"<b>{found - 1}</b>Objects", (self.folder / "report.html").read_text())

                rows = rows_of(self.folder / "counts/results.jsonl")
                tracks = {one["tracker_id"] for row in rows for one in row["tracked"]["predictions"]}
                self.assertEqual(self.ask("summary", "paused")["objects"], len(tracks))
                self.framemill("export", "paused", "--format", "xlsx", "--output", "counts.xlsx")

    def test_its_corrections_lines_and_clocks_still_hold(self):
        # Release 0.1.0 had none. record.py makes them.
        for release in self.releases(ARCHIVES[1:]):
            with self.subTest(release):
                objects = self.ask("review", "corrected", "--status", "right")["objects"]
                in_trio = sorted(one["class"] for one in objects if one["file"] == "trio.png")
                self.assertEqual(in_trio, ["blue", "bright", "bright"])
                self.assertEqual(self.ask("summary", "corrected")["objects"], 5)
                self.framemill("export", "corrected", "--format", "csv", "--output", "found.csv")
                self.assertIn(",10,20,60,80,", (self.folder / "found.csv").read_text())

                self.framemill("batch-processing", "resume-job", "-j", "paused", "--wait")
                self.framemill("export", "paused", "--format", "intervals", "--output", "intervals.csv")
                self.assertRegex((self.folder / "intervals.csv").read_text(), "2024-05-01 08:00:00,.*,gate,line,east,")

    def test_a_data_folder_that_was_moved_before_the_upgrade_keeps_its_jobs(self):
        for release in self.releases():
            with self.subTest(release):
                shutil.move(self.folder / "data", self.folder / "moved/data")
                self.folder /= "moved"
                self.framemill("batch-processing", "restart-job", "-j", "finished", "--wait")
                self.framemill("data-staging", "export-batch", "-b", "finished-export", "-t", "exported")
                self.assertEqual(len(rows_of(self.folder / "exported/results/results.jsonl")), 2)

    def test_rows_without_fingerprints_are_kept_and_get_them(self):
        for release in self.releases():
            with self.subTest(release):
                restart = ["batch-processing", "restart-job", "-j", "finished", "--wait"]
                details = ["batch-processing", "show-job-details", "-j", "finished"]
                self.framemill(*restart)
                self.assertEqual(self.ask(*details)["replaced"], 0)
                first, second = sorted((self.folder / "photos").glob("*.png"))
                contents = first.read_bytes()
                first.write_bytes(second.read_bytes())
                second.write_bytes(contents)
                self.framemill(*restart)
                job = self.ask(*details)
                self.assertEqual((job["rows"], job["moved"], job["replaced"]), (2, 2, 0))

    def test_a_paused_video_goes_on_with_its_trackers_and_its_model(self):
        for release in self.releases():
            with self.subTest(release):
                results = self.folder / "counts/results.jsonl"
                before = results.read_bytes()
                shutil.copytree(self.folder / "videos", self.folder / "again")
                self.framemill("run", "--workflow", "count", "--input", "again", "--output", "fresh")
                expected = rows_of(self.folder / "fresh/results.jsonl")
                self.assertLess(len(before.splitlines()), len(expected))

                self.framemill("batch-processing", "resume-job", "-j", "paused", "--wait")
                self.assertTrue(results.read_bytes().startswith(before))
                self.assertEqual(tracking_of(rows_of(results)), tracking_of(expected))
                # It went on, and did not start afresh.
                self.assertEqual(self.ask("batch-processing", "show-job-details", "-j", "paused")["warnings"], [])

    def test_a_finished_job_keeps_its_rows_when_others_join_them(self):
        for release in self.releases():
            with self.subTest(release):
                results = self.folder / "data/jobs/finished/results.jsonl"
                before = results.read_bytes()
                (self.folder / "photos/trio.png").write_bytes(png(10, 4))
                self.framemill("batch-processing", "restart-job", "-j", "finished", "--wait")
                self.assertEqual(results.read_bytes().splitlines()[0], before.splitlines()[0])
                self.assertEqual([row["image"] for row in rows_of(results.with_stem("replaced-1"))], ["trio.png"])

    def redone_as_if_of_the_first_release(self, definition):
        """The files of the folder `in` that a job does again when it gets another."""
        job = ["run", "--workflow", self.write("workflow.json", definition), "--input", "in", "--output", "out"]
        job += ["--models-dir", ROOT / "tests/conformance/models"]
        self.framemill(*job)
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            store.execute("UPDATE spans SET doubts = 'unchecked 0 9223372036854775807 '")
        (self.folder / "in/new.png").write_bytes(png(20, 4))
        self.framemill(*job)
        self.assertNotIn("0.1.0", self.framemill(*job).stderr)
        rows = [row for path in self.folder.glob("out/replaced-*") for row in rows_of(path)]
        return {row.get("image") or row["video"] for row in rows}

    def test_only_files_that_are_now_seen_otherwise_are_redone(self):
        def film(name, *options):
            source = ["-f", "lavfi", "-i", "testsrc=s=64x64", "-frames:v", "1"]
            subprocess.run(["ffmpeg", "-v", "error", *source, *options, self.folder / "in" / name], check=True)

        def translate(name, options):
            source = ROOT / "tests/conformance/media/trio.png"
            subprocess.run(["gdal_translate", "-q", *options.split(), source, self.folder / "in" / name], check=True)

        (self.folder / "in").mkdir()
        film("same.mp4")
        film("same.jpg")
        film("same_25fps.h264")
        translate("same.tif", "-co COMPRESS=DEFLATE")
        translate("same.png", "-ot UInt16 -scale 0 255 0 65535")
        film("same.avif", "-pix_fmt", "yuv420p")
        film("other.avif", "-vf", "format=yuv420p10le,setparams=color_trc=smpte2084")
        shutil.copy(ROOT / "tests/media/clips/hdr-hlg.mp4", self.folder / "in/other.mp4")
        film("other_10fps.h264")
        translate("other.png", "-ot UInt16 -scale 0 255 0 4080")
        translate("other-12-bits.tif", "-ot UInt16 -scale 0 255 0 4080 -co PHOTOMETRIC=RGB")
        translate("other-alpha.tif", "-b 1 -b 2 -b 3 -b 1 -colorinterp_4 alpha")
        translate("other-mask.tif", "-mask 1")
        translate("other-nodata.tif", "-a_nodata 0")
        expected = {file.name for file in self.folder.glob("in/other*")}
        self.assertEqual(self.redone_as_if_of_the_first_release(workflow(MODEL)), expected)

    def test_a_paused_video_whose_model_is_now_read_otherwise_is_redone(self):
        for release in self.releases(ARCHIVES[:1]):
            with self.subTest(release):
                results = self.folder / "counts/results.jsonl"
                before = results.read_bytes()
                package = self.folder / "data/models/shapes/1"
                for file in list(package.glob("model.*")):
                    file.rename(file.with_stem("weights"))
                # Release 0.1.0 did not read this file, so the job does not know of it.
                (package / "keypoints_metadata.json").write_text("[]")
                shutil.copytree(self.folder / "videos", self.folder / "again")
                self.framemill("run", "--workflow", "count", "--input", "again", "--output", "fresh")

                self.framemill("batch-processing", "resume-job", "-j", "paused", "--wait")
                self.assertEqual(results.read_bytes(), (self.folder / "fresh/results.jsonl").read_bytes())
                self.assertEqual((self.folder / "counts/replaced-1.jsonl").read_bytes(), before)
                [warning] = self.ask("batch-processing", "show-job-details", "-j", "paused")["warnings"]
                self.assertIn("Model 'shapes/1'", warning)

    def test_rows_of_a_model_that_is_now_read_otherwise_are_redone_before_others_join_them(self):
        def run():
            said = self.framemill(*job).stderr
            return said, [row["image"] for path in self.folder.glob("out/replaced-*") for row in rows_of(path)]

        shutil.copy(ROOT / "tests/conformance/models/shapes/1.onnx", self.folder / "m.onnx")
        self.write("m.json", {"resize_filter": "antialiased"})
        job = ["run", "--workflow", "detect", "--input", "in", "--output", "out", "--model", "yolox-s=m.onnx"]
        photos = self.folder / "in"
        photos.mkdir()
        for width, name in enumerate("abc", 10):
            (photos / f"{name}.png").write_bytes(png(width, 4))
        run()
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            store.execute("UPDATE spans SET doubts = 'unchecked 0 9223372036854775807 '")
        self.assertEqual(run()[1], [])

        (photos / "b.png").rename(photos / "renamed.png")
        (photos / "c.png").rename(self.folder / "c.png")
        (photos / "d.png").write_bytes(png(20, 4))
        said, replaced = run()
        self.assertIn("pictures are resized for it as its publisher does", said)
        self.assertIn("1 missing file", said)
        self.assertEqual(replaced, ["a.png", "renamed.png"])
        (self.folder / "c.png").rename(photos / "c.png")
        self.assertEqual(sorted(run()[1]), ["a.png", "c.png", "renamed.png"])
        self.assertNotIn("0.1.0", run()[0])

    def test_positions_after_a_crop_a_flip_and_a_resize_are_exported_as_before(self):
        # The job's input is gone, and only the sizes of its files matter.
        (self.folder / "in").mkdir()
        for name in ("mixed.png", "trio.png"):
            (self.folder / "in" / name).write_bytes(png(256, 192))
        self.framemill("export", MOVED / "0.1.0-finished/out", "--input", "in", "--format", "csv", "-o", "found.csv")
        self.assertEqual((self.folder / "found.csv").read_bytes(), (MOVED / "0.1.0-finished/export.csv").read_bytes())

    def test_such_a_job_without_its_report_gives_no_wrong_positions(self):
        with tarfile.open(MOVED / "0.1.0-paused.tar.xz") as files:
            files.extractall(self.folder, filter="data")
        self.pretend_it_was_always_here()
        (self.folder / "out/job.json").unlink()
        self.assertIn(
            "job.json was lost", self.framemill("export", "paused", "--format", "csv", "-o", "found.csv").stderr
        )
        with open(self.folder / "found.csv", encoding="utf-8-sig", newline="") as file:
            self.assertEqual({line["x_min"] for line in csv.DictReader(file)}, {""})

    def test_a_job_that_was_paused_after_a_flip_and_a_resize_keeps_its_positions(self):
        with tarfile.open(MOVED / "0.1.0-paused.tar.xz") as files:
            files.extractall(self.folder, filter="data")
        self.pretend_it_was_always_here()
        before = (self.folder / "out/results.jsonl").read_bytes()
        self.framemill("batch-processing", "resume-job", "-j", "paused", "--wait")
        self.assertTrue((self.folder / "out/results.jsonl").read_bytes().startswith(before))
        self.assertEqual(self.ask("batch-processing", "show-job-details", "-j", "paused")["warnings"], [])
        recorded = [line for line in rows_of(self.folder / "out/transforms.jsonl") if line["transforms"]["outputs"]]
        self.assertEqual(recorded[0]["frame_number"], len(before.splitlines()))

        expected = boxes_in(self.folder / "export.csv")
        for name in ("with-store.csv", "without-store.csv"):
            self.framemill("export", "out", "--format", "csv", "-o", name)
            shutil.rmtree(self.folder / "data", ignore_errors=True)
            for got, wanted in zip(boxes_in(self.folder / name), expected, strict=True):
                self.assertLessEqual(max(abs(a - b) for a, b in zip(got, wanted, strict=True)), 1, got)


if __name__ == "__main__":
    unittest.main()

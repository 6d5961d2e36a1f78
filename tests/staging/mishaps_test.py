"""Moved and full disks, suspended jobs, silent inputs and broken cards cost no work and hold up no job."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import unittest
from contextlib import closing, suppress
from pathlib import Path
from unittest import mock

from program import ROOT
from staging_site import MODELS, StagingTest, lines_of

RUN = ["run", "--workflow", "detect", "--models-dir", MODELS, "--input", "photos", "--output", "out"]
ON_CPU = [*RUN, "--machine-type", "cpu"]


def is_suspended(process):
    return "State:\tT" in Path(f"/proc/{process.pid}/status").read_text()


def catches(process, number):
    (mask,) = re.findall(r"SigCgt:\t(\w+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(mask, 16) >> (number - 1) & 1


class MishapsTest(StagingTest):
    def report(self):
        return json.loads((self.folder / "out/job.json").read_text())

    def test_a_moved_or_copied_data_folder_keeps_its_jobs(self):
        self.stage()
        self.process("-j one --save-image-outputs --wait")
        with self.queue_held():
            self.process("-j two", batch="one-processing")
            self.processing("pause-job -j two")
        for put, name in [(shutil.copytree, "copied"), (shutil.move, "moved \udcb0")]:
            with self.subTest(put.__name__):
                old, self.folder = self.folder, self.folder / name
                put(old / "data", self.folder / "data")
                self.assertEqual(len(self.rows("one")), 2)
                self.processing("resume-job -j two --wait")
                self.assertEqual(len(lines_of(self.folder / "data/jobs/two/results.jsonl")), 2)
                self.processing("delete-job -j one")
                self.assertFalse((self.folder / "data/jobs/one").exists())
                self.assertEqual((old / "data/jobs/one").exists(), put is shutil.copytree)
                self.folder = old

    def test_a_full_data_disk_is_read_and_freed(self):
        if "IN_OWN_MOUNTS" not in os.environ:
            if subprocess.run(["unshare", "-rm", "true"], check=False).returncode != 0:
                self.skipTest("It needs to mount a small disk.")
            again = ["unshare", "-rm", sys.executable, "-B", __file__, self.id().partition(".")[2]]
            self.assertEqual(subprocess.run(again, env=os.environ | {"IN_OWN_MOUNTS": ""}, check=False).returncode, 0)
            return
        workflow = (self.data / "workflows/detect.json").read_text()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", self.data], check=True)
        self.addCleanup(subprocess.run, ["umount", "-l", self.data], check=True)
        self.write("data/workflows/detect.json", json.loads(workflow))
        self.stage()
        self.process("-j one --wait")
        for deletion in ["batch-processing delete-job -j one", "data-staging delete-batch -b photos"]:
            (self.data / "junk").unlink(missing_ok=True)
            self.assertIn("photos", self.batches())
            with suppress(OSError):
                (self.data / "junk").write_bytes(bytes(8 << 20))
            self.assertIn("photos", self.batches())
            self.framemill(*deletion.split())
        self.assertEqual(self.batches(), [])

    def test_read_only_results_are_continued(self):
        self.framemill(*ON_CPU)
        results = self.folder / "out/results.jsonl"
        results.chmod(0o444)
        self.add("photos/c.png", "odd.png")
        self.framemill(*ON_CPU)
        # Root may write to anything, so the mode has to tell.
        self.assertEqual((len(lines_of(results)), results.stat().st_mode & 0o200), (3, 0o200))

    def test_a_suspended_job_locks_nobody_out_and_is_named(self):
        self.stage()
        (self.folder / "photos/a.png.json").write_text("{}")
        os.mkfifo(self.folder / "photos/b.png.json")  # It keeps the job running.
        command = [
            os.environ["FRAMEMILL"],
            *ON_CPU,
            "--job-id",
            "one",
            "--metadata-mapping",
            "site=place",
            "--data-dir",
            self.data,
        ]
        process = subprocess.Popen(command, cwd=self.folder, process_group=0)
        self.addCleanup(process.wait)
        self.addCleanup(os.killpg, process.pid, signal.SIGKILL)
        self.wait_until(lambda: self.sql("SELECT * FROM jobs WHERE machine_seconds > 0"))

        # Within a second the job waits for this lock. Suspended there, it would never get to write.
        with closing(sqlite3.connect(self.data / "framemill.db", timeout=60, isolation_level=None)) as store:
            store.execute("BEGIN IMMEDIATE")
            ((before,),) = store.execute("SELECT machine_seconds FROM jobs")
            self.wait_until(lambda: catches(process, signal.SIGTSTP))
            os.killpg(process.pid, signal.SIGTSTP)
        self.wait_until(lambda: is_suspended(process))
        self.assertGreater(self.sql("SELECT machine_seconds FROM jobs")[0][0], before)

        self.processing("abort-job -j one")
        named = f"kill -KILL {process.pid}"
        self.assertIn(named, self.processing("list-jobs"))
        for verb in ["delete", "restart", "resume"]:
            self.assertIn(named, self.processing(f"{verb}-job -j one", status=1))
        self.assertIn(named, self.framemill(*ON_CPU, status=2).stderr)

    def test_an_input_that_never_answers_is_named_and_passed_over(self):
        self.add("photos/c.png", "odd.png")
        self.write("photos/a.png.json", {"place": "dock"})
        self.write("photos/c.png.json", {"place": "dock"})
        os.mkfifo(self.folder / "photos/b.png.json")
        with mock.patch.dict(os.environ, FRAMEMILL_INPUT_PATIENCE="2"):
            self.framemill(*ON_CPU, "--metadata-mapping", "site=place", status=3)
        self.assertEqual([row["image"] for row in lines_of(self.folder / "out/results.jsonl")], ["a.png", "c.png"])
        (failure,) = lines_of(self.folder / "out/failures.jsonl")
        self.assertEqual((failure["image"], failure["cause"]), ("b.png", "unreadable"))
        self.assertIn("b.png has not answered for 2 seconds", failure["message"])

    def test_job_json_follows_the_state(self):
        shutil.copytree(MODELS / "shapes", self.folder / "models/shapes")
        self.stage()
        with self.queue_held():
            self.process("-j one --output out --models-dir models")
            self.processing("pause-job -j one")
            self.processing("resume-job -j one")
            self.assertEqual(self.report()["state"], "queued")
            shutil.copy(MODELS / "shapes/2.onnx", self.folder / "models/shapes/1.onnx")
        self.processing("show-job-details -j one --wait", status=1)
        self.assertEqual((self.report()["state"], self.report()["cause"]), ("failed", "refused"))

        os.mkfifo(self.folder / "photos/a.png.json")  # It keeps the job running.
        process = self.start(*ON_CPU, "--overwrite", "--metadata-mapping", "site=place")
        self.wait_until(lambda: self.sql("SELECT * FROM jobs WHERE machine_seconds > 0"))
        process.kill()
        process.wait()
        self.processing("list-jobs")
        self.assertEqual((self.report()["state"], self.report()["cause"]), ("interrupted", "killed"))

    def test_job_json_keeps_only_the_warnings_that_still_hold(self):
        whole = (ROOT / "resources/example/media/seaside.jpg").read_bytes()
        for name in ["c.jpg", "d.jpg"]:
            (self.folder / "photos" / name).write_bytes(whole[: len(whole) * 3 // 4])
        self.framemill(*ON_CPU, "--models-dir", "nowhere")
        self.assertEqual(len(self.report()["warnings"]), 3)
        (self.folder / "photos/c.jpg").write_bytes(whole)
        self.framemill(*ON_CPU)
        (warning,) = self.report()["warnings"]
        self.assertIn("d.jpg", warning)

    @unittest.skipUnless("FRAMEMILL_BROKEN_GPU" in os.environ, "This build has no CUDA module.")
    def test_a_gpu_that_fails_to_start_gives_way_with_its_reason(self):
        for way, reason in [("crash", "opening it causes a crash"), ("error", "no memory pools")]:
            with mock.patch.dict(os.environ, LD_PRELOAD=os.environ["FRAMEMILL_BROKEN_GPU"], BROKEN_GPU=way):
                self.framemill(*RUN, "--overwrite", "--job-id", way)
                self.assertEqual((self.report()["machine_type"], self.report()["rows"]), ("cpu", 2))
                self.assertIn(reason, self.processing(f"fetch-logs -j {way}"))
                self.assertIn(reason, self.report()["made_by"]["devices"][0]["why_not_gpu"])
                if way == "error":
                    self.assertIn(reason, self.framemill(*RUN, "--machine-type", "gpu", status=2).stderr)
                    self.framemill("plan", *ON_CPU[1:])

    @unittest.skipUnless("FRAMEMILL_BROKEN_GPU" in os.environ, "This build has no CUDA module.")
    def test_a_gpu_that_hangs_is_named_and_gives_way(self):
        hanging = {"LD_PRELOAD": os.environ["FRAMEMILL_BROKEN_GPU"], "BROKEN_GPU": "hang"}
        with mock.patch.dict(os.environ, hanging, FRAMEMILL_INPUT_PATIENCE="1"):
            self.assertIn("Waiting for the GPU", self.framemill(*RUN).stderr)
        (device,) = self.report()["made_by"]["devices"]
        self.assertEqual((device["machine_type"], device["rows"]), ("cpu", [[1, 2]]))
        self.assertIn("has not started", device["why_not_gpu"])


if __name__ == "__main__":
    unittest.main()

"""The commands that any scheduler can call, and several tasks on one machine."""

import json
import os
import re
import shutil
import signal
import subprocess
import unittest
from pathlib import Path
from unittest import mock

from program import faults
from sharded import ShardedTest, has_rows, wait_until


def checkpoints(attempt):
    """The whole records of a journal that hold rows. Each begins with its length and a checksum."""
    rest, records = (attempt / "journal").read_bytes(), []
    while len(rest) >= (size := 24 + int.from_bytes(rest[:8], "little")):
        records.append(rest[:size])
        rest = rest[size:]
    return [record for record in records if b"image-outputs/" in record]


def lengthen_journal(attempt):
    """Puts all but the first checkpoint beyond the 1 MiB that a merge reads at once. A repeat counts once."""
    first, *others = checkpoints(attempt)
    (attempt / "journal").write_bytes(first * ((3 << 19) // len(first)) + b"".join(others))


class CommandsTest(ShardedTest):
    def split(self, size):
        reply = json.loads(self.framemill("shard", "split", *self.job("--shard-size", str(size))).stdout)
        self.manifest = Path(reply["manifest"] or "")
        return reply["shards"]

    def task(self, index):
        return ["shard", "run", "--manifest", self.manifest, "--index", str(index)]

    def merge(self, status=0):
        return json.loads(self.framemill("shard", "merge", "--manifest", self.manifest, status=status).stdout)

    def control(self, command, *options, status=0):
        return self.framemill("batch-processing", command, "-j", self.report()["job_id"], *options, status=status)

    def test_shards_run_in_any_order_without_the_data_folder(self):
        self.output = self.folder / "100% out"
        for name in ("a.png", "deep/b.png", "new\nline %41.png", os.fsdecode(b"\xff.png")):
            self.add(name)
        self.add("broken.png").write_text("no picture")
        self.add("c.mkv", "crossing.mkv")
        self.assertEqual(self.split(3), 3)

        (self.folder / "data").rename(self.folder / "elsewhere")
        for index in (2, 0, 0):
            self.framemill(*self.task(index))
        (self.folder / "elsewhere").rename(self.folder / "data")
        self.assertEqual(self.merge(status=4)["unfinished_shards"], [1])
        self.assertEqual(self.report()["state"], "paused")
        self.framemill(*self.task(1))
        self.merge(status=3)
        self.assert_as_in_one_piece(status=3)
        self.assertGreater(self.report()["machine_seconds"], 0)

        self.framemill("run", *self.job("--overwrite", "--max-video-fps", "0.1"), status=3)
        self.assertEqual(len(list(self.output.glob("image-outputs/c.mkv*/*.png"))), 1)

    def test_tasks_may_be_killed_stopped_doubled_and_lost(self):
        self.add_videos(4)
        self.assertEqual(self.split(1), 4)
        with faults(delay_ms=200):
            killed, stopped, *twins = (self.start(*self.task(index)) for index in (0, 1, 2, 2))
        waiting = {0: (killed, signal.SIGKILL), 1: (stopped, signal.SIGTERM)}

        def strike():
            for shard in [shard for shard in waiting if has_rows(self.attempt(shard))]:
                process, number = waiting.pop(shard)
                process.send_signal(number)
            return not waiting

        wait_until(strike)
        self.assertEqual([process.wait() for process in (killed, stopped, *twins)], [-signal.SIGKILL, 4, 0, 0])
        with (self.attempt(0) / "journal").open("ab") as journal:
            journal.write(b"\x08" + bytes(40))
        self.framemill(*self.task(3))
        (self.attempt(3) / "rows").unlink()

        self.assertEqual(self.merge(status=4)["unfinished_shards"], [0, 1, 3])
        self.assertTrue(20 < self.report()["rows"] < 60)
        for index in (0, 1, 3):
            self.framemill(*self.task(index))
        # As if the first merge had died before it could note how far it had come.
        (self.manifest.parent / "merged").unlink()
        self.merge()
        self.assert_as_in_one_piece()

    def test_long_journals_are_merged_in_full_and_in_order(self):
        self.add_videos(2)
        self.assertEqual(self.split(1), 2)
        # The first shard's video goes on in a short attempt. The second's is done anew in a long one.
        self.framemill(*self.task(1))
        (self.attempt(1) / "rows").unlink()
        with faults(delay_ms=200):
            stopped, repeated = (self.start(*self.task(index)) for index in (0, 1))
        wait_until(lambda: has_rows(self.attempt(0)) and len(checkpoints(self.attempt(0))) > 1)
        stopped.terminate()
        self.assertEqual((stopped.wait(), repeated.wait()), (4, 0))
        self.framemill(*self.task(0))
        lengthen_journal(self.attempt(0))
        lengthen_journal(self.attempt(1, 1))
        self.merge()
        self.assert_as_in_one_piece()

    def test_the_output_may_be_mounted_elsewhere(self):
        self.add("a.png")
        self.split(1)
        mount = self.output.rename(self.folder / "mount")
        self.framemill("shard", "run", "--manifest", mount / self.manifest.relative_to(self.output), "--index", "0")
        mount.rename(self.output)
        self.assertEqual(self.merge()["rows"], 1)

    def test_an_empty_mount_point_fails_the_task_and_deleted_inputs_fail_themselves(self):
        for name in "abcdef":
            self.add(name + ".png")
        self.assertEqual(self.split(2), 3)
        inputs = self.folder / "in"
        share = inputs.rename(self.folder / "share")
        inputs.mkdir()
        self.assertIn("Mount that folder", self.framemill(*self.task(0), status=1).stderr)
        share.replace(inputs)
        self.assertEqual(self.merge(status=4)["failed"], 0)
        self.framemill(*self.task(0))

        for name in "abcef":
            (inputs / f"{name}.png").unlink()
        self.framemill(*self.task(1))
        self.framemill(*self.task(2), status=1)
        self.assertEqual(self.merge(status=3)["rows"], 3)
        failures = map(json.loads, (self.output / "failures.jsonl").read_text().splitlines())
        self.assertEqual(
            [(failure["image"], failure["cause"]) for failure in failures],
            [(name + ".png", "unreadable") for name in "cef"],
        )

    def test_commands_may_be_repeated_after_the_last_merge(self):
        self.add("a.png")
        self.add("broken.png").write_text("no picture")
        self.split(2)
        self.framemill(*self.task(0))
        done = {"job_id": self.report()["job_id"], "state": "done", "rows": 1, "failed": 1, "unfinished_shards": []}
        self.assertEqual(self.merge(status=3), done)
        self.framemill(*self.task(0))
        self.assertEqual(self.merge(status=3), done)
        self.assertEqual([path.name for path in self.manifest.parent.iterdir()], ["finished.json"])

    def test_an_export_that_failed_is_made_by_the_next_merge(self):
        self.add("a.png")
        self.split(1)
        self.framemill(*self.task(0))
        obstacle = self.output / "job.json"
        obstacle.unlink()
        obstacle.mkdir()
        self.assertEqual(self.merge(status=1)["state"], "failed")
        obstacle.rmdir()
        self.assertFalse(self.manifest.exists())
        self.merge()
        self.assertEqual((self.report()["state"], self.report()["rows"]), ("done", 1))

    def test_only_an_abort_or_another_backend_takes_a_job_from_its_scheduler(self):
        self.add("a.png")
        self.add("b.png")
        self.split(1)
        self.assertIn("Stop its tasks there", self.control("pause-job", status=1).stdout)
        for command in ("resume-job", "restart-job"):
            self.assertIn("--backend local", self.control(command, status=1).stdout)
        self.framemill(*self.task(0))
        self.control("abort-job")
        self.assertEqual((self.report()["rows"], self.manifest.exists()), (1, False))
        self.control("restart-job", "--backend", "local", "--wait")
        self.assertEqual((self.report()["state"], self.report()["rows"]), ("done", 2))

    def test_a_new_split_keeps_finished_work_unless_its_input_has_changed(self):
        for name in "abc":
            self.add(name + ".png")
        self.assertEqual(self.split(1), 3)
        for index in (0, 1):
            self.framemill(*self.task(index))
        self.add("a.png", "mixed.png")
        late = self.task(2)
        self.assertEqual(self.split(1), 2)
        self.assertIn("There is no manifest", self.framemill(*late, status=2).stderr)
        for index in (0, 1):
            self.framemill(*self.task(index))
        self.merge()
        self.assert_as_in_one_piece()
        self.assertEqual(self.split(1), 0)

    def test_an_input_that_kills_its_worker_fails_alone(self):
        for name in ("a.png", "poison.png", "z.png"):
            self.add(name)
        self.assertEqual(self.split(3), 1)
        with faults(crash="poison.png"):
            self.framemill(*self.task(0))
        self.merge(status=3)
        failure = json.loads((self.output / "failures.jsonl").read_text())
        self.assertEqual((failure["image"], failure["cause"], self.report()["rows"]), ("poison.png", "crashed", 2))

    def test_an_unusable_manifest_is_refused(self):
        self.add("a.png")
        self.split(1)
        self.assertIn("from 0 to 0", self.framemill(*self.task(1), status=2).stderr)
        good = json.loads(self.manifest.read_text())
        for change, complaint in [
            ({"version": 2}, "Its version is 2"),
            ({"shards": 100_001}, "from 1 to 100000"),
            ({"shards": "all"}, "Cannot use the manifest"),
            ({"settings": [["id"]]}, "a name and a value"),
            ({"release": "0.0.1"}, "split by Framemill 0.0.1"),
            ({"identity": "another"}, "not what it was"),
        ]:
            self.manifest.write_text(json.dumps(good | change))
            self.assertIn(complaint, self.framemill(*self.task(0), status=2).stderr)
        self.manifest.write_text(json.dumps(good))
        (self.manifest.parent / "0/inputs").write_bytes(b"")
        self.assertIn("missing or damaged", self.framemill(*self.task(0), status=1).stderr)
        os.truncate(self.manifest, (64 << 20) + 1)
        self.assertIn("over the limit of 64 MiB", self.framemill(*self.task(0), status=2).stderr)


@mock.patch.dict(os.environ, CUDA_VISIBLE_DEVICES="0")
class SeveralDevicesTest(ShardedTest):
    """With --machine-type cpu, each visible GPU that --gpus names is a task on the CPU."""

    def test_a_job_goes_from_one_device_to_two_and_back_in_mid_video(self):
        self.add_videos(2)
        two = ["--gpus", "0,0", "--chunk-size", "1"]
        rows = 0
        for options in ([], two):
            with faults(delay_ms=300):
                process = self.start("run", *self.job(*options))
            wait_until(lambda before=rows: (self.output / "job.json").exists() and self.report()["rows"] > before)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 4)
            rows = self.report()["rows"]
        self.assertLess(rows, 40)
        self.assertIn("2 shards", self.report()["device"])
        self.framemill("run", *self.job())
        self.assert_as_in_one_piece()

    def test_devices_take_shards_in_turn(self):
        for number in range(9):
            self.add(f"{number}.png")
        self.framemill("run", *self.job("--gpus", "0,0", "--shard-size", "2", "--chunk-size", "1"))
        self.assertIn("6 shards", self.report()["device"])
        self.assert_as_in_one_piece()

    def test_too_little_memory_is_told_as_a_share_and_a_total(self):
        for number in range(4):
            self.add(f"{number}.png")
        options = ["--gpus", "0,0,0,0", "--chunk-size", "1", "--max-memory", "40M"]
        message = self.framemill("run", *self.job(*options), status=1).stderr
        each, total = re.search(r"take (\d+) MiB.* 4 tasks.* share is 10 MiB.* above (\d+) MiB", message).groups()
        self.assertAlmostEqual(int(total), 4 * int(each), delta=3)

    def test_hidden_cards_do_not_count_as_another_kind(self):
        for name in ("libcuda.so.1", "libnvidia-ml.so.1"):
            (self.folder / name).symlink_to(os.environ["FRAMEMILL_DRIVER"])
        for visible, chosen in [("0,1", "0 1"), ("1,0", "1 0"), ("1,2", ""), ("0,1,2", ""), ("0,1,7", "")]:
            with mock.patch.dict(os.environ, CUDA_VISIBLE_DEVICES=visible, LD_LIBRARY_PATH=str(self.folder)):
                answer = subprocess.check_output([os.environ["FRAMEMILL_DEFAULT_GPUS"]], text=True)
            self.assertEqual(answer.strip(), chosen, visible)

    def test_slurm_needs_an_output_outside_the_data_folder(self):
        self.add("a.png")
        self.framemill("data-staging", "create-batch-of-images", "-b", "photos", "--images-dir", "in")
        process = ["batch-processing", "process-images-with-workflow", "-b", "photos", "-w", *self.workflow, "-j", "a"]
        self.assertIn("with --output", self.framemill(*process, "--backend", "slurm", status=1).stdout)
        self.assertFalse((self.folder / "data/jobs/a").exists())
        self.framemill(*process, "--wait")
        refused = self.framemill("batch-processing", "restart-job", "-j", "a", "--backend", "slurm", status=1)
        self.assertIn("after moving any results", refused.stdout)

    def test_a_controller_that_is_down_fails_the_submission(self):
        self.add("a.png")
        for name in ("sbatch", "scancel", "scontrol", "squeue"):
            (self.folder / name).write_text("#!/bin/sh\necho Unable to contact slurm controller; exit 1\n")
            (self.folder / name).chmod(0o755)
        (self.folder / "env").symlink_to(shutil.which("env"))
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            self.assertIn("Unable to contact", self.framemill("run", *self.job("--backend", "slurm"), status=1).stderr)
        self.framemill("run", *self.job())

    def test_wrong_places_are_refused(self):
        self.add("a.png")
        for options, complaint in [
            ("--gpus 0,1", "There is no GPU 1"),
            ("--gpus all", "such as 0,1"),
            ("--gpus 0 --backend slurm", "Leave it out"),
            ("--slurm-option time=5", "needs --backend slurm"),
            ("--backend slurm --slurm-option=-pgpu", "no long option"),
            ("--backend slurm --slurm-option array=0-9", "decides sbatch's --array"),
        ]:
            self.assertIn(complaint, self.framemill("run", *self.job(*options.split()), status=2).stderr)
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            self.assertIn("login node", self.framemill("run", *self.job("--backend", "slurm"), status=2).stderr)
        self.assertFalse(self.output.exists())


if __name__ == "__main__":
    unittest.main()

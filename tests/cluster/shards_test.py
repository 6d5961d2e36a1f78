"""The commands that any scheduler can call, and several tasks on one machine."""

import json
import os
import signal
import unittest
from pathlib import Path
from unittest import mock

from sharded import ShardedTest, faults, has_rows, wait_until


class CommandsTest(ShardedTest):
    def split(self, size):
        reply = json.loads(self.framemill("shard", "split", *self.job("--shard-size", str(size))).stdout)
        self.manifest = Path(reply["manifest"] or "")
        return reply["shards"]

    def task(self, index):
        return ["shard", "run", "--manifest", self.manifest, "--index", str(index)]

    def merge(self, status=0):
        return self.framemill("shard", "merge", "--manifest", self.manifest, status=status).stderr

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
        self.assertIn("Unfinished shards: 1.", self.merge(status=4))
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

        self.assertIn("Unfinished shards: 0, 1, 3.", self.merge(status=4))
        self.assertTrue(20 < self.report()["rows"] < 60)
        for index in (0, 1, 3):
            self.framemill(*self.task(index))
        # As if the first merge had died before it could note how far it had come.
        (self.manifest.parent / "merged").unlink()
        self.merge()
        self.assert_as_in_one_piece()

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
            ({"input_root": "/50%"}, "percent sign"),
            ({"settings": [["id"]]}, "a name and a value"),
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
    """With --machine-type cpu, each number of --gpus is a task on the CPU."""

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

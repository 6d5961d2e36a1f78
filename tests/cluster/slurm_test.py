"""Jobs on a real Slurm."""

import os
import signal
import unittest
from unittest import mock

from one_node import LARGEST_ARRAY, ask, cluster, enter_private_network
from program import faults
from sharded import SAVING, ShardedTest, has_rows, wait_until

SLURM = ["--backend", "slurm", "--workers-per-machine", "1", "--shard-size", "1"]


def queue(*options):
    return ask("squeue", "--noheader", "--array", *options).split()


class SlurmTest(ShardedTest):
    def tearDown(self):
        ask("scancel", "--partition=main")
        wait_until(lambda: not queue())

    def log(self):
        return self.framemill("batch-processing", "fetch-logs", "-j", self.report()["job_id"]).stdout

    def test_tasks_that_are_killed_and_requeued_change_nothing(self):
        self.output = self.folder / 'it\'s 100%a $(touch x); "out"'
        self.add_videos(2)
        for number in range(3):
            self.add(f"still/{number}.png")
        with faults(delay_ms=250):
            process = self.start("run", *self.job(*SLURM, "--slurm-option", "comment=$(touch x) y"))

        def kill(task):
            for line in ask("scontrol", "listpids", ask("squeue", "-h", "-j", task, "-o", "%A")).splitlines()[1:]:
                if "framemill" in os.path.realpath(f"/proc/{line.split()[0]}/exe"):
                    return os.kill(int(line.split()[0]), signal.SIGKILL)
            self.fail(f"The task {task} has no process.")

        def requeue(task):
            ask("scontrol", "requeue", task)

        self.assertEqual(wait_until(lambda: queue("--format=%k"))[:3], ["$(touch", "x)", "y"])
        array = queue("--format=%F")[0]
        waiting = {0: kill, 1: requeue}

        def strike():
            for shard in [shard for shard in waiting if has_rows(self.attempt(shard))]:
                waiting.pop(shard)(f"{array}_{shard}")
            return not waiting

        wait_until(strike)
        self.assertEqual(process.wait(), 0)
        self.assert_as_in_one_piece()
        log = self.log()
        self.assertIn(f"Submitted {LARGEST_ARRAY} shards", log)
        self.assertEqual(log.count("Shard 1: Running on CPU, 1 core: 1 worker"), 2, log)
        self.assertTrue((self.output / f".framemill/slurm-logs/{array}_0.log").exists())
        self.assertEqual(list(self.folder.rglob("x")), [])

    def test_pause_resume_abort_and_restart(self):
        def control(*arguments):
            return self.framemill("batch-processing", *arguments, "-j", "videos")

        self.add_videos(2)
        self.framemill("data-staging", "create-batch-of-videos", "-b", "clips", "-v", "in")
        with faults(delay_ms=300):
            options = ["-b", "clips", "-w", *self.workflow, "--output", self.output, *SAVING, *SLURM]
            control("process-videos-with-workflow", *options, "--max-parallel-tasks", "1")
        wait_until(lambda: self.report()["rows"] > 0)
        self.assertEqual(sorted(queue("--format=%T")), ["PENDING", "RUNNING"])
        control("pause-job", "--wait")
        paused = self.report()
        self.assertEqual(paused["state"], "paused")
        self.assertEqual(len((self.output / "results.jsonl").read_text().splitlines()), paused["rows"])
        wait_until(lambda: not queue())

        control("resume-job", "--slurm-option", "hold")
        wait_until(lambda: "JobHeldUser" in self.log())
        control("abort-job", "--wait")
        self.assertEqual(self.report()["state"], "aborted")
        self.assertEqual(self.report()["machine_seconds"], paused["machine_seconds"])
        wait_until(lambda: not queue())

        control("restart-job", "--slurm-option", "time=5", "--max-parallel-tasks", "2", "--wait")
        self.assert_as_in_one_piece()

    def test_the_timeout_is_summed_over_tasks(self):
        self.add_videos(3)
        # Each task alone would take 10 seconds.
        with faults(delay_ms=500):
            self.framemill("run", *self.job(*SLURM, "--max-runtime-seconds", "9"), status=4)
        report = self.report()
        self.assertEqual((report["state"], report["inputs_left"]), ("timed_out", 3))
        self.assertGreaterEqual(report["machine_seconds"], 9)
        self.assertLess(report["rows"], 40)

    def test_tasks_outlive_their_supervisor_and_their_work_is_kept(self):
        self.add("a.png")
        self.add("b.png")
        process = self.start("run", *self.job(*SLURM, "--slurm-option", "hold"))
        array = wait_until(lambda: queue("--format=%F"))[0]
        process.kill()
        process.wait()
        ask("scontrol", "release", array)
        wait_until(lambda: not queue())
        self.framemill("run", *self.job(*SLURM))
        self.assertEqual(self.log().count("Running on"), 2)
        self.assertEqual(len(list((self.output / ".framemill/slurm-logs").iterdir())), 2)
        self.assert_as_in_one_piece()

    def test_the_users_variables_hide_no_task_and_a_held_one_is_told_of(self):
        self.add_videos(1)
        habits = {"SQUEUE_PARTITION": "other", "SQUEUE_FORMAT2": "name", "SCANCEL_STATE": "RUNNING", "SBATCH_WAIT": "1"}
        with mock.patch.dict(os.environ, habits, SLURM_MEM_PER_CPU="1"), faults(delay_ms=500):
            process = self.start("run", *self.job(*SLURM))
        wait_until(lambda: has_rows(self.attempt(0)))
        ask("scontrol", "requeuehold", "State=SpecialExit", queue("--format=%i")[0])
        wait_until(lambda: "holds tasks as SPECIAL_EXIT" in self.log())
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.wait(), 4)
        self.assertEqual(self.log().count("Submitted"), 1)
        wait_until(lambda: not queue())

        self.assertIn(
            "--test-only", self.framemill("run", *self.job(*SLURM, "--slurm-option", "test"), status=2).stderr
        )
        with mock.patch.dict(os.environ, SBATCH_CLUSTERS="test"):
            self.assertIn("SLURM_CLUSTERS", self.framemill("run", *self.job(*SLURM), status=2).stderr)

    def test_what_slurm_or_its_nodes_refuse_fails_the_job(self):
        self.add("a.png")
        refused = self.framemill("run", *self.job(*SLURM, "--slurm-option", "partition=none"), status=1)
        self.assertIn("invalid partition", refused.stderr)
        # A task that cannot open its log dies before it can say anything.
        lost = self.framemill("run", *self.job(*SLURM, "--slurm-option", "output=missing/log"), status=1)
        self.assertIn("without doing any work", lost.stderr)


if __name__ == "__main__":
    enter_private_network()
    with cluster():
        unittest.main()

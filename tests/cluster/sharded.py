"""A small job that tracks objects and saves pictures, and the result of running it in one piece."""

import contextlib
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests" / "conformance"
SAVING = ["--save-image-outputs", "--save-video"]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Line {condition.__code__.co_firstlineno} never came true.")
        time.sleep(0.05)
    return result


def has_rows(attempt):
    """Whether an attempt's journal names a file of the job, as only a checkpoint does."""
    with contextlib.suppress(FileNotFoundError):
        return b"image-outputs/" in (attempt / "journal").read_bytes()
    return False


class ShardedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.output = self.folder / "out"
        # As a library model, which only the machine that has the data folder can see.
        shutil.copytree(FIXTURES / "models/shapes", self.folder / "data/models/shapes")
        self.write("parameters.json", {"model_id": "shapes/1", "line": [[128, 0], [128, 192]]})
        self.workflow = ["count-crossings", "--workflow-params", "parameters.json", "--machine-type", "cpu"]

    def add(self, name, fixture="trio.png"):
        path = self.folder / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FIXTURES / "media" / fixture, path)
        return path

    def add_videos(self, count):
        for number in range(count):
            self.add(f"{number}.mkv", "crossing.mkv")

    def job(self, *options):
        return ["--workflow", *self.workflow, "--input", "in", "--output", self.output, *SAVING, *options]

    def start(self, *arguments):
        command = [os.environ["FRAMEMILL"], *arguments, "--data-dir", self.folder / "data"]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def report(self):
        return json.loads((self.output / "job.json").read_text())

    def attempt(self, shard, number=0):
        manifest = wait_until(lambda: next((self.output / ".framemill/shards").glob("*/manifest.json"), None))
        return manifest.parent / str(shard) / str(number)

    def assert_as_in_one_piece(self, status=0):
        def results(folder: Path):
            paths = [folder / "results.jsonl", folder / "failures.jsonl", *(folder / "image-outputs").rglob("*.*")]
            paths = [path for path in paths if ".replaced" not in path.parts]
            return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}

        whole = self.folder / "whole"
        self.framemill("run", *self.job("--output", whole), status=status)
        actual, expected = results(self.output), results(whole)
        self.assertGreater(len(expected), 3)
        self.assertEqual(sorted(actual), sorted(expected))
        self.assertEqual([name for name in expected if actual[name] != expected[name]], [])
        report = json.loads((whole / "job.json").read_text())
        for key in ("state", "rows", "failed", "found", "inputs_left"):
            self.assertEqual(self.report()[key], report[key], key)
        self.assertEqual(list((self.output / ".framemill/shards").glob("*/manifest.json")), [])

"""A folder of photos, a Workflow, and short ways to call the two commands."""

import fcntl
import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

from program import ROOT, ProgramTest

MEDIA = ROOT / "tests/conformance/media"
MODELS = ROOT / "tests/conformance/models"

DETECTION = {
    "version": "1.0",
    "inputs": [
        {"type": "WorkflowImage", "name": "image"},
        {"type": "WorkflowParameter", "name": "site", "default_value": "nowhere"},
    ],
    "steps": [
        {
            "type": "roboflow_core/roboflow_object_detection_model@v2",
            "name": "model",
            "images": "$inputs.image",
            "model_id": "shapes/1",
        }
    ],
    "outputs": [
        {"type": "JsonField", "name": "found", "selector": "$steps.model.predictions"},
        {"type": "JsonField", "name": "site", "selector": "$inputs.site"},
        {"type": "JsonField", "name": "picture", "selector": "$inputs.image"},
    ],
}


def files_below(folder):
    """The contents of the files that are not hidden, by relative path."""
    paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    return {str(path): (folder / path).read_bytes() for path in paths if not str(path).startswith(".")}


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


class StagingTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.data = self.folder / "data"
        self.write("data/workflows/detect.json", DETECTION)
        self.add("photos/a.png", "trio.png")
        self.add("photos/b.png", "small.png")

    def add(self, name, fixture):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(MEDIA / fixture, self.folder / name)

    def staging(self, words, *more, status=0):
        return self.framemill("data-staging", *words.split(), *more, status=status).stdout

    def processing(self, words, *more, status=0):
        return self.framemill("batch-processing", *words.split(), *more, status=status).stdout

    def start(self, *arguments):
        command = [os.environ["FRAMEMILL"], *arguments, "--data-dir", self.data]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def stage(self, batch="photos"):
        self.staging(f"create-batch-of-images -b {batch} --images-dir photos")

    def process(self, words, batch="photos", kind="images", status=0):
        fixed = f"process-{kind}-with-workflow -b {batch} -w detect -mt cpu"
        return self.processing(f"{fixed} {words} --models-dir", MODELS, status=status)

    def job(self, job):
        return json.loads(self.processing(f"show-job-details -j {job} --json"))

    def batches(self):
        return sorted(batch["batch_id"] for batch in json.loads(self.staging("list-batches --json")))

    def content(self, batch):
        return json.loads(self.staging(f"list-batch-content -b {batch} --json"))

    def names(self, batch):
        return [file["file_name"] for file in self.content(batch)]

    def rows(self, job):
        self.staging(f"export-batch -b {job}-export -t rows-of-{job}")
        return lines_of(self.folder / f"rows-of-{job}/results/results.jsonl")

    def queue_held(self):
        """As while an earlier job runs."""
        return self.lock_held("queue")

    @contextmanager
    def lock_held(self, name):
        with open(self.data / "locks" / name, "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            yield

    def sql(self, statement):
        with closing(sqlite3.connect(self.data / "framemill.db", timeout=60)) as store, store:
            return store.execute(statement).fetchall()

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never came about")
            time.sleep(0.05)

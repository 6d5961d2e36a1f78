"""Keys stay in the data folder, and leave it with their job."""

import json
import os
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path
from unittest import mock

from staging_site import StagingTest, lines_of

KEY = "sk-it's-4711-xy"

# Slurm's commands, on a node that sees neither the data folder nor the submitter's variables.
SLURM = {
    "sbatch": """while [ "${1#--}" != "$1" ]; do shift; done
cp "$1" "$SITE/script"; shift
mv "$SITE/data/secrets" "$SITE/unseen"
SLURM_ARRAY_TASK_ID=0 sh "$SITE/script" "$@"
grep -rl 4711-xy "$SITE/out" >"$SITE/leaks"
echo 7""",
    "scontrol": "echo 'MaxArraySize = 1001'",
    "squeue": "",
    "scancel": "",
}


def holders_of(text, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


class SecretsTest(StagingTest):
    def define(self, name="key", kind="secret", value=KEY, steps=(), outputs=None):
        inputs = [
            {"type": "WorkflowImage", "name": "image"},
            {"type": "WorkflowParameter", "name": name, "kind": [kind]},
        ]
        selectors = outputs or {"picture": "$inputs.image"}
        fields = [{"type": "JsonField", "name": name, "selector": selector} for name, selector in selectors.items()]
        self.write(
            "data/workflows/detect.json", {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": fields}
        )
        self.write("p.json", {name: value})
        job = "--workflow detect --workflow-params p.json --input photos --output out"
        return [*job.split(), "--machine-type", "cpu", "--overwrite"]

    def test_the_data_folder_is_its_owners_alone(self):
        for _ in ["new", "as an earlier release left it"]:
            self.stage()
            self.assertEqual([path.stat().st_mode & 0o77 for path in [self.data, self.data / "framemill.db"]], [0, 0])
            self.data.chmod(0o755)
            (self.data / "framemill.db").chmod(0o644)
        self.data.chmod(0o1777)
        self.stage()
        self.assertEqual([path.stat().st_mode & 0o77 for path in [self.data, self.data / "framemill.db"]], [0o77, 0])

    def test_rows_mask_a_secret_wherever_it_is_repeated(self):
        repeat = {
            "type": "roboflow_core/first_non_empty_or_default@v1",
            "name": "repeat",
            "data": ["$inputs.key"],
        }
        outputs = {"key": "$inputs.key", "repeated": "$steps.repeat.output"}
        self.framemill("run", *self.define(steps=[repeat], outputs=outputs))
        row = lines_of(self.folder / "out/results.jsonl")[0]
        self.assertEqual((row["key"], row["repeated"]), ("sk********xy", "sk********xy"))
        self.framemill("run", *self.define(value="png", outputs={"key": "$inputs.key"}))
        self.assertEqual(lines_of(self.folder / "out/results.jsonl")[0], {"image": "a.png", "key": "********"})

    def test_keys_leave_the_store_with_their_job(self):
        self.define(value=KEY * 1000)
        self.stage()
        # As the window would, this keeps the write-ahead log alive.
        with closing(sqlite3.connect(self.data / "framemill.db")) as store:
            store.execute("SELECT * FROM jobs").fetchall()
            self.process("-j one --workflow-params p.json --wait")
            self.sql("INSERT INTO notifications VALUES (1, 'one', 'key=4711', '', '{}', 1, 0)")
            with self.lock_held("notifier"):
                self.processing("delete-job -j one")
            self.assertEqual(holders_of("4711-xy", self.data) + holders_of("=4711", self.data), [])

    def test_shards_get_their_secrets_outside_the_output_folder(self):
        for name, kind, more in [("key", "secret", []), ("api_key", "string", []), ("url", "*", ["--allow-network"])]:
            with self.subTest(name):
                reply = json.loads(self.framemill("shard", "split", *self.define(name, kind), *more).stdout)
                self.assertEqual(holders_of("4711-xy", self.folder / "out"), [])
                task = ["shard", "run", "--manifest", reply["manifest"], "--index", "0"]
                if name != "key":  # On another machine.
                    secrets = Path(reply["secrets"]).rename(self.folder / "unseen").read_text()
                    self.assertIn("FRAMEMILL_SECRETS", self.framemill(*task, status=2).stderr)
                with mock.patch.dict(os.environ, {} if name == "key" else {"FRAMEMILL_SECRETS": secrets}):
                    self.framemill(*task)
                self.framemill("shard", "merge", "--manifest", reply["manifest"])
                self.assertEqual(len(lines_of(self.folder / "out/results.jsonl")), 2)
        self.processing("delete-job -j", reply["job_id"])
        self.assertEqual(list((self.data / "secrets").iterdir()), [])

    def test_slurm_takes_the_secrets_to_the_nodes(self):
        (self.folder / "bin").mkdir()
        for name, script in SLURM.items():
            (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / "bin" / name).chmod(0o755)
        with mock.patch.dict(os.environ, PATH=f"{self.folder}/bin:{os.environ['PATH']}", SITE=str(self.folder)):
            self.framemill("run", *self.define(outputs={"key": "$inputs.key"}), "--backend", "slurm")
        self.assertEqual([row["key"] for row in lines_of(self.folder / "out/results.jsonl")], ["sk********xy"] * 2)
        self.assertEqual((self.folder / "leaks").read_text(), "")


if __name__ == "__main__":
    unittest.main()

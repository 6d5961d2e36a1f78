"""An output folder says what made it, holds no secret, and goes on without its data folder."""

import hashlib
import http.server
import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
import time
import unittest
from contextlib import closing

from models_test import with_external_constant
from pictures import png
from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/conformance"
MODEL = FIXTURES / "models/shapes/1.onnx"
DETECT = {
    "type": "roboflow_core/roboflow_object_detection_model@v2",
    "name": "model",
    "images": "$inputs.image",
    "model_id": "shapes/1",
}
HOLD_THE_STORE = """
import os, signal, sqlite3, sys
store = sqlite3.connect(sys.argv[1], isolation_level=None)
store.execute("BEGIN IMMEDIATE")
os.kill(os.getpid(), signal.SIGSTOP)
"""


def workflow(steps, inputs=(), **outputs):
    return {
        "version": "1.0",
        "inputs": [{"type": "WorkflowImage", "name": "image"}]
        + [{"type": "WorkflowParameter", **fields} for fields in inputs],
        "steps": steps,
        "outputs": [{"type": "JsonField", "name": name, "selector": selector} for name, selector in outputs.items()],
    }


def width_of(path):
    return int.from_bytes(path.read_bytes()[16:20], "big")


class Hook(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(dict(self.headers))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class ProvenanceTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.input, self.output = self.folder / "in", self.folder / "out"
        self.input.mkdir()
        self.write("workflow.json", workflow([], picture="$inputs.image"))

    def put(self, **widths):
        for name, width in widths.items():
            (self.input / f"{name}.png").write_bytes(png(width, 4))

    def command(self, *options):
        places = ["--input", "in", "--output", "out", "--models-dir", FIXTURES / "models"]
        return ["run", "--workflow", "workflow.json", "--machine-type", "cpu", *places, *options]

    def run_job(self, *options, status=0):
        result = self.framemill(*self.command(*options), status=status)
        return result.stdout + result.stderr

    def start_job(self, *options, **variables):
        command = [os.environ["FRAMEMILL"], *self.command(*options, "--data-dir", "data")]
        job = subprocess.Popen(command, cwd=self.folder, env=os.environ | variables, stderr=subprocess.PIPE, text=True)
        self.addCleanup(job.stderr.close)
        self.addCleanup(job.kill)
        return job

    def rows(self, name="results.jsonl"):
        return [json.loads(line) for line in (self.output / name).read_text().splitlines()]

    def report(self):
        return json.loads((self.output / "job.json").read_text())

    def ledger_has_a_finished_input(self):
        ledger = self.output / ".framemill/ledger"
        if not ledger.exists():
            return False
        with closing(sqlite3.connect(f"{ledger.as_uri()}?immutable=1", uri=True)) as copy:
            return bool(copy.execute("SELECT 1 FROM inputs WHERE is_finished").fetchall())

    def saved_widths(self, name="results.jsonl"):
        return {row["image"]: width_of(self.output / row["picture"]["value"]) for row in self.rows(name)}

    def serve_hook(self):
        server = http.server.HTTPServer(("127.0.0.1", 0), Hook)
        server.requests = []
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        sink = {"type": "roboflow_core/webhook_sink@v1", "name": "hook", "method": "POST"}
        return server.requests, {**sink, "url": f"http://127.0.0.1:{server.server_port}/LEAK-in-a-path"}

    def test_the_report_names_the_workflow_and_a_substitute_by_its_own_name(self):
        definition = workflow(
            [{**DETECT, "confidence": "$inputs.confidence"}], [{"name": "confidence"}], found="$steps.model.predictions"
        )
        self.write("workflow.json", {"specification": definition})
        self.put(a=32)
        shutil.copy(MODEL, self.folder / "my-seals.onnx")
        parameters = self.write("parameters.json", {"confidence": 0.25})
        said = self.run_job(
            "--model", "shapes/1=my-seals.onnx", "--workflow-params", parameters, "--max-video-fps", "2"
        )
        self.assertIn("Model: my-seals, in place of shapes/1.", said)
        made_by = self.report()["made_by"]
        model = {"id": "shapes/1", "name": "my-seals", "sha256": hashlib.sha256(MODEL.read_bytes()).hexdigest()}
        self.assertEqual((made_by["workflow"], made_by["parameters"]), (definition, {"confidence": 0.25}))
        self.assertEqual((made_by["models"], made_by["options"]), ([model], ["--max-video-fps", "2"]))
        (device,) = made_by["devices"]
        version = self.framemill("--version").stdout.split()[-1]
        self.assertEqual((device["version"], device["machine_type"], device["rows"]), (version, "cpu", [[1, 1]]))

    def test_each_row_keeps_its_device(self):
        self.put(a=10, b=11, d=13)
        self.run_job()
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            store.execute("UPDATE makers SET machine_type = 'gpu', device = 'A card'")
        self.put(c=12)
        self.assertRegex(self.run_job(), r"3 rows by Framemill \S+ \(A card\)")
        devices = [(device["machine_type"], device["rows"]) for device in self.report()["made_by"]["devices"]]
        self.assertEqual(devices, [("gpu", [[1, 2], [4, 4]]), ("cpu", [[3, 3]])])

    def test_a_model_that_is_replaced_is_not_picked_up_after_a_crash(self):
        self.write("workflow.json", workflow([DETECT], found="$steps.model.predictions"))
        self.put(**{f"p{number}": 32 for number in range(400)})
        model = self.folder / "model.onnx"
        shutil.copy(MODEL, model)
        job = self.start_job("--model", "shapes/1=model.onnx")
        while job.poll() is None and not any(path.stat().st_size for path in self.output.glob(".framemill/rows-*")):
            time.sleep(0.005)
        with open(f"/proc/{job.pid}/task/{job.pid}/children") as children:
            worker = int(children.read().split()[0])
        os.kill(worker, signal.SIGSTOP)
        # The same network, with a description.
        model.write_bytes(MODEL.read_bytes() + b"\x32\x03new")
        os.kill(worker, signal.SIGKILL)
        self.assertIn("A model was replaced", job.stderr.read())
        self.assertEqual(job.wait(), 1)
        self.assertLess(len(self.rows()), 400)

    def test_a_model_that_a_sidecar_chooses_stays_the_same_too(self):
        steps = [{**DETECT, "model_id": "$inputs.model"}]
        self.write("workflow.json", workflow(steps, [{"name": "model"}], found="$steps.model.predictions"))
        options = ["--metadata-mapping", "model=model", "--model", "own=own.onnx"]
        for name, suffix, status in (("a", b"", 0), ("b", b"\x32\x03new", 1), ("c", b"", 0)):
            self.put(**{name: 32})
            self.write(f"in/{name}.png.json", {"model": "own"})
            (self.folder / "own.onnx").write_bytes(MODEL.read_bytes() + suffix)
            self.run_job(*options, status=status)
            self.assertEqual(len(self.rows()), 3 if name == "c" else 1)
        (model,) = self.report()["made_by"]["models"]
        self.assertEqual(model["sha256"], hashlib.sha256(MODEL.read_bytes()).hexdigest())

    def test_shards_agree_on_a_model_that_a_sidecar_chooses(self):
        steps = [{**DETECT, "model_id": "$inputs.model"}]
        self.write("workflow.json", workflow(steps, [{"name": "model"}], found="$steps.model.predictions"))
        self.put(a=32, b=33)
        for name in "ab":
            self.write(f"in/{name}.png.json", {"model": "own"})
        job = self.command("--metadata-mapping", "model=model", "--model", "own=own.onnx", "--shard-size", "1")[1:]

        def split():
            self.framemill("shard", "split", *job)
            return next(self.output.glob(".framemill/shards/*/manifest.json"))

        def run_shard(manifest, index, suffix, status):
            (self.folder / "own.onnx").write_bytes(MODEL.read_bytes() + suffix)
            return self.framemill("shard", "run", "--manifest", manifest, "--index", index, status=status).stderr

        shutil.copy(MODEL, self.folder / "own.onnx")
        manifest = split()
        run_shard(manifest, "0", b"", 0)
        self.assertIn("A model was replaced", run_shard(manifest, "1", b"\x32\x03new", 2))
        manifest = split()
        self.assertIn("A model was replaced", run_shard(manifest, "0", b"\x32\x03new", 2))
        run_shard(manifest, "0", b"", 0)
        self.framemill("shard", "merge", "--manifest", manifest)
        (model,) = self.report()["made_by"]["models"]
        self.assertEqual((len(self.rows()), model["sha256"]), (2, hashlib.sha256(MODEL.read_bytes()).hexdigest()))

    def test_weights_that_are_overwritten_under_a_worker_stop_its_job(self):
        self.write("workflow.json", workflow([DETECT], [{"name": "site"}], found="$steps.model.predictions"))
        (self.folder / "model.onnx").write_bytes(with_external_constant("weights.bin"))
        (self.folder / "weights.bin").write_bytes(bytes(4))
        self.put(a=32)
        os.mkfifo(self.input / "a.png.json")
        job = self.start_job("--model", "shapes/1=model.onnx", "--metadata-mapping", "site=site")
        # It opens once the worker, with its model loaded, reads it.
        with open(self.input / "a.png.json", "w") as sidecar:
            (self.folder / "weights.bin").write_bytes(b"new!")
            sidecar.write('{"site": "north"}')
        self.assertIn("A model was replaced", job.stderr.read())
        self.assertEqual((job.wait(), self.rows()), (1, []))

    def test_no_key_reaches_the_output_folder(self):
        requests, hook = self.serve_hook()
        header = {"type": "roboflow_core/expression@v1", "name": "header", "data": {}}
        header["switch"] = {
            "type": "CasesDefinition",
            "cases": [],
            "default": {"type": "StaticCaseResult", "value": "LEAK-from-a-step"},
        }
        hook["headers"] = {"A": "LEAK-literal", "B": "$inputs.plain", "C": "$steps.header.output"}
        inputs = [
            {"name": "plain"},
            {"name": "declared", "kind": ["secret"], "default_value": "LEAK-by-default"},
            {"name": "x-api-key"},
            {"name": "site"},
        ]
        definition = workflow(
            [header, hook], inputs, said="$steps.hook.message", key="$inputs.x-api-key", site="$inputs.site"
        )
        self.write("workflow.json", {"specification": definition, "token": "LEAK-in-the-wrapper"})
        parameters = {"plain": "LEAK-parameter", "x-api-key": "LEAK-by-name", "site": "north"}
        self.put(a=10)
        self.run_job("--allow-network", "--workflow-params", self.write("parameters.json", parameters))
        self.assertEqual([requests[0][name] for name in "ABC"], ["LEAK-literal", "LEAK-parameter", "LEAK-from-a-step"])
        files = [path for path in self.output.rglob("*") if path.is_file()]
        self.assertEqual([path for path in files if b"LEAK" in path.read_bytes()], [])
        shown = {"plain": "********", "x-api-key": "********", "site": "north"}
        self.assertEqual(self.report()["made_by"]["parameters"], shown)

    def test_a_webhook_cools_down_between_stills(self):
        requests, hook = self.serve_hook()
        self.put(a=10, b=11, c=12)
        for cooldown, sent in ((600, 1), (0, 3)):
            requests.clear()
            steps = [{**hook, "cooldown_seconds": cooldown, "json_payload": {"width": "$steps.width.output"}}]
            width = {"type": "ExtractImageProperty", "property_name": "width"}
            measure = {"type": "roboflow_core/property_definition@v1", "name": "width", "data": "$inputs.image"}
            steps.append({**measure, "operations": [width]})
            self.write("workflow.json", workflow(steps, held="$steps.hook.throttling_status"))
            self.run_job("--allow-network", "--overwrite")
            self.assertEqual((len(requests), sum(row["held"] for row in self.rows())), (sent, 3 - sent))

    def test_a_folder_goes_on_without_its_data_folder(self):
        self.put(a=10, b=11)
        self.run_job("--job-id", "survey")
        shutil.rmtree(self.folder / "data")
        self.assertIn("other parameters", self.run_job("--max-video-fps", "1", status=2))
        self.assertEqual(self.ask("batch-processing", "list-jobs"), [])
        (self.input / "a.png").unlink()
        self.put(c=12)
        self.assertIn("1 file added, 1 file missing", self.run_job("--job-id", "survey"))
        self.assertEqual([row["image"] for row in self.rows()], ["a.png", "b.png", "c.png"])

        shutil.rmtree(self.folder / "data")
        (self.output / ".framemill/ledger").write_bytes(b"damaged" * 1000)
        self.assertIn("records are damaged", self.run_job(status=2))
        self.assertEqual(len(self.rows()), 3)

    def test_a_job_that_is_killed_in_its_first_run_keeps_its_rows_and_doubts_without_its_data_folder(self):
        self.write("workflow.json", workflow([], [{"name": "site"}], site="$inputs.site"))
        dusk = "color=gray:s=64x48:r=5:d=2,drawbox=c=black:t=fill:enable='gte(n,6)'"
        subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", dusk, self.input / "a.mkv"], check=True)
        shutil.copy(self.input / "a.mkv", self.input / "b.mkv")
        self.write("in/a.mkv.json", {"site": "north"})
        os.mkfifo(self.input / "b.mkv.json")  # It keeps the job running.
        options = ["--metadata-mapping", "site=site"]
        job = self.start_job(*options)
        while job.poll() is None and not self.ledger_has_a_finished_input():
            time.sleep(0.05)
        job.kill()
        job.wait()
        shutil.rmtree(self.folder / "data")
        # Only rows that were kept can still be there.
        for name in ("a.mkv", "b.mkv.json"):
            (self.input / name).unlink()
        self.write("in/b.mkv.json", {"site": "south"})
        self.run_job(*options)
        self.assertEqual([row["site"] for row in self.rows()], ["north"] * 10 + ["south"] * 10)
        doubts = [list(doubt.values()) for doubt in self.rows("doubts.jsonl")]
        self.assertEqual(doubts, [["a.mkv", "blank", 6, 9], ["b.mkv", "blank", 6, 9]])

    def test_an_output_folder_that_does_not_answer_is_named(self):
        self.put(a=10)
        (self.output / ".framemill").mkdir(parents=True)
        os.mkfifo(self.output / ".framemill/owner")
        job = self.start_job(FRAMEMILL_INPUT_PATIENCE="1")
        self.assertIn(f"The disk of {self.output} has not answered", job.stderr.read())
        self.assertEqual(job.wait(), 1)

    def test_saved_pictures_follow_their_files_and_old_ones_are_set_aside(self):
        self.put(a=10, b=11, c=12, d=13)
        self.run_job("--save-image-outputs")
        times = {width_of(path): path.stat().st_mtime_ns for path in self.output.glob("image-outputs/*.png")}
        for old, new in ("ax", "ba", "xb"):
            (self.input / f"{old}.png").rename(self.input / f"{new}.png")
        self.put(c=20)
        self.run_job("--save-image-outputs")
        self.assertEqual(self.saved_widths(), {"a.png": 11, "b.png": 10, "c.png": 20, "d.png": 13})
        self.assertEqual(self.saved_widths("replaced-1.jsonl"), {"c.png": 12})
        (moved,) = self.output.glob("image-outputs/a.png-*")
        self.assertEqual(moved.stat().st_mtime_ns, times[11])

        (self.input / "d.png").replace(self.input / "a.png")
        self.run_job("--save-image-outputs")
        self.assertEqual(self.saved_widths(), {"a.png": 13, "b.png": 10, "c.png": 20})
        self.assertEqual(self.saved_widths("replaced-2.jsonl"), {"a.png": 11})

    def test_overwriting_keeps_the_saved_pictures_that_were_edited(self):
        self.put(a=10, b=11)
        self.run_job("--save-image-outputs")
        (self.output / self.rows()[0]["picture"]["value"]).write_bytes(png(99, 4))
        (self.input / "b.png").unlink()
        self.assertIn("was edited", self.run_job("--save-image-outputs", "--overwrite"))
        self.assertEqual(sorted(width_of(path) for path in self.output.glob("image-outputs/*")), [10, 99])
        self.assertEqual(self.saved_widths(), {"a.png": 10})

    def test_a_job_keeps_the_template_that_it_began_with(self):
        options = ["--workflow-params", self.write("parameters.json", {"model_id": "shapes/1"})]
        earlier = ROOT / "tests/releases/detect-0.1.0.json"
        self.put(a=32)
        self.run_job("--workflow", earlier, *options)
        self.put(b=33)
        self.assertIn("other work", self.run_job("--workflow", "sahi", *options, status=2))
        self.assertIn("template that it began with", self.run_job("--workflow", "detect", *options))
        self.assertEqual((self.report()["made_by"]["workflow"], len(self.rows())), (json.loads(earlier.read_text()), 2))
        self.run_job("--workflow", "detect", "--overwrite", *options)
        self.assertNotEqual(self.report()["made_by"]["workflow"], json.loads(earlier.read_text()))

    def test_a_wait_for_the_store_is_announced(self):
        self.put(a=10)
        self.run_job()
        with subprocess.Popen([sys.executable, "-c", HOLD_THE_STORE, self.folder / "data/framemill.db"]) as holder:
            os.waitpid(holder.pid, os.WUNTRACED)
            job = self.start_job()
            said = job.stderr.readline()
            holder.kill()
        self.assertIn("Waiting for the job store", said)
        if os.path.exists("/proc/locks"):
            self.assertIn(f"kill -CONT {holder.pid}", said)
        self.assertEqual(job.wait(), 0)


if __name__ == "__main__":
    unittest.main()

"""Custom Python blocks as a job runs them: consent, failures, state, and the environment."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import textwrap
import time
import unittest
from pathlib import Path
from unittest import mock

from program import ROOT, ProgramTest

CONFORMANCE = ROOT / "tests/conformance"
IMAGE = {"selector_types": ["input_image", "step_output_image"]}
ANY = {"selector_types": ["step_output"]}
FOUND = "$steps.model.predictions"


def detector(model="shapes/1", task="object_detection"):
    kind = f"roboflow_core/roboflow_{task}_model@v2"
    return {"type": kind, "name": "model", "images": "$inputs.image", "model_id": model}


def block(name, code, inputs=None, outputs=None, init=None, **manifest):
    manifest |= {"block_type": name, "inputs": inputs or {"image": IMAGE}, "outputs": outputs or {"out": {}}}
    return {
        "manifest": manifest,
        "code": {"run_function_code": textwrap.dedent(code).strip(), "init_function_code": init},
    }


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process_id):
    with contextlib.suppress(OSError):
        return ") Z " not in Path(f"/proc/{process_id}/stat").read_text()
    return False


class PythonBlocksTest(ProgramTest):
    def define(self, blocks, steps=None, media=("trio.png",), outputs=None):
        """The options of a job. By default one step reads the image, and the last step's `out` is written."""
        steps = steps or [{"type": "Mine", "name": "mine", "image": "$inputs.image"}]
        outputs = outputs or {"out": f"$steps.{steps[-1]['name']}.out"}
        definition = {
            "version": "1.0",
            "inputs": [{"type": "WorkflowImage", "name": "image"}],
            "steps": steps,
            "outputs": [{"type": "JsonField", "name": name, "selector": each} for name, each in outputs.items()],
            "dynamic_blocks_definitions": blocks,
        }
        (self.folder / "in").mkdir(exist_ok=True)
        for name in media:
            shutil.copy(CONFORMANCE / "media" / name, self.folder / "in")
        self.write("workflow.json", definition)
        models = ["--models-dir", CONFORMANCE / "models", "--machine-type", "cpu"]
        return ["--workflow", "workflow.json", "--input", "in", "--output", "out", *models]

    def start(self, job):
        command = [os.environ["FRAMEMILL"], "run", *job, "--allow-python", "--data-dir", "data"]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def lines(self, name):
        return [json.loads(line) for line in (self.folder / "out" / name).read_text().splitlines()]

    def rows_of(self, job, status=0):
        self.framemill("run", *job, "--allow-python", status=status)
        return self.lines("results.jsonl")

    def test_nothing_runs_without_consent(self):
        trace = self.folder / "trace"
        job = self.define([block("Mine", f"open('{trace}', 'w')\ndef run(self, image):\n    return {{'out': 1}}")])
        validate = ["workflows", "validate", "workflow.json"]
        for command in (["run", *job], ["plan", *job, "--sample", "1"], ["shard", "split", *job], validate):
            self.assertIn("--allow-python", self.framemill(*command, status=2).stderr)
        self.framemill("plan", *job, "--allow-python")
        self.assertFalse(trace.exists())
        self.framemill(*validate, "--allow-python")
        self.assertTrue(trace.exists())

    def test_a_shard_runs_code_that_its_output_folder_does_not_hold(self):
        job = self.define([block("Mine", "def run(self, image):\n    return {'out': len('own-s3cret')}")])
        manifest = json.loads(self.framemill("shard", "split", *job, "--allow-python").stdout)["manifest"]
        self.framemill("shard", "run", "--manifest", manifest, "--index", "0")
        self.framemill("shard", "merge", "--manifest", manifest)
        self.assertEqual(self.lines("results.jsonl")[0]["out"], 10)
        for file in (self.folder / "out").rglob("*"):
            self.assertFalse(file.is_file() and b"own-s3cret" in file.read_bytes(), file)

    def test_a_definition_that_cannot_work_is_refused(self):
        sound = "def run(self, image):\n    return {'out': 1}"
        for broken, words in [
            (block("Mine", "x = 1\ndef run(self, image)\n    pass"), "SyntaxError at line 2"),
            (block("Mine", "import no_such_package\n" + sound), "FRAMEMILL_PYTHON"),
            (block("Mine", "def walk(self): pass"), "no function 'run'"),
            (block("Mine", sound, init="def init():\n    return 1 / 0"), "ZeroDivisionError at line 2"),
            (block("Mine", sound, outputs={"out": {"kind": ["picture"]}}), "no kind 'picture'"),
            (block("Mine", sound, inputs={"image": {}}), "input 'image'"),
        ]:
            self.assertIn(words, self.framemill("run", *self.define([broken]), "--allow-python", status=2).stderr)
        with mock.patch.dict(os.environ, FRAMEMILL_PYTHON=str(self.folder / "missing")):
            job = self.define([block("Mine", sound)])
            self.assertIn("FRAMEMILL_PYTHON", self.framemill("run", *job, "--allow-python", status=2).stderr)

    def test_an_exception_a_crash_or_a_hang_fails_its_input_alone(self):
        code = """
            def run(self, image):
                width = image.numpy_image.shape[1]
                if width == 512:
                    print("about to fail")
                    raise ValueError(dict(api_key="hunter2-hunter2"))
                if width == 320:
                    os.kill(os.getpid(), 11)
                while width == 448:
                    time.sleep(1)
                return {"out": width}
            """
        job = self.define([block("Mine", code)], media=["label.png", "parcel.png", "trio.png", "wide.png"])
        with mock.patch.dict(os.environ, FRAMEMILL_PYTHON_TIMEOUT="4"):
            self.assertEqual(
                self.rows_of([*job, "--max-image-failure-rate", "1"], 3), [{"image": "trio.png", "out": 256}]
            )
        crash, hang, exception = (json.dumps(failure) for failure in self.lines("failures.jsonl"))
        self.assertRegex(crash, "Segmentation fault.*line 7 in run")
        self.assertRegex(hang, "no answer for 4 s.*line 9 in run")
        self.assertRegex(exception, "'Mine' raised ValueError at line 5.*raise ValueError.*about to fail")
        self.assertNotIn("hunter2", exception)

    def test_a_paused_video_gives_the_rows_of_an_unbroken_run(self):
        hold, held = self.folder / "hold", self.folder / "held"
        code = f"""
            seen = []
            def run(self, image):
                seen.append(image)
                self._init_results["calls"] += 1
                if os.path.exists("{hold}") and image.video_metadata.frame_number > 1:
                    time.sleep(0.1)
                    if len(seen) == 20:
                        open("{held}", "w")
                        time.sleep(600)
                globals["calls"] = self._init_results["calls"]
                first = int(seen[0].numpy_image[0, 0, 0]) if len(seen) > 1 else None
                return {{"out": [len(seen), globals["calls"], first is None]}}
            """
        job = self.define([block("Mine", code, init="def init():\n    return {'calls': 0}")], media=["crossing.mkv"])
        job += ["--workers-per-machine", "1"]
        hold.touch()
        process = self.start(job)
        wait_until(held.exists)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 4)
        hold.unlink()
        self.assertIn(len(self.lines("results.jsonl")), range(2, 20))
        self.assertEqual([row["out"] for row in self.rows_of(job)], [[n, n, n == 1] for n in range(1, 21)])

    def test_each_input_starts_afresh_and_steps_share_their_module(self):
        code = "calls = []\ndef run(self, image):\n    calls.append(1)\n    return {'out': len(calls)}"
        steps = [{"type": "Mine", "name": name, "image": "$inputs.image"} for name in ("first", "second")]
        job = self.define([block("Mine", code)], steps, ["empty.png", "mixed.png", "trio.png"])
        self.assertEqual([row["out"] for row in self.rows_of([*job, "--workers-per-machine", "1"])], [2, 2, 2])

    def test_an_own_module_sees_frames_in_order_and_starts_afresh_unless_it_asks_to_stay(self):
        (self.folder / "tally").mkdir()
        (self.folder / "tally/calls.py").write_text("seen = []")
        (self.folder / "slow.py").write_text("FRAMEMILL_KEEP_LOADED = True\nseen = []")
        code = """
            def run(self, image):
                import sys
                sys.path.append({folder!r})
                import {module} as mine
                mine.seen.append(1)
                return dict(out=len(mine.seen))
            """
        job = self.define([block("Mine", code.format(folder=str(self.folder), module="slow"))], media=["trio.png"])
        shutil.copy(self.folder / "in/trio.png", self.folder / "in/twin.png")
        self.assertEqual([row["out"] for row in self.rows_of([*job, "--workers-per-machine", "1"])], [1, 2])

        mine = block("Mine", code.format(folder=str(self.folder), module="tally.calls"))
        job = self.define([mine], media=["crossing.mkv", "crossing.mp4"])
        rows = self.rows_of([*job, "--overwrite", "--workers-per-machine", "3"])
        self.assertEqual(len({row.get("video") or row["image"] for row in rows}), 4)
        self.assertEqual([row["out"] for row in rows], [row.get("frame_number", 0) + 1 for row in rows])

    def test_python_ends_with_a_job_that_is_killed(self):
        ids = self.folder / "ids"
        code = f"""
            import re, subprocess
            def run(self, image):
                open("{ids}", "w").write(f"{{os.getpid()}} {{subprocess.Popen(['sleep', '600']).pid}}")
                re.match("(a*)*b", "a" * 99)
            """
        process = self.start(self.define([block("Mine", code)]))
        wait_until(lambda: ids.exists() and ids.read_text())
        self.assertTrue(all(map(is_running, ids.read_text().split())))
        process.kill()
        wait_until(lambda: not any(map(is_running, ids.read_text().split())))

    def test_keypoints_pass_unchanged_and_other_data_only_travels(self):
        mark = """
            def run(self, found):
                found["note"] = np.array([{"n": i} for i in range(len(found))])
                return {"out": found}
            """
        read = "def run(self, found):\n    return {'out': [found['note'].tolist(), found['keypoints_xy'].shape]}"
        steps = [
            detector("shapes-pose/1", "keypoint_detection"),
            {"type": "Mark", "name": "mark", "found": FOUND},
            {"type": "Read", "name": "read", "found": "$steps.mark.out"},
        ]
        blocks = [block("Mark", mark, {"found": ANY}), block("Read", read, {"found": ANY})]
        outputs = {"before": FOUND, "after": "$steps.mark.out", "out": "$steps.read.out"}
        (row,) = self.rows_of(self.define(blocks, steps, outputs=outputs))
        for found in row["before"]["predictions"] + row["after"]["predictions"]:
            for point in found["keypoints"]:
                point["confidence"] = round(point["confidence"], 4)
        self.assertEqual(row["after"], row["before"])
        self.assertEqual(row["out"], [[{"n": 0}, {"n": 1}, {"n": 2}], [3, 3, 2]])

    def test_everyday_values_of_the_standard_library_leave_a_block(self):
        code = """
            import collections, dataclasses, datetime
            def run(self, image):
                spot = dataclasses.make_dataclass("Spot", ["day", "hour"])(datetime.date(2020, 1, 2), datetime.time(3))
                return {"out": [spot, collections.deque([1]), {"a": 2}.keys()]}
            """
        [row] = self.rows_of(self.define([block("Mine", code)]))
        self.assertEqual(row["out"], [{"day": "2020-01-02", "hour": "03:00:00"}, [1], ["a"]])

    def test_a_set_without_rows_keeps_the_size_of_its_image(self):
        code = "def run(self, found):\n    return {'out': found[found.confidence > 0.5]}"
        steps = [detector(), {"type": "Mine", "name": "mine", "found": FOUND}]
        (row,) = self.rows_of(self.define([block("Mine", code, {"found": ANY})], steps, ["empty.png"]))
        self.assertEqual(row["out"], {"image": {"width": 256, "height": 192}, "predictions": []})

    def test_children_keep_their_indices_and_a_classification_feeds_a_step(self):
        label = """
            def run(self, image):
                return [{"out": None if index[-1] == 1 else {"top": str(index), "predictions": []}}
                        for index in image.indices]
            """
        gather = "def run(self, tops):\n    return {'out': list(tops.iter_with_indices())}"
        top = [{"type": "ClassificationPropertyExtract", "property_name": "top_class"}]
        steps = [
            detector(),
            {"type": "roboflow_core/dynamic_crop@v1", "name": "crop", "images": "$inputs.image", "predictions": FOUND},
            {"type": "Label", "name": "label", "image": "$steps.crop.crops"},
            {
                "type": "roboflow_core/property_definition@v1",
                "name": "top",
                "data": "$steps.label.out",
                "operations": top,
            },
            {"type": "Gather", "name": "gather", "tops": "$steps.top.output"},
        ]
        blocks = [
            block("Label", label, outputs={"out": {"kind": ["classification_prediction"]}}, accepts_batch_input=True),
            block("Gather", gather, {"tops": ANY}, output_dimensionality_offset=-1),
        ]
        self.assertEqual(self.rows_of(self.define(blocks, steps))[0]["out"], [[[0, 0], "(0, 0)"], [[0, 2], "(0, 2)"]])

    def test_the_environment_is_made_once_whoever_is_killed(self):
        script = """if True:
            import sys, time, pathlib
            from framemill_python.environment import ensure
            def install(folder):
                folder.mkdir()
                (folder / sys.argv[1]).touch()
                time.sleep(float(sys.argv[2]))
            ensure(pathlib.Path("cache/environment"), install)
            """

        def make(name, seconds):
            variables = os.environ | {"PYTHONPATH": str(ROOT / "resources/python")}
            return subprocess.Popen([sys.executable, "-B", "-c", script, name, seconds], cwd=self.folder, env=variables)

        made = self.folder / "cache/environment"
        killed = make("killed", "600")
        wait_until((made / "killed").exists)
        rivals = [make("one", "0.5"), make("other", "0.5")]
        killed.kill()
        self.assertEqual([process.wait(60) for process in (killed, *rivals)], [-9, 0, 0])
        self.assertIn(sorted(file.name for file in made.iterdir()), (["complete", "one"], ["complete", "other"]))


if __name__ == "__main__":
    unittest.main()

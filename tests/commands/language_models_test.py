"""Language-model blocks as a job runs them, against a server on the loopback interface."""

import base64
import json
import os
import shutil
import signal
import struct
import subprocess
import threading
import time
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from pictures import png
from program import ROOT, ProgramTest

CONFORMANCE = ROOT / "tests/conformance"
KEY = "sk-only-a-test-9f27c1"


def completion(text, ending="stop"):
    message = {"role": "assistant", "content": text, "reasoning": "Hm."}
    usage = {"prompt_tokens": 11, "completion_tokens": 7}
    return 200, {"choices": [{"message": message, "finish_reason": ending}], "usage": usage}


def parts_of(request, kind):
    return [part[kind] for part in request["messages"][-1]["content"] if part["type"] == kind]


def sizes_in(request):
    jpegs = [
        base64.b64decode(part["url"].split("data:image/jpeg;base64,")[1]) for part in parts_of(request, "image_url")
    ]
    return [struct.unpack_from(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5)[::-1] for jpeg in jpegs]


def width_in(request):
    return sizes_in(request)[0][0]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request |= {"path": self.path, "key": self.headers["Authorization"], "time": time.monotonic()}
        self.server.requests.append(request)
        status, body, *headers = self.server.answer(request)
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in [("Content-Length", len(data)), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def do_CONNECT(self):
        self.server.requests.append({"path": self.path})
        self.send_error(502)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.requests = []
        self.answer = lambda request: completion(str(width_in(request)))
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """A job that stops hangs up."""


def step(kind, name, **fields):
    return {"type": f"roboflow_core/{kind}", "name": name, **fields}


FIND = step("roboflow_object_detection_model@v2", "find", images="$inputs.image", model_id="shapes/1")
CROP = step("dynamic_crop@v1", "crop", images="$inputs.image", predictions="$steps.find.predictions")
SLICE = step(
    "image_slicer@v1",
    "slice",
    image="$inputs.image",
    slice_width=40,
    slice_height=32,
    overlap_ratio_width=0,
    overlap_ratio_height=0,
)


class LanguageModelsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.server, proxy = Server(), Server()
        self.requests = self.server.requests
        for server in (self.server, proxy):
            self.addCleanup(server.server_close)
            self.addCleanup(server.shutdown)
        # Should a block ever fall back to its provider's address, the request ends here and fails the test.
        settings = dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], f"http://{proxy.host}")
        environment = mock.patch.dict(os.environ, settings, no_proxy="", NO_PROXY="")
        environment.start()
        self.addCleanup(environment.stop)
        self.addCleanup(lambda: self.assertEqual(proxy.requests, []))
        (self.folder / "in").mkdir()

    def asker(self, kind="open_ai@v4", name="ask", image="$inputs.image", **fields):
        """The only maker of steps that send, so that each has the test's address."""
        if kind == "openai_compatible@v1":
            usual = {"model_name": "mine", "prompt_parameters": {"picture": image}}
        else:
            usual = {"images": image}
        usual |= {"prompt": "What is it?", "openai_api_key" if kind == "open_ai@v1" else "api_key": "$inputs.key"}
        return step(kind, name, **usual | fields, base_url=f"http://{self.server.host}/v1/")

    def add(self, *widths, height=32):
        for width in widths:
            (self.folder / f"in/{width}.png").write_bytes(png(width, height))

    def define(self, *steps, key=KEY, **outputs):
        outputs = outputs or {"out": "$steps.ask.output"}
        inputs = [{"type": "WorkflowImage", "name": "image"}, {"type": "WorkflowParameter", "name": "key"}]
        fields = [{"type": "JsonField", "name": name, "selector": each} for name, each in outputs.items()]
        self.write("workflow.json", {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": fields})
        self.write("parameters.json", {"key": key})
        self.job = ["--workflow", "workflow.json", "--workflow-params", "parameters.json", "--input", "in"]
        self.job += ["--output", "out", "--models-dir", CONFORMANCE / "models", "--machine-type", "cpu"]

    def run_job(self, *more, status=0):
        result = self.framemill("run", *self.job, "--allow-network", *more, status=status)
        return result.stdout + result.stderr

    def lines(self, name="results.jsonl"):
        return [json.loads(line) for line in (self.folder / "out" / name).read_text().splitlines()]

    def widths(self):
        return sorted(width_in(request) for request in self.requests)

    def assert_output_lacks(self, text):
        for file in (self.folder / "out").rglob("*"):
            self.assertFalse(file.is_file() and text.encode() in file.read_bytes(), file)

    def test_nothing_is_sent_without_consent_or_by_a_trial(self):
        self.add(40)
        words = step("property_definition@v1", "words", data="$inputs.image")
        words["operations"] = [{"type": "ExtractImageProperty", "property_name": "width"}, {"type": "ToString"}]
        for prompt in ("Fixed", "$steps.words.output"):
            self.define(words, self.asker(prompt=prompt))
            validate = ["workflows", "validate", "workflow.json", "--workflow-params", "parameters.json"]
            for command in (["run", *self.job], ["plan", *self.job], validate):
                refusal = self.framemill(*command, status=2).stderr
                self.assertRegex(refusal, f"{self.server.host}, on this computer.*--allow-network")
        self.framemill(*validate, "--allow-network")
        self.framemill("plan", *self.job, "--allow-network")
        trial = ["--workflow", "workflow.json", "--workflow-params", "parameters.json", "--input", "in"]
        for command in (["plan", "--sample", "1"], ["bench"]):
            self.assertIn("real requests", self.framemill(*command, *trial, "--allow-network", status=2).stderr)
        self.assertEqual(self.requests, [])
        self.run_job()
        self.assertEqual([parts_of(request, "text") for request in self.requests], [["40"]])

    def test_a_plan_counts_the_requests_that_the_job_then_makes(self):
        self.add(40, 120)
        shutil.copy(CONFORMANCE / "media/crossing.mkv", self.folder / "in")
        self.define(SLICE | {"slice_height": 999}, self.asker(image="$steps.slice.slices"), self.asker(name="whole"))
        options = ["--allow-network", "--max-video-fps", "1"]
        sliced, whole = sorted(self.ask("plan", *self.job, *options)["requests"], key=lambda each: each["step"])
        self.assertEqual(
            (sliced["host"], sliced["on_this_computer"], sliced["is_exact"]), (self.server.host, True, True)
        )
        self.run_job(*options)
        self.assertEqual((whole["count"], whole["count"] + sliced["count"]), (len(self.lines()), len(self.requests)))

        gate = step("rate_limiter@v1", "gate", depends_on="$inputs.image", next_steps=["$steps.whole"])
        self.define(FIND, CROP, self.asker(image="$steps.crop.crops"), gate, self.asker(name="whole"))
        text = self.framemill("plan", *self.job, *options).stdout
        self.assertIn("one for each part that 'crop' makes, 8 at a time: 'ask' sends", text)
        self.assertIn(f"up to {whole['count']}, 1 at a time: 'whole' sends its pictures and texts to 127.0.0.1", text)

    def test_a_request_is_put_together_as_roboflow_does(self):
        self.add(40)
        parameters = {
            "late": "$steps.crop.crops",
            "first": "$inputs.image",
            "yes": True,
            "text": "{{ $parameters.yes }}",
        }
        prompt = " {{ $parameters.first }} {{$parameters.yes}}, {{ $parameters.text }}, {{ $parameters.none }} "
        ask = self.asker("openai_compatible@v1", prompt=prompt, prompt_parameters=parameters, api_key=None)
        ask |= {"system_prompt": "Be brief.", "extra_body": {"top_k": 1}}
        ask["prompt_parameters_operations"] = {"first": [{"type": "ConvertImageToJPEG"}]}
        crop = step("relative_statoic_crop@v1", "crop", images="$inputs.image", x_center=0.5, y_center=0.5)
        self.define(crop | {"width": 0.5, "height": 0.5}, ask, out="$steps.ask.*")
        self.run_job()
        self.assertEqual(self.lines()[0]["out"], {"output": "40", "error_status": ""})
        [request] = self.requests
        self.assertEqual(parts_of(request, "text"), ["True, {{ $parameters.yes }}, {{ $parameters.none }}"])
        self.assertEqual(sizes_in(request), [(40, 32), (20, 16)])
        self.assertEqual(request["messages"][0], {"role": "system", "content": "Be brief."})
        expected = {
            "path": "/v1/chat/completions",
            "key": "Bearer no-key",
            "model": "mine",
            "max_tokens": 500,
            "top_k": 1,
        }
        self.assertEqual({name: request[name] for name in request if name not in ("messages", "time")}, expected)

    def test_every_version_of_every_provider_asks_and_has_its_outputs(self):
        self.add(40)
        blocks = [block for block in self.ask("blocks")["blocks"] if block["family"] == "language"]
        kinds = [block["type"].split("/")[1] for block in blocks if "vlm_as" not in block["type"]]
        self.assertGreater(len(kinds), 45)
        needs = {"openrouter": {"model_id": "a/b"}, "qwen_vlm": {"backend": "openrouter"}}
        names = {kind: kind.replace("@", "_") for kind in kinds}
        steps = [self.asker(kind, names[kind], **needs.get(kind.split("@")[0], {})) for kind in kinds]
        self.define(*steps, **{name: f"$steps.{name}.*" for name in names.values()})
        self.run_job()
        [row] = self.lines()
        self.assertEqual({row[name].get("output") or row[name]["raw_output"] for name in names.values()}, {"40"})
        self.assertEqual([request["key"] for request in self.requests], [f"Bearer {KEY}"] * len(kinds))
        self.assertEqual(row["google_gemini_v4"], {"output": "40", "classes": None})
        self.assertEqual(row["open_ai_v6"], {"output": "40", "classes": None, "input_tokens": 11, "output_tokens": 7})
        self.assertEqual([row["zai_vlm_v2"][name] for name in ("thinking", "predictions")], ["Hm.", None])

    def test_each_service_gets_its_settings_in_its_own_words(self):
        self.add(2000)
        cases = [
            (self.asker("open_ai@v4", max_tokens=9, reasoning_effort="low"), 2000),
            (self.asker("google_gemini@v4", thinking_level="high", temperature=0), 2000),
            (self.asker("anthropic_claude@v3", extended_thinking=True, thinking_budget_tokens=2000), 1024),
            (self.asker("anthropic_claude@v3", model_version="claude-opus-4-7", temperature=1, max_tokens=5), 1024),
            (self.asker("zai_vlm@v1", privacy_level="zdr"), 2000),
            (self.asker("kimi_openrouter@v2"), 2000),
        ]
        self.define(
            *[ask | {"name": f"s{n}", "prompt": str(n)} for n, (ask, _) in enumerate(cases)], out="$inputs.image"
        )
        self.run_job()
        requests = sorted(self.requests, key=lambda request: parts_of(request, "text"))
        self.assertEqual([width_in(request) for request in requests], [width for _, width in cases])
        private = {"data_collection": "deny"}
        self.assertEqual(
            [{name: each[name] for name in each.keys() - {"messages", "time", "key", "path"}} for each in requests],
            [
                {"model": "gpt-5.1", "max_completion_tokens": 9, "reasoning_effort": "low"},
                {"model": "gemini-3.1-pro-preview", "reasoning_effort": "high", "temperature": 0},
                {
                    "model": "claude-sonnet-4-5",
                    "max_tokens": 10192,
                    "thinking": {"type": "enabled", "budget_tokens": 2000},
                },
                {"model": "claude-opus-4-7", "max_tokens": 5},
                {"model": "z-ai/glm-5v-turbo", "max_tokens": 2048, "reasoning": {"enabled": False}}
                | {"provider": private | {"zdr": True}},
                {"model": "moonshotai/kimi-k2.6", "max_tokens": 500, "temperature": 0.1, "provider": private},
            ],
        )

    def test_a_box_lands_where_the_model_saw_it(self):
        def follow_the_prompt(request):
            """The object fills the picture's top right quarter."""
            [prompt], [(width, height)] = parts_of(request, "text"), sizes_in(request)
            scale = 100 if "percent" in prompt else 1 if "fractions" in prompt else 999 if "999" in prompt else 1000
            x, y = (width, height) if f"{width} wide and {height} high" in prompt else (scale, scale)
            entry = {"class_name" if '"class_name"' in prompt else "label": "dog"}
            if "polygon" in prompt:
                entry["polygon"] = [[x / 2, 0], [x, 0], [x, y / 2], [x / 2, y / 2]]
            elif "box_2d" in prompt:
                entry["box_2d"] = [0, x / 2, y / 2, x] if "[y_min" in prompt else [x / 2, 0, x, y / 2]
            else:
                entry |= {"x_min": x / 2, "y_min": 0, "x_max": x, "y_max": y / 2}
            return completion(json.dumps({"detections": [entry]} if '"detections"' in prompt else [entry]))

        self.server.answer = follow_the_prompt
        self.add(3200, height=200)
        task = {"task_type": "object-detection", "classes": ["cat", "dog"]}
        steps = []
        for n, (kind, model, more) in enumerate(
            [
                ("open_ai@v4", "openai", {}),
                ("open_ai@v5", "openai", {"model_version": "gpt-4o"}),
                ("anthropic_claude@v3", "anthropic-claude", {}),
                ("anthropic_claude@v4", "anthropic-claude", {}),
                ("google_gemini@v1", "google-gemini", {}),
                ("google_gemini@v4", "google-gemini", {}),
                ("spacexai@v1", "spacexai", {}),
                ("meta_vlm@v1", "muse", {}),
                ("zai_vlm@v1", "zai", {}),
                ("mistral_vlm@v1", None, {}),
                ("anthropic_claude@v5", None, {}),
                ("openrouter@v3", None, {"model_id": "a/b", "detection_format": "xyxy_absolute"}),
                ("open_ai@v7", None, {"task_type": "instance-segmentation"}),
            ]
        ):
            steps.append(self.asker(kind, f"ask{n}" if model else f"read{n}", **task | more))
            if model:
                read = step("vlm_as_detector@v2", f"read{n}", image="$inputs.image", model_type=model, **task)
                steps.append(read | {"vlm_output": f"$steps.ask{n}.output", "classes": f"$steps.ask{n}.classes"})
        self.define(*steps, **{f"read{i}": f"$steps.read{i}.predictions" for i in range(n + 1)})
        self.run_job()
        [row] = self.lines()
        for i in range(n + 1):
            [found] = row[f"read{i}"]["predictions"]
            self.assertEqual((found["class"], found["class_id"], "points" in found), ("dog", 1, i == n))
            for name, expected in {"x": 2400, "y": 50, "width": 1600, "height": 100}.items():
                self.assertAlmostEqual(found[name], expected, delta=1 if i == n else 0, msg=i)

    def test_classes_and_members_are_read_from_the_answer(self):
        self.add(40)
        self.server.answer = lambda _: completion('```json\n{"class_name": "a, b", "confidence": 0.5}\n```')
        first = self.asker("open_ai@v1", "first", json_output_format={"confidence": "How sure", "age": "Years"})
        ask = self.asker("google_gemini@v6", task_type="classification", classes=["cat", "a, b"])
        self.define(first, ask, out="$steps.ask.predictions", sure="$steps.first.confidence", age="$steps.first.age")
        self.run_job()
        [row] = self.lines()
        self.assertEqual((row["out"]["top"], row["sure"], row["age"]), ("a, b", 0.5, "not_detected"))
        prompts = " ".join(parts_of(request, "text")[0] for request in self.requests)
        self.assertIn('["cat","a, b"]', prompts)
        self.assertIn('"age":"Years"', prompts)

    def test_settings_that_cannot_work_are_refused(self):
        self.add(40)
        for ask, words in [
            (self.asker(prompt=None), "'prompt'"),
            (self.asker(task_type="classification"), "'classes'"),
            (self.asker(task_type="structured-answering"), "'output_structure'"),
            (self.asker(api_key=f"{KEY}\nand more"), "line break"),
            (self.asker("qwen_vlm@v4"), "'openrouter'"),
            (self.asker("google_gemini@v4", google_code_execution=True), "Turn it off"),
            (self.asker() | {"base_url": self.server.host}, "http://localhost:8080/v1"),
        ]:
            self.define(ask)
            refusal = self.run_job(status=2)
            self.assertIn(words, refusal)
            self.assertNotIn(KEY, refusal)
        self.assertEqual(self.requests, [])

    def test_requests_run_side_by_side_up_to_the_bound(self):
        three, lock, counts = threading.Barrier(3, timeout=60), threading.Lock(), [0]

        def answer_in_threes(request):
            with lock:
                counts.append(counts[-1] + 1)
            three.wait()
            time.sleep(0.1)
            with lock:
                counts.append(counts[-1] - 1)
            return completion(str(width_in(request)))

        self.server.answer = answer_in_threes
        for widths, image in [(range(40, 46), "$inputs.image"), ([240, 120], "$steps.slice.slices")]:
            shutil.rmtree(self.folder / "in")
            (self.folder / "in").mkdir()
            self.add(*widths)
            self.define(SLICE, self.asker(image=image, max_concurrent_requests=3))
            self.run_job("--overwrite")
        self.assertEqual((max(counts), len(self.requests)), (3, 15))

    def test_a_rate_limit_is_waited_out_and_a_passing_fault_tried_again(self):
        self.add(40, 41)
        answers = [(429, {}, ("Retry-After", 2)), (429, {}), (500, {}), completion("a"), completion("a")]
        self.server.answer = lambda _: answers.pop(0)
        self.define(self.asker(max_concurrent_requests=1))
        self.assertIn("limits the rate of requests", self.run_job())
        self.assertEqual([row["out"] for row in self.lines()], ["a", "a"])
        self.assertGreaterEqual(self.requests[1]["time"] - self.requests[0]["time"], 2)

    def test_a_failed_request_fails_its_input_and_only_it_is_asked_again(self):
        self.add(40, 41, 42, 43)
        answers = {
            41: (401, {"error": {"message": f"Wrong key: {KEY}, that is sk-***{KEY[-4:]}. Get another."}}),
            42: completion("Half an ans", "length"),
            43: (307, {}, ("Location", f"http://{self.server.host}/elsewhere")),
        }
        self.server.answer = lambda each: answers.get(width_in(each) * (each["model"] == "late"), completion("fine"))
        self.define(self.asker(name="early"), self.asker(model_version="late", prompt="$steps.early.output"))
        said = self.run_job("--max-image-failure-rate", "1", status=3)
        refused, cut, moved = (failure["message"] for failure in self.lines("failures.jsonl"))
        self.assertRegex(refused, "401. Check the key. Wrong key: .* Get another.")
        self.assertIn("Raise 'max_tokens'", cut)
        self.assertIn("not followed", moved)
        self.assertNotIn(KEY[-4:], said + refused)
        self.assert_output_lacks(KEY)
        self.assertEqual(len(self.requests), 8)

        answers.clear()
        self.requests.clear()
        self.write("parameters.json", {"key": "sk-its-successor"})
        self.run_job()
        self.assertEqual((self.widths(), len(self.lines())), ([41, 42, 43], 4))
        self.assertEqual({request["key"] for request in self.requests}, {"Bearer sk-its-successor"})
        self.assertFalse((self.folder / "out/.framemill/answers").exists())

    def test_a_failed_frame_is_asked_about_again_and_no_other(self):
        shutil.copy(CONFORMANCE / "media/crossing.mkv", self.folder / "in")
        usual = self.server.answer
        self.server.answer = lambda each: (400, {"error": "Not now."}) if len(self.requests) == 2 else usual(each)
        self.define(self.asker(max_concurrent_requests=1))
        self.run_job("--max-video-fps", "3", status=3)
        before, [failure], refused = self.lines(), self.lines("failures.jsonl"), self.requests[1]
        self.requests.clear()
        os.utime(self.folder / "in/crossing.mkv", (1, 1))
        self.run_job("--max-video-fps", "3")
        self.assertEqual([request["messages"] for request in self.requests], [refused["messages"]])
        self.assertEqual([row for row in self.lines() if row["frame_number"] != failure["frame_number"]], before)
        self.assertEqual((len(self.lines()), self.lines("failures.jsonl")), (len(before) + 1, []))

    def test_openai_compatible_writes_a_failure_into_its_row(self):
        self.add(40, 41)
        self.server.answer = lambda each: (400, {"error": "No images."}) if width_in(each) == 40 else (200, "<html>")
        self.define(self.asker("openai_compatible@v1"), out="$steps.ask.*")
        self.assertIn("some rows have no answer", self.run_job())
        refused, garbled = (row["out"] for row in self.lines())
        self.assertEqual((refused["output"], garbled["output"]), ("", ""))
        self.assertIn("400. No images.", refused["error_status"])
        self.assertIn("no chat completion", garbled["error_status"])

    def check_that_the_job_stops_and_goes_on(self, kind, status, complaint):
        self.add(*range(40, 100))
        usual = self.server.answer
        self.server.answer = lambda _: (status, {"error": {"code": complaint, "message": complaint}})
        self.define(self.asker(kind))
        self.assertRegex(self.run_job("--max-image-failure-rate", "1", status=1), f"20 times in a row.*{complaint}")
        self.assertLess(len(self.requests), 30)
        self.server.answer = usual
        self.run_job()
        self.assertEqual([row["out"] for row in self.lines()], [str(width) for width in range(40, 100)])

    def test_an_empty_account_stops_the_job(self):
        self.check_that_the_job_stops_and_goes_on("open_ai@v4", 429, "insufficient_quota")

    def test_a_wrong_key_stops_the_job_whatever_the_status(self):
        self.check_that_the_job_stops_and_goes_on("google_gemini@v4", 400, "API key not valid")

    def test_a_wrong_key_leaves_no_empty_rows(self):
        self.check_that_the_job_stops_and_goes_on("openai_compatible@v1", 401, "Unknown key")

    def test_pictures_that_always_fail_never_hold_up_the_rest(self):
        usual = self.server.answer
        self.server.answer = lambda each: (403, {"error": "Flagged."}) if width_in(each) % 4 == 0 else usual(each)
        self.define(self.asker())
        self.add(*range(100, 200))
        self.run_job("--max-image-failure-rate", "1", status=3)
        self.add(*range(200, 240))
        self.run_job("--max-image-failure-rate", "1", status=3)
        self.assertEqual((len(self.lines()), len(self.lines("failures.jsonl"))), (105, 35))

    def test_no_answer_is_asked_for_twice_after_a_stop(self):
        self.add(40, 200)
        usual, release = self.server.answer, threading.Event()
        self.addCleanup(release.set)
        self.server.answer = lambda request: usual(request) if len(self.requests) != 4 or release.wait(120) else None
        self.define(SLICE, self.asker(image="$steps.slice.slices", max_concurrent_requests=1))
        command = [os.environ["FRAMEMILL"], "run", *self.job, "--allow-network", "--data-dir", "data"]
        for more in ([], ["--overwrite"]):  # which asks anew
            self.requests.clear()
            with subprocess.Popen([*command, *more], cwd=self.folder, stderr=subprocess.DEVNULL) as process:
                while len(self.requests) < 4 and process.poll() is None:
                    time.sleep(0.02)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(60), 4)
            self.assert_output_lacks(KEY)
        self.run_job()
        self.assertEqual([row["out"] for row in self.lines()], [["40"] * 5, ["40"]])
        self.run_job()
        self.assertEqual(len(self.requests), 6 + 1, "the slices, and the request that was broken off")


if __name__ == "__main__":
    unittest.main()

"""The model library. Downloads come from servers that the tests start on loopback, and exporters are stand-ins."""

import hashlib
import json
import os
import signal
import subprocess
import sys
import threading
import unittest
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from program import ROOT, ProgramTest

MODELS = ROOT / "tests/conformance/models"
TRIO = ROOT / "tests/conformance/media/trio.png"
DETECTOR = (MODELS / "shapes/1.onnx").read_bytes()
HALF = len(DETECTOR) // 2
# The same network without its exporter's word on what it does.
SILENT = DETECTOR.replace(b"\x04task", b"\x04tusk").replace(b"\x05names", b"\x05nimes")


def with_external_constant(location):
    """The detector with one more Constant node, whose value is in a file. A second graph merges with the first."""

    def field(number, content):
        return bytes([number << 3 | 2, len(content)]) + content

    is_one_float, is_external, is_tensor = b"\x08\x01\x10\x01", b"\x70\x01", b"\xa0\x01\x04"
    tensor = is_one_float + field(13, field(1, b"location") + field(2, location.encode())) + is_external
    value = field(1, b"value") + field(5, tensor) + is_tensor
    return DETECTOR + field(7, field(1, field(2, b"extra") + field(4, b"Constant") + field(5, value)))


class ModelsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.library = self.folder / "data/models"

    def set_environment(self, **variables):
        patcher = patch.dict(os.environ, variables)
        patcher.start()
        self.addCleanup(patcher.stop)

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def ids(self):
        return [model["id"] for model in self.ask("models", "list")]

    def refusal(self, *arguments, status=2):
        return self.framemill("models", *arguments, status=status).stderr

    def detect(self, model=None, status=0):
        options = ["--workflow-params", self.write("parameters.json", {"model_id": model})] if model else []
        job = ["--workflow", "detect", "--input", TRIO, "--output", "out", "--machine-type", "cpu", "--overwrite"]
        return self.framemill("run", *job, *options, status=status)

    def classes_found(self, model=None):
        self.detect(model)
        row = json.loads((self.folder / "out/results.jsonl").read_text())
        return sorted(found["class"] for found in row["predictions"]["predictions"])


class LibraryTest(ModelsTest):
    def test_an_added_model_serves_jobs_until_it_is_removed(self):
        source = self.put("runs/my shapes/weights/best.onnx", DETECTOR)
        model = self.ask("models", "add", source)
        source.unlink()
        facts = [model[key] for key in ("id", "task", "layout", "class_names", "runs_on_gpu", "source")]
        self.assertEqual(facts, ["my-shapes", "detect", "yolov8", ["red", "green", "blue"], True, str(source)])
        self.assertEqual(self.ask("models", "list"), [model])
        self.assertEqual(self.classes_found("my-shapes"), ["blue", "green", "red"])

        self.assertIn("Did you mean 'my-shapes'?", self.refusal("remove", "my-shape"))
        self.framemill("models", "remove", "my-shapes")
        self.assertEqual(self.ids(), [])
        self.assertIn("--model my-shapes=FILE.onnx", self.detect("my-shapes", status=2).stderr)

    def test_only_what_is_open_is_asked(self):
        silent = self.put("silent.onnx", SILENT)
        [question] = self.ask("models", "inspect", silent, status=2)["questions"]
        self.assertEqual((question["key"], question["required"]), ("layout", True))
        self.assertIn("--set layout=yolov8|", self.refusal("add", silent))
        self.assertEqual(self.ids(), [])

        model = self.ask("models", "add", silent, "--set", "layout=yolov8")
        self.assertEqual(([each["key"] for each in model["questions"]], model["class_count"]), (["class_names"], 3))
        self.assertIn("does not name its classes", self.detect("silent").stderr)
        names = self.put("names.txt", "\ufeff빨강\r\ngreen, dark\r\n\r\nblue".encode())
        model = self.ask("models", "add", model["file"], "--replace", "--class-names", names)
        self.assertEqual((model["questions"], model["source"]), ([], str(silent)))
        self.assertEqual(self.classes_found("silent"), ["blue", "green, dark", "빨강"])

    def test_a_model_of_the_library_keeps_its_id_when_its_settings_change(self):
        model = self.ask("models", "add", MODELS / "shapes/1.onnx", "--id", "site/3")
        for path, mode in ((model["file"], "stretch"), (self.library / "site/3", "center-crop")):
            self.framemill("models", "add", path, "--replace", "--set", "resize_mode=" + mode)
            listed = [(each["id"], each["resize_mode"]) for each in self.ask("models", "list")]
            self.assertEqual(listed, [("site/3", mode)])

    def test_external_weights_come_along_and_stay_in_the_models_folder(self):
        self.put("a/b/w.bin", bytes(4))
        model = self.ask("models", "add", self.put("a/b/near.onnx", with_external_constant("w.bin")))
        self.assertEqual((model["problem"], (self.library / "near/w.bin").read_bytes()), (None, bytes(4)))
        roundabout = self.put("a/b/far.onnx", with_external_constant("../../a/b/w.bin"))
        self.assertIn("by way of another folder", self.refusal("add", roundabout))
        self.assertEqual(list(self.library.glob("**/w.bin")), [self.library / "near/w.bin"])

    def test_a_roboflow_package_keeps_its_preprocessing(self):
        self.put("package/weights.onnx", DETECTOR)
        self.put("package/class_names.txt", b"first\nsecond\nthird\n")
        for order, found in (("rgb", ["first"]), ("bgr", ["third"])):
            network = {"color_mode": order, "resize_mode": "stretch", "scaling_factor": 255}
            self.write("package/inference_config.json", {"network_input": network})
            self.framemill("models", "add", "package", "--id", "site/3", "--replace")
            self.framemill("models", "add", MODELS / "shapes/1.onnx", "--id", "bare", "--replace")
            self.assertEqual(self.class_of_the_red_shape("site/3"), found)

    def zipped(self, members):
        path = self.folder / "site 3.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members:
                archive.writestr(name, content)
        return path

    def test_a_zipped_package_is_found_at_any_depth(self):
        network = {"color_mode": "bgr", "resize_mode": "stretch", "scaling_factor": 255}
        files = {
            "weights.onnx": DETECTOR,
            "class_names.txt": "first\nsecond\nthird\n",
            "inference_config.json": json.dumps({"network_input": network}),
        }
        self.framemill("models", "add", MODELS / "shapes/1.onnx", "--id", "bare")
        for folder in ("", "./", "현장/3/", "from\\windows\\"):
            members = [(folder + name, content) for name, content in files.items()]
            archive = self.zipped([("empty/", ""), *members, ("__MACOSX/._weights.onnx", "attributes")])
            model = self.ask("models", "add", archive, "--replace")
            self.assertEqual((model["id"], model["source"], model["resize_mode"]), ("site-3", str(archive), "stretch"))
        self.assertEqual(self.class_of_the_red_shape("site-3"), ["third"])
        self.assertIn("--set layout=", self.refusal("add", self.zipped([("runs/best.onnx", SILENT)]), "--id", "a"))
        self.assertIn("unpacks it", self.refusal("inspect", archive))
        self.assertEqual(list(self.library.glob(".work/**/*.onnx")), [])

    def test_a_set_of_networks_is_one_model(self):
        manifest = json.dumps({"networks": {"encoder": "a.onnx", "decoder": "onnx/b.onnx"}})
        members = [("pair/framemill-model.json", manifest), ("pair/a.onnx", DETECTOR), ("pair/onnx/b.onnx", DETECTOR)]
        model = self.ask("models", "add", self.zipped(members), "--id", "pair")
        self.assertEqual((model["networks"], model["runs_on_gpu"]), (["decoder", "encoder"], True))
        self.assertEqual(self.ids(), ["pair"])
        self.assertIn("decoder, encoder", self.framemill("models", "inspect", "pair").stdout)
        self.assertIn("takes no settings", self.refusal("inspect", "pair", "--set", "layout=yolox"))
        self.assertIn("set of networks", self.refusal("check", "pair", TRIO))
        self.assertIn("not a detector", self.detect("pair", status=2).stderr)

    def test_an_archive_cannot_write_outside_its_folder_or_without_end(self):
        link = zipfile.ZipInfo("out")
        link.external_attr = 0o120777 << 16
        for members, message in [
            ([("../../../../escaped", "x")], "outside its folder"),
            ([("..\\..\\..\\..\\escaped", "x")], "outside its folder"),
            ([(str(self.folder / "escaped"), "x")], "outside its folder"),
            ([(link, str(self.folder)), ("out/escaped", "x")], "holds the link 'out'"),
            ([("a", "x"), ("a/b/c", "x")], "two members"),
            ([("a/" * 40 + "b", "x")], "nested too deeply"),
            ([(f"{number}/", "") for number in range(2000)], "more than 2000 members"),
            ([(name, bytes(33 << 20)) for name in "ab"], "more than 64 MiB"),
            ([("other.onnx", DETECTOR)], "several models: best, other"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.refusal("add", self.zipped([("best.onnx", DETECTOR), *members])))
        self.assertIn("the checkpoint weights.pt", self.refusal("add", self.zipped([("weights.pt", "x")])))
        whole = self.zipped([("best.onnx", DETECTOR)]).read_bytes()
        wrong_checksum = whole.replace(whole[14:18], b"\0\0\0\0")
        for content in (whole[:-40], wrong_checksum, b"<html>"):
            self.assertIn("cannot be read as a ZIP archive", self.refusal("add", self.put("bad.zip", content)))
        self.assertEqual((self.ids(), list(self.folder.glob("**/escaped"))), ([], []))
        self.assertFalse((self.library / ".work/unpacking").exists())

    def class_of_the_red_shape(self, model):
        def detections(name):
            self.detect(name)
            return json.loads((self.folder / "out/results.jsonl").read_text())["predictions"]["predictions"]

        [red] = [found for found in detections("bare") if found["class"] == "red"]
        return [found["class"] for found in detections(model) if abs(found["x"] - red["x"]) < red["width"] / 4]

    def test_a_refused_addition_changes_nothing(self):
        good = MODELS / "shapes/1.onnx"
        self.framemill("models", "add", good, "--id", "coco/3")
        before = self.ask("models", "list")
        for arguments, message in [
            ([good, "--id", "coco/3"], "--replace"),
            ([good, "--id", "yolov8n-640"], "another name"),
            ([good, "--id", "coco", "--replace"], "cannot hold both"),
            ([good, "--id", "coco/3/1"], "cannot hold both"),
            ([good, "--id", "../outside"], "cannot be a model's id"),
            ([good, "--id", "library.json"], "cannot be a model's id"),
            ([good, "--id", "coco/onnx"], "cannot be a model's id"),
            ([good, "--class-names", self.put("headed.txt", b"name\na\nb\nc")], "has 3 classes, but the list"),
            ([good, "--set", "class_names=a,b"], "the list of names has 2"),
            (
                [good, "--class-names", self.put("data.yaml", b"train: x\nnc: 3\nnames: [a, b")],
                "cannot be read as YAML",
            ),
            ([good, "--id", "coco/3", "--replace", "--set", "resize_mod=stretch"], "Did you mean"),
            ([self.put("cut.onnx", DETECTOR[:HALF]), "--id", "coco/3", "--replace"], "cut short"),
            ([self.folder], "holds no weights.onnx"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.refusal("add", *arguments))
        self.assertIn("has no model", self.refusal("remove", ".."))
        self.assertEqual(self.ask("models", "list"), before)

    def test_a_library_of_format_1_opens_and_a_later_one_is_left_alone(self):
        self.write("data/models/library.json", {"format": 1})
        self.put("data/models/site/3/model.onnx", SILENT)
        self.write("data/models/site/3/model.json", {"layout": "yolov8", "class_names": ["a", "b", "c"]})
        self.write("data/models/site/3/origin.json", {"source": "https://example.org/3", "licence": "MIT"})
        self.put("data/models/dropped-in.onnx", DETECTOR)
        self.put("data/models/damaged.onnx", b"<html>")
        damaged, dropped, ours = self.ask("models", "list")
        self.assertIn("not an ONNX model", damaged["problem"])
        self.assertEqual((dropped["id"], dropped["problem"]), ("dropped-in", None))
        self.assertEqual((ours["id"], ours["licence"], ours["class_names"]), ("site/3", "MIT", ["a", "b", "c"]))
        self.framemill("models", "remove", "damaged")

        self.write("data/models/library.json", {"format": 2})
        self.assertIn("later release", self.refusal("remove", "site/3"))
        self.assertEqual(
            sorted(path.name for path in self.library.glob("**/*.onnx")), ["dropped-in.onnx", "model.onnx"]
        )

    def test_the_catalogue_has_every_templates_model(self):
        offered = {model["id"]: model for model in self.ask("models", "list", "--catalogue")}
        # MegaDetector is published as a checkpoint, without a SHA-256.
        job = ["--workflow", "camera-trap", "--input", TRIO, "--output", "traps"]
        self.assertIn("models add md_v5a", self.framemill("run", *job, status=2).stderr)
        for name in {template["name"] for template in self.ask("workflows", "templates")} - {"camera-trap"}:
            for use in self.ask("workflows", "validate", name)["models"]:
                self.assertRegex(offered[use["model_id"]]["sha256"], "^[0-9a-f]{64}$")
        self.assertTrue(offered["yolox-s"]["fetched_on_first_use"])
        self.assertIn("`framemill models get yolo26n-640`", self.detect("yolo26n-640", status=2).stderr)
        self.assertIn("HF_HUB_OFFLINE", self.detect(status=2).stderr)

    def test_a_check_compares_every_layer(self):
        check = self.ask("models", "check", MODELS / "shapes/1.onnx", TRIO, "--save-tensors", "tensors")
        self.assertEqual((check["passes"], check["first_fault"]), (True, None))
        self.assertTrue(0 < check["outputs"][0]["difference"] < 0.01, check["outputs"])
        self.assertTrue((self.folder / "tensors/output0.npy").read_bytes().startswith(b"\x93NUMPY"))

        too_bright = ["--set", "normalization=[[-1000, 0, 0], [0.001, 1, 1]]"]
        result = self.framemill("models", "check", MODELS / "shapes/1.onnx", TRIO, *too_bright, status=1)
        self.assertIn("The first overflow is at", result.stdout)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        content = self.server.files.get(self.path, 404)
        if isinstance(content, list):
            content = content.pop(0)
        if isinstance(content, bytes):
            return self.send_file(content)
        self.send_response(content if isinstance(content, int) else 302)
        self.send_header("Location", content)
        self.send_header("Content-Length", 0)
        self.end_headers()

    def send_file(self, content):
        start = int(self.headers.get("Range", "bytes=0-")[len("bytes=") : -1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.send_header("Content-Length", len(content) - start)
        self.send_header("ETag", '"v1"')
        if self.path in self.server.links:
            self.send_header("Link", self.server.links[self.path])
        self.end_headers()
        self.wfile.write(content[start : self.server.stalls_at])
        if self.server.stalls_at:
            self.rfile.read(1)  # until the client hangs up

    def log_message(self, *arguments):
        pass


class DownloadTest(ModelsTest):
    def setUp(self):
        super().setUp()
        self.hub, self.storage = self.serve(), self.serve()
        self.hub.files["/maker/shapes/resolve/main/s.onnx"] = self.storage.url + "/blob"
        self.storage.files["/blob"] = SILENT
        entry = {
            "id": "yolox-s",
            "task": "detect",
            "description": "Shapes.",
            "licence": "MIT",
            "fetched_on_first_use": True,
            "source": "https://example.org/shapes",
            "urls": ["https://huggingface.co/maker/shapes/resolve/main/s.onnx", self.storage.url + "/mirror"],
            "bytes": len(SILENT),
            "sha256": hashlib.sha256(SILENT).hexdigest(),
            "settings": {"layout": "yolov8", "class_names": ["r", "g", "b"]},
        }
        catalogue = str(self.write("catalogue.json", {"models": [entry]}))
        hub = {"HF_ENDPOINT": self.hub.url + "/", "HF_TOKEN": "secret", "HF_HUB_OFFLINE": ""}
        self.set_environment(FRAMEMILL_CATALOGUE=catalogue, no_proxy="*", **hub)

    def serve(self):
        """Each path gives its bytes, redirects to its address, or fails with its status. A list does so in turn."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.files, server.links, server.requests, server.stalls_at = {}, {}, [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def publish(self, files, revision="main"):
        info = {"sha": "c0ffee", "cardData": {"license": "apache-2.0"}}
        tree = [{"type": "directory", "path": "onnx"}]
        for path, content in files.items():
            large = {"lfs": {"oid": hashlib.sha256(content).hexdigest()}} if path.endswith(".onnx") else {}
            tree.append({"type": "file", "path": path, "size": len(content), **large})
            self.hub.files["/owner/name/resolve/c0ffee/" + path.replace(" ", "%20")] = content
        self.hub.files[f"/api/models/owner/name/revision/{revision}"] = json.dumps(info).encode()
        self.hub.files["/api/models/owner/name/tree/c0ffee?recursive=true"] = json.dumps(tree).encode()

    def test_a_templates_model_is_fetched_once_and_the_token_stays_with_the_hub(self):
        plan = self.framemill("plan", "--workflow", "detect", "--input", TRIO, "--json")
        self.assertIn("Licence: MIT", plan.stderr)
        self.assertIn("100%", plan.stderr)
        self.assertTrue(json.loads(plan.stdout))
        self.framemill("models", "remove", "yolox-s")
        self.assertEqual(self.classes_found(), ["b", "g", "r"])
        self.detect()
        self.framemill("models", "get", "maker/shapes")
        self.assertEqual([headers["Authorization"] for _, headers in self.hub.requests], ["Bearer secret"] * 2)
        self.assertEqual([headers["Authorization"] for _, headers in self.storage.requests], [None] * 2)

    def test_the_token_of_a_login_goes_to_the_hub_alone(self):
        def tokens(**variables):
            self.set_environment(**variables)
            self.framemill("models", "get", "yolox-s")
            self.framemill("models", "remove", "yolox-s")
            return self.hub.requests[-1][1]["Authorization"], self.storage.requests[-1][1]["Authorization"]

        for folder in ("cache/huggingface", "home"):
            (self.folder / folder).mkdir(parents=True)
            (self.folder / folder / "token").write_text(folder + "\n")
        self.set_environment(HF_HOME="", HF_TOKEN_PATH="", HF_HUB_DISABLE_IMPLICIT_TOKEN="")
        self.assertEqual(tokens(XDG_CACHE_HOME=str(self.folder / "cache")), ("Bearer secret", None))
        self.assertEqual(tokens(HF_TOKEN=""), ("Bearer cache/huggingface", None))
        self.assertEqual(tokens(HF_HOME=str(self.folder / "home")), ("Bearer home", None))
        self.assertEqual(tokens(HF_TOKEN_PATH=str(self.folder / "none")), (None, None))
        self.assertEqual(tokens(HF_TOKEN_PATH="", HF_HUB_DISABLE_IMPLICIT_TOKEN="1"), (None, None))

    def test_a_busy_hub_and_an_expired_token_do_not_stop_a_public_download(self):
        self.publish({"model.onnx": DETECTOR})
        lookup, file = "/api/models/owner/name/revision/main", "/owner/name/resolve/c0ffee/model.onnx"
        self.hub.files[lookup] = [429, self.hub.files[lookup]]
        self.hub.files[file] = [401, DETECTOR]
        self.framemill("models", "get", "owner/name", "--id", "mine")
        self.assertEqual(self.ids(), ["mine"])
        sent = [headers["Authorization"] for path, headers in self.hub.requests if path == file]
        self.assertEqual(sent, ["Bearer secret", None])

    def test_wrong_bytes_are_discarded_and_the_mirror_is_tried(self):
        self.storage.files["/blob"] = DETECTOR
        message = self.detect(status=2).stderr
        for part in ("Its SHA-256 is", "status 404", "framemill models add FILE --id yolox-s"):
            self.assertIn(part, message)
        self.assertEqual(list(self.library.glob("**/*.onnx")), [])

        self.storage.files["/mirror"] = SILENT
        self.assertEqual(self.ask("models", "get", "yolox-s")["licence"], "MIT")
        self.assertEqual({headers["Authorization"] for _, headers in self.storage.requests}, {None})

    def test_a_catalogued_file_that_came_by_hand_gets_its_settings(self):
        model = self.ask("models", "add", self.put("s.onnx", SILENT))
        self.assertEqual((model["id"], model["class_names"], model["licence"]), ("yolox-s", ["r", "g", "b"], "MIT"))

    def test_an_interrupted_download_goes_on(self):
        self.storage.stalls_at = HALF
        command = [os.environ["FRAMEMILL"], "models", "get", "yolox-s", "--data-dir", self.folder / "data"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and HALF not in (
                each.stat().st_size for each in self.library.glob(".work/*/.*")
            ):
                threading.Event().wait(0.02)
            process.send_signal(signal.SIGINT)
        self.assertEqual((process.returncode, self.ids()), (4, []))

        self.storage.stalls_at = None
        self.framemill("models", "get", "yolox-s")
        self.assertEqual(self.storage.requests[-1][1]["Range"], f"bytes={HALF}-")
        self.assertEqual(self.ids(), ["yolox-s"])

    def test_a_repository_brings_its_settings(self):
        config = json.dumps({"id2label": {"0": "x", "1": "y", "2": "z"}}).encode()
        files = {"onnx/model.onnx": DETECTOR, "onnx/model_q4.onnx": SILENT, "config.json": config, "model.bin": b"big"}
        self.publish(files)
        model = self.ask("models", "get", "https://huggingface.co/owner/name")
        facts = model["id"], model["licence"], model["class_names"]
        self.assertEqual(facts, ("owner/name", "apache-2.0", ["x", "y", "z"]))
        fetched = [path.split("c0ffee/")[1] for path, _ in self.hub.requests if "/resolve/" in path]
        self.assertEqual(fetched, ["onnx/model.onnx", "config.json"])

    def test_a_repository_brings_the_weights_that_its_network_names(self):
        files = {"a/net.onnx": with_external_constant("./w/0.bin"), "a/w/0.bin": bytes(4), "a/w/1.bin": b"unused"}
        self.publish(files)
        self.assertIsNone(self.ask("models", "get", "owner/name")["problem"])
        fetched = [path.split("c0ffee/")[1] for path, _ in self.hub.requests if "/resolve/" in path]
        self.assertEqual(fetched, ["a/net.onnx", "a/w/0.bin"])

    def test_a_long_listing_is_read_to_its_end_from_the_hub_alone(self):
        self.publish({"model.onnx": DETECTOR})
        first = "/api/models/owner/name/tree/c0ffee?recursive=true"
        self.hub.files[first + "&cursor=Yg%3D%3D"], self.hub.files[first] = self.hub.files[first], b"[]"
        self.hub.links[first] = f'<{self.storage.url}/tree?cursor=Yg%3D%3D&limit=1000>; rel="next"'
        self.framemill("models", "get", "owner/name")
        self.assertEqual((self.ids(), self.storage.requests), (["owner/name"], []))

    def test_an_unreachable_default_names_each_way_out(self):
        self.storage.files["/blob"] = self.storage.files["/mirror"] = 403
        message = self.detect(status=2).stderr
        for part in ("status 403", "any proxy", "maker/shapes/resolve/main/s.onnx", "--model yolox-s=FILE.onnx"):
            self.assertIn(part, message)
        self.assertNotIn("Check the name", message)

    def test_a_missing_setting_costs_no_second_download(self):
        self.publish({"a b.onnx": SILENT, "c.onnx": DETECTOR, "../d.onnx": DETECTOR}, revision="refs%2Fpr%2F1")
        get = ["get", "owner/name", "--revision", "refs/pr/1"]
        self.assertIn("--file: a b.onnx, c.onnx.", self.refusal(*get))
        self.assertIn("--set layout=", self.refusal(*get, "--file", "a b.onnx"))
        self.framemill("models", *get, "--file", "a b.onnx", "--set", "layout=yolov8", "--id", "mine")
        self.assertEqual((self.ids(), sum("/resolve/" in path for path, _ in self.hub.requests)), (["mine"], 1))

    def test_what_cannot_be_had_says_why(self):
        self.assertIn("Did you mean 'yolox-s'?", self.refusal("get", "yolox_s"))
        self.hub.files["/api/models/owner/gated/revision/main"] = 401
        self.assertIn("HF_TOKEN", self.refusal("get", "owner/gated"))
        self.hub.files["/api/models/owner/portal/revision/main"] = b"<html>"
        self.assertIn("not that of a Hugging Face hub", self.refusal("get", "owner/portal", status=1))
        self.publish({"model.safetensors": b"weights"})
        self.assertIn("optimum-cli", self.refusal("get", "owner/name"))
        self.publish({"model.onnx": DETECTOR})
        self.hub.files["/owner/name/resolve/c0ffee/model.onnx"] = SILENT
        self.assertIn("SHA-256", self.refusal("get", "owner/name", status=1))
        self.publish({"model.onnx": b"something else"})
        self.assertIn("not an ONNX model", self.refusal("get", "owner/name"))
        self.assertEqual(list(self.library.glob("**/*.onnx")), [])


STAND_IN = """
import shutil
class YOLO:
    def __init__(self, checkpoint):
        self.checkpoint = checkpoint
        open({trace!r}, "w").close()
    def export(self, **options):
        open({trace!r}, "w").write(str(options.get("imgsz")))
        if b"damaged" in self.checkpoint.read_bytes():
            raise ValueError("a layer is missing")
        return shutil.copy({network!r}, self.checkpoint.with_suffix(".onnx"))
"""


class ConversionTest(ModelsTest):
    def setUp(self):
        super().setUp()
        self.trace = self.folder / "was-loaded"
        module = STAND_IN.format(trace=str(self.trace), network=str(MODELS / "shapes/1.onnx"))
        self.set_environment(PYTHONPATH=str(self.put("site/ultralytics.py", module.encode()).parent))
        self.add = ["add", "--python", sys.executable]

    def test_a_checkpoint_is_loaded_only_with_consent(self):
        checkpoint = self.put("trained/birds.pt", b"ultralytics.nn.tasks")
        command = [os.environ["FRAMEMILL"], "models", *self.add, checkpoint, "--data-dir", self.folder / "data"]
        keyboard, terminal = os.openpty()
        for descriptor in (keyboard, terminal):
            self.addCleanup(os.close, descriptor)
        os.write(keyboard, b"\n")
        for source, message in ((subprocess.DEVNULL, "--trust"), (terminal, "Nothing was converted")):
            self.assertIn(
                message, subprocess.run(command, stdin=source, capture_output=True, text=True, check=False).stderr
            )
        self.assertFalse(self.trace.exists())

        self.assertIn("--set resize_mode=stretch|letterbox", self.refusal(*self.add, checkpoint, "--trust"))
        os.write(keyboard, b"y\nstretch\n")
        subprocess.run(command, stdin=terminal, capture_output=True, check=True)
        self.assertEqual((self.ids(), self.trace.exists()), (["birds"], True))
        self.assertEqual(self.ask("models", "inspect", "birds")["resize_mode"], "stretch")
        self.assertEqual(list(checkpoint.parent.iterdir()), [checkpoint])

    def test_the_exporter_is_installed_once(self):
        stand_in = (self.folder / "site/ultralytics.py").read_text()
        self.put_wheel("ultralytics", "ultralytics.py", "from cv2 import headless\n" + stand_in, needs="opencv-python")
        self.put_wheel("opencv_python", "cv2.py", "")
        self.put_wheel("opencv_python_headless", "cv2.py", "headless = True")
        for name in ("onnx", "onnxslim", "onnxruntime"):
            self.put_wheel(name, name + ".py", "")
        # The user's own copy on PYTHONPATH is not the environment's.
        self.put("site/ultralytics-8.9.dist-info/METADATA", b"Metadata-Version: 2.1\nName: ultralytics\nVersion: 8.9\n")
        self.set_environment(
            PATH=os.path.dirname(sys.executable),
            PIP_CONFIG_FILE=os.devnull,
            PIP_NO_INDEX="1",
            PIP_FIND_LINKS=str(self.folder),
        )
        add = ["models", "add", self.put("birds.pt", b"ultralytics.nn.tasks"), "--trust", "--replace"]
        add += ["--set", "resize_mode=stretch"]
        self.assertIn("Installing ultralytics", self.framemill(*add).stderr)
        self.assertNotIn("Installing", self.framemill(*add).stderr)
        # As after an upgrade to another version of Python, which looks for its packages elsewhere.
        (packages,) = self.folder.glob("data/exporters/ultralytics/lib/python*")
        packages.rename(packages.with_name("python3.1"))
        self.assertIn("Installing ultralytics", self.framemill(*add).stderr)
        self.assertEqual(self.ids(), ["birds"])

    def put_wheel(self, name, module, code, needs=None):
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 8.9\n" + (
            f"Requires-Dist: {needs}\n" if needs else ""
        )
        with zipfile.ZipFile(self.folder / f"{name}-8.9-py3-none-any.whl", "w") as wheel:
            wheel.writestr(module, code)
            wheel.writestr(f"{name}-8.9.dist-info/METADATA", metadata)
            wheel.writestr(f"{name}-8.9.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{name}-8.9.dist-info/RECORD", "")

    def test_megadetector_is_exported_at_its_published_size_for_its_template(self):
        checkpoint = self.folder / "md_v1000.0.0-sorrel.pt"
        with zipfile.ZipFile(checkpoint, "w") as archive:
            archive.writestr("best/data.pkl", "ultralytics.nn.tasks")
            archive.writestr("best/megadetector_info.json", '{"image_size": 960}', zipfile.ZIP_DEFLATED)
        self.framemill("models", *self.add, checkpoint, "--trust")
        self.assertEqual(self.trace.read_text(), "960")
        done = self.framemill("run", "--workflow", "camera-trap", "--input", TRIO, "--output", "traps")
        for name in ("animal", "person", "vehicle"):
            self.assertIn("1 " + name, done.stdout + done.stderr)

    def test_a_failure_shows_the_exporters_reason(self):
        damaged = self.put("md_v1000.pt", b"ultralytics.nn.tasks damaged")
        self.assertIn("ValueError: a layer is missing", self.refusal(*self.add, damaged, "--trust", status=1))
        self.assertIn(
            "its repository's `export.py", self.refusal(*self.add, self.put("b.pt", b"models.yolo"), "--trust")
        )
        self.assertIn("Cannot read", self.refusal(*self.add, "gone.pt", "--trust"))
        self.assertIn("Install Python 3", self.refusal("add", damaged, "--trust", "--python", self.folder / "none"))


if __name__ == "__main__":
    unittest.main()

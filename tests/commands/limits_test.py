"""Files past the stated limits, under a cap on memory and processor time, and names that stay data."""

import json
import os
import resource
import shutil
import struct
import tarfile
import unittest

from pictures import LONG, grey_tiff, png
from program import ROOT, ProgramTest

MIB, GIB = 1 << 20, 1 << 30
FIXTURES = ROOT / "tests" / "conformance"
DETECTOR = (FIXTURES / "models/shapes/1.onnx").read_bytes()
IMAGE = {"type": "WorkflowImage", "name": "image"}


def step(block, name, **fields):
    return {"type": "roboflow_core/" + block, "name": name, **fields}


def workflow(steps=(), inputs=(), **outputs):
    fields = [{"type": "JsonField", "name": name, "selector": selector} for name, selector in outputs.items()]
    return {"version": "1.0", "inputs": [IMAGE, *inputs], "steps": list(steps), "outputs": fields}


def field(number, content):
    """Of Protocol Buffers. Appended to a model, a second graph (7) merges with the first."""

    def varint(value):
        return bytes([value & 127 | 128]) + varint(value >> 7) if value > 127 else bytes([value])

    if isinstance(content, int):
        return varint(number << 3) + varint(content)
    return varint(number << 3 | 2) + varint(len(content)) + content


def external_tensor(*locations, floats=1):
    entries = b"".join(field(13, field(1, b"location") + field(2, location)) for location in locations)
    return field(1, floats) + field(2, 1) + entries + field(14, 1)


def port(*extents):
    shape = b"".join(field(1, field(1, extent)) for extent in extents)
    return field(1, b"images") + field(2, field(1, field(1, 1) + field(2, shape)))


def metadata(key, value):
    return field(14, field(1, key) + field(2, value))


class LimitsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cap(resource.RLIMIT_DATA, 2 * GIB)
        self.cap(resource.RLIMIT_CPU, 120)
        self.put("in/a.png", png(16, 16))

    def cap(self, kind, amount):
        limits = resource.getrlimit(kind)
        self.addCleanup(resource.setrlimit, kind, limits)
        resource.setrlimit(kind, (amount, limits[1]))

    def put(self, name, content, size=None):
        """Zeros, which take no room on the disk, fill it up to `size`."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.truncate(path, size or len(content))
        return path

    def validate(self, definition, status=2):
        result = self.framemill("workflows", "validate", self.write("w.json", definition), status=status)
        return result.stdout + result.stderr

    def run_job(self, definition, *options, status=0):
        places = ["--input", "in", "--output", "out", "--overwrite", "--models-dir", FIXTURES / "models"]
        file = definition if isinstance(definition, str) else self.write("w.json", definition)
        return self.framemill(
            "run", "--workflow", file, *places, "--machine-type", "cpu", *options, status=status
        ).stderr

    def failures(self):
        lines = map(json.loads, (self.folder / "out/failures.jsonl").read_text().splitlines())
        return {line["image"]: line["message"] for line in lines}

    def inspect(self, model, status=2):
        return self.framemill("models", "inspect", self.put("m/m.onnx", model), status=status).stderr

    def test_text_files(self):
        full = json.dumps(workflow(image="$inputs.image")).encode().ljust(16 * MIB)
        self.framemill("workflows", "validate", self.put("full.json", full))
        self.put("over.json", full + b" ")
        self.put("in/a.png.json", b"{", size=100 * GIB)
        for file in ("over.json", "in/a.png.json", "/dev/zero"):
            self.assertIn("over the limit of 16 MiB", self.run_job(file, status=2))
            self.assertIn("over the limit of 16 MiB", self.run_job("detect", "--workflow-params", file, status=2))
        with_site = workflow(inputs=[{"type": "WorkflowParameter", "name": "site"}], site="$inputs.site")
        self.put("in/b.png", png(16, 16))
        self.put("in/b.png.json", b'{"site": 1}')
        self.run_job(with_site, "--metadata-mapping", "site=site", status=3)
        self.assertIn("over the limit of 16 MiB", self.failures()["a.png"])

    def test_json(self):
        for text, refusal in ((b"[" * 16 * MIB, "128 levels"), (b"[" + b"0," * 8_000_000 + b"0]", "8 million values")):
            self.put("w.json", text)
            self.assertIn(refusal, self.run_job("w.json", status=2))

    def test_definitions(self):
        def chain(count):
            names = [f"s{number}" for number in range(count)]
            sources = ["$inputs.image", *(f"$steps.{name}.output" for name in names)]
            steps = [
                step("property_definition@v1", name, data=data, operations=[])
                for name, data in zip(names, sources, strict=False)
            ]
            return workflow(reversed(steps), last=sources[-1])

        def choice(selectors, name="a"):
            return workflow([step("first_non_empty_or_default@v1", name, data=selectors)])

        self.run_job(chain(2000))
        self.assertIn("up to 2000 entries", self.validate(chain(2001)))
        self.validate(choice(["$inputs.image"] * 20_000, "n" * 1000), status=0)
        self.assertIn("more than 20000 selectors", self.validate(choice(["$inputs.image"] * 20_001)))
        self.assertIn("up to 1000 bytes", self.validate(choice([], "n" * 1001)))
        self.assertEqual(self.validate(choice(["$steps.b.output"] * 20_000)).count("names no step"), 200)

    def test_inner_workflows(self):
        inner = {"workflow_definition": workflow(), "parameter_bindings": {"image": "$inputs.image"}}
        steps = [step("inner_workflow@v1", f"s{number}", **inner) for number in range(33)]
        self.validate(workflow(steps[1:]), status=0)
        self.assertIn("more than 32 inner Workflows", self.validate(workflow(steps)))

    def test_a_row_that_repeats_a_large_value(self):
        self.cap(resource.RLIMIT_DATA, 5 * GIB)
        large = {"type": "WorkflowParameter", "name": "large", "default_value": "x" * 8 * MIB}
        self.run_job(workflow(inputs=[large], **{f"o{number}": "$inputs.large" for number in range(2000)}), status=3)
        self.assertIn("more than 1 GiB", self.failures()["a.png"])

    def test_models(self):
        node = field(1, field(4, b"Relu"))
        self.inspect(DETECTOR + field(7, node * 99_000), status=0)
        self.put("m/weights", b"", size=GIB)
        head = field(8, field(2, 17))
        for model, refusal in (
            (DETECTOR + field(7, node * 100_001), "more than 100,000 nodes"),
            (DETECTOR + field(7, field(1, b"") * 50_000_000), "millions of parts"),
            (DETECTOR + field(7, field(12, b"") * 20_000), "more than 10,000 inputs and outputs"),
            (DETECTOR + field(7, field(12, port(*[1] * 17))), "more than 16 axes"),
            (DETECTOR + field(7, field(12, port(1 << 40, 1 << 40))), "2 billion values"),
            (DETECTOR + field(7, field(5, external_tensor(b"weights", floats=GIB // 4)) * 17), "more than 16 GiB"),
            (DETECTOR + metadata(b"names", b" " * (16 * MIB + 1)), "more than 16 MiB in its metadata"),
            (DETECTOR + metadata(b"names", b"{1000001: 'a'}"), "up to a million"),
            (head + field(7, field(11, port(1, 3, 8193, 8)) + field(12, port(1, 2))), "8192 pixels a side"),
            (head + field(7, field(11, port(1025, 3, 8, 8)) + field(12, port(1, 2))), "a batch of 1024"),
        ):
            self.assertIn(refusal, self.inspect(model))
        huge = self.put("huge.onnx", DETECTOR, size=2 * GIB)
        self.assertIn("2 GiB or more", self.framemill("models", "inspect", huge, status=2).stderr)

    def test_a_small_model_that_computes_a_huge_constant(self):
        shape = field(1, 1) + field(2, 7) + field(8, b"shape") + field(9, struct.pack("<q", 1 << 40))
        node = field(1, b"shape") + field(2, b"zeros") + field(4, b"ConstantOfShape")
        output = field(1, b"zeros") + field(2, field(1, field(1, 1)))
        model = self.put("m.onnx", DETECTOR + field(7, field(5, shape) + field(1, node) + field(12, output)))
        options = ["--workflow-params", self.write("p.json", {"model_id": "m"}), "--model", f"m={model}"]
        self.assertIn("Memory ran out in model 'm'", self.run_job("detect", *options, status=1))

    def test_model_settings(self):
        deep = b"[" * MIB + b"]" * MIB
        self.inspect(DETECTOR + metadata(b"names", deep), status=0)  # Metadata that make no sense are left out.
        sparse_names = {"keypoint_names": {number: {999_999: "a"} for number in range(1000)}}
        for text, refusal in (
            (b'{"class_names": ' + deep + b"}", "128 levels"),
            (b"{}".ljust(16 * MIB + 1), "over the limit of 16 MiB"),
            (json.dumps(sparse_names).encode(), "a million names in all"),
        ):
            self.put("m/m.json", text)
            self.assertIn(refusal, self.inspect(DETECTOR))

    def test_no_part_of_a_model_reaches_outside_its_folder(self):
        self.put("outside", b"1234")
        self.put("m/inside", b"1234")
        far = external_tensor(b"../outside")

        def node(attribute):
            return field(4, b"If") + field(5, field(1, b"a") + attribute)

        for part in (
            field(7, field(1, node(field(6, field(5, far))))),  # a subgraph's weights
            field(7, field(1, node(field(11, field(1, node(field(10, far))))))),  # a list of tensors in one
            field(7, field(15, field(2, far))),  # sparse weights
            field(25, field(7, node(field(5, far)))),  # a function's constant
        ):
            self.assertIn("outside the model's folder", self.inspect(DETECTOR + part))
        twice = external_tensor(b"inside", b"../outside")
        self.assertIn("location twice", self.inspect(DETECTOR + field(7, field(5, twice))))

    def test_images(self):
        wide = bytearray(png(16, 16))
        struct.pack_into(">II", wide, 16, 32_769, 32_768)
        self.put("in/wide.png", wide)
        self.put("in/wide.tif", grey_tiff(8, 8, {256: (LONG, MIB + 1)}))
        self.put("in/long.png", png(16, 16)[:33], size=100 * GIB)
        self.put("in/long.webp", b"RIFF\0\0\0\0WEBPVP8X\x0a", size=100 * GIB)
        # Progressive, grey, 8 x 8: the tables, the frame, and then the same scan over and over.
        start = bytes.fromhex("ffd8 ffdb004300" + "01" * 64 + "ffc2000b080008000801011100 ffc400140001" + "00" * 16)
        for scans in (500, 501):
            self.put(f"in/{scans}.jpg", start + bytes.fromhex("ffda0008010100000000 7f") * scans + b"\xff\xd9")
        self.run_job(workflow(image="$inputs.image"), status=3)
        refusals = {"wide.png": "too many", "wide.tif": "a side", "501.jpg": "500 scans"}
        refusals |= dict.fromkeys(["long.png", "long.webp"], "2 GiB or more")
        self.assertEqual(self.failures().keys(), refusals.keys())
        for name, refusal in refusals.items():
            self.assertIn(refusal, self.failures()[name])

    def test_reference_lists(self):
        self.put("large.jsonl", b"", size=GIB + 1)
        self.put("long.jsonl", b"\n" * 10_000_001)
        for file, refusal in (("large.jsonl", "over the limit of 1024 MiB"), ("long.jsonl", "10 million lines")):
            command = ["create-batch-of-images", "-b", "b", "--data-source", "references-file", "--references", file]
            result = self.framemill("data-staging", *command, status=1)
            self.assertIn(refusal, result.stdout + result.stderr)

    def test_results_that_are_read_back(self):
        self.cap(resource.RLIMIT_DATA, 5 * GIB)
        self.run_job(workflow(image="$inputs.image"))
        shutil.rmtree(self.folder / "data")
        self.put("out/results.jsonl", b"", size=100 * GIB)
        self.assertIn("more than 1 GiB", self.framemill("export", "out", "--format", "coco", status=2).stderr)
        self.put("out/job.json", b"{", size=100 * GIB)
        self.assertIn("over the limit", self.framemill("export", "out", "--format", "coco", status=1).stderr)

    def test_an_export_copies_nothing_from_outside_the_input(self):
        self.write("parameters.json", {"model_id": "shapes/1"})
        shutil.copy(FIXTURES / "media/trio.png", self.folder / "in/a.png")
        self.run_job("detect", "--workflow-params", "parameters.json")
        shutil.rmtree(self.folder / "data")
        outside = self.put("private.png", png(16, 16))
        row = json.loads((self.folder / "out/results.jsonl").read_text())
        rows = [json.dumps(row | {"image": name}) for name in ("a.png", "../private.png", str(outside))]
        self.put("out/results.jsonl", "\n".join(rows).encode())
        self.framemill("export", "out", "--format", "yolo", "--output", "set", status=3)
        self.assertEqual([file.name for file in (self.folder / "set").rglob("*.png")], ["a.png"])

    def test_names_stay_data_in_the_store_and_inside_an_archive(self):
        odd = "'); DROP TABLE jobs; --"
        self.put(f"in/{odd}.png", png(16, 16))
        definition = self.write("w.json", workflow(**{"../../" + odd: "$inputs.image", "/" + odd: "$inputs.image"}))
        self.framemill("data-staging", "create-batch-of-images", "-b", "b", "--images-dir", "in", "--batch-name", odd)
        job = ["--batch-id", "b", "--workflow-id", definition, "--job-id", "j", "--job-name", odd]
        self.framemill("batch-processing", "process-images-with-workflow", *job, "--save-image-outputs", "--wait")
        self.assertIn(odd, self.framemill("batch-processing", "list-jobs", "--json").stdout)
        self.assertIn(odd, self.framemill("data-staging", "list-batches", "--json").stdout)
        self.framemill("data-staging", "export-batch", "-b", "j-export", "--target-dir", "copy", "--keep-archives")
        members = []
        for file in (self.folder / "copy").rglob("*.tar.gz"):
            with tarfile.open(file) as archive:
                members += archive.getmembers()
        self.assertEqual(sum(odd in member.name for member in members), 4)
        for member in members:
            self.assertTrue(member.isfile() and not {"", ".."} & set(member.name.split("/")), member.name)


if __name__ == "__main__":
    unittest.main()

"""Types the `sh` blocks of the README and of each guide into a shell, in a folder with the files that they name.

Small models stand in for those that a user would download, and a stand-in exporter converts the checkpoints.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import unittest

from pictures import png
from program import ROOT, ProgramTest

GUIDES = ROOT / "docs/guides"
EXAMPLE = ROOT / "resources/example"
SHAPES = ROOT / "tests/conformance/models/shapes/1.onnx"

EXPORTER = f"""
import shutil
class YOLO:
    def __init__(self, checkpoint):
        self.checkpoint = checkpoint
    def export(self, **options):
        return shutil.copy({str(SHAPES)!r}, self.checkpoint.with_suffix(".onnx"))
"""

# Gives the answers that a user would type when a checkpoint is converted.
PRELUDE = f"""
framemill() {{
    if [[ $* == "models add "*.pt* ]]; then
        [[ $* == *resize_mode* ]] || set -- "$@" --set resize_mode=letterbox
        set -- "$@" --trust --python '{sys.executable}'
    fi
    "$FRAMEMILL" "$@"
}}
"""


def commands_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    return "".join(blocks).splitlines()


class CommandsTest(ProgramTest):
    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def put_photos(self):
        """Three red squares in two photos."""
        self.put("photos/1.png", png(320, 240, [(40, 40), (200, 120)], side=48))
        self.put("photos/2.png", png(320, 240, [(120, 80)], side=48))

    def put_checkpoint(self, name):
        self.put("site/ultralytics.py", EXPORTER.encode())
        self.put(name, b"ultralytics.nn.tasks")

    def stand_in_for_the_default_model(self, network=SHAPES):
        self.framemill("models", "add", network, "--id", "yolox-s")

    def type_in(self, commands):
        self.assertTrue(commands)
        variables = {"FRAMEMILL_DATA_DIR": str(self.folder / "data"), "PYTHONPATH": str(self.folder / "site")}
        result = subprocess.run(
            ["bash", "-euvc", PRELUDE + "\n".join(commands)],
            cwd=self.folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def follow(self, guide):
        return self.type_in(commands_of(GUIDES / guide))

    def exported(self, pattern):
        (file,) = self.folder.glob(pattern)
        return file

    def test_every_guide_has_a_test_here(self):
        tests = {name.removeprefix("test_").replace("_", "-") for name in dir(self)}
        self.assertEqual({guide.name.split(".")[0] for guide in GUIDES.glob("*.md")} - tests, set())

    def test_readme(self):
        commands = commands_of(ROOT / "README.md")
        # These build the program, and one of them runs this test.
        building = [line for line in commands if line.startswith("./dev ")]
        known = subprocess.run([ROOT / "dev", "help"], capture_output=True, text=True, check=True).stdout
        for line in building:
            self.assertIn(" ".join(line.split()[:2]) + " ", known)
        self.put_photos()
        self.stand_in_for_the_default_model()
        self.assertIn("3 objects", self.type_in([line for line in commands if line not in building]))
        self.exported("out/exports/*.html")

    def test_first_job(self):
        self.put_photos()
        self.stand_in_for_the_default_model()
        self.assertIn("3 objects", self.follow("first-job.md"))
        self.exported("out/exports/*.html")
        self.assertEqual(commands_of(GUIDES / "first-job.ko.md"), commands_of(GUIDES / "first-job.md"))

    def test_count_from_the_air(self):
        self.put_photos()
        for number in (1, 2):
            self.put(f"photos/{number}.pgw", f"0.1\n0\n0\n-0.1\n{500000 + 100 * number}\n5000000\n".encode())
            self.put(f"photos/{number}.png.aux.xml", b"<PAMDataset><SRS>EPSG:32632</SRS></PAMDataset>")
        self.put_checkpoint("yolo11n-obb.pt")
        self.assertIn("3 with a place on the ground", self.follow("count-from-the-air.md"))
        self.exported("survey/exports/*.gpkg")

    def test_count_traffic(self):
        (self.folder / "videos").mkdir()
        shutil.copy(EXAMPLE / "media/traffic.mp4", self.folder / "videos")
        self.stand_in_for_the_default_model(EXAMPLE / "models/aerial-demo/1.onnx")
        # As drawn: see resources/example/README.md.
        self.assertRegex(self.follow("count-traffic.md"), r"2024-05-01 08:00\S* +4 +5 +9\n")
        self.exported("traffic/exports/*.xlsx")

    def test_sort_camera_trap_photos(self):
        animal, nothing = png(320, 240, [(120, 80)], side=48), png(320, 240)
        for name, photo in {"060000": animal, "060002": animal, "090000": nothing, "210000": animal}.items():
            self.put(f"cameras/brook/20240501_{name}.png", photo)
        self.put_checkpoint("md_v5a.0.1.pt")
        self.follow("sort-camera-trap-photos.md")
        sizes = {folder.name: len(list(folder.rglob("*.png"))) for folder in (self.folder / "sorted").iterdir()}
        self.assertEqual(sizes, {"animal": 3, "empty": 1})
        with self.exported("traps/exports/*.csv").open(encoding="utf-8-sig") as events:
            self.assertEqual([event["files"] for event in csv.DictReader(events)], ["2", "1"])

    def test_from_roboflow(self):
        self.put_photos()
        self.put_checkpoint("weights.pt")
        step = {"type": "ObjectDetectionModel", "name": "model", "images": "$inputs.image", "model_id": "my-project/3"}
        definition = {
            "version": "1.0",
            "inputs": [{"type": "WorkflowImage", "name": "image"}],
            "steps": [step],
            "outputs": [{"type": "JsonField", "name": "cars", "selector": "$steps.model.predictions"}],
        }
        self.write("count-cars.json", definition)
        self.follow("from-roboflow.md")
        rows = map(json.loads, (self.folder / "out/results.jsonl").read_text().splitlines())
        self.assertEqual([len(row["cars"]["predictions"]) for row in rows], [2, 1])

    def test_when_a_job_has_trouble(self):
        self.put_photos()
        self.stand_in_for_the_default_model()
        self.assertIn("measured on a sample", self.follow("when-a-job-has-trouble.md"))
        self.assertIn("step_seconds", json.loads((self.folder / "out/job.json").read_text()))


if __name__ == "__main__":
    unittest.main()

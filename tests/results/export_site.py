"""An output folder with rows written by hand, so that every expected value is plain to see."""

import csv
import json

from pictures import png
from program import ROOT, ProgramTest

FIXTURES = ROOT / "tests/conformance"


def box(name, left, top, right, bottom, confidence=0.9, class_id=0, **more):
    place = {"width": right - left, "height": bottom - top, "x": (left + right) / 2, "y": (top + bottom) / 2}
    return {**place, "confidence": confidence, "class_id": class_id, "class": name, "detection_id": "id", **more}


def found(*boxes, size=(200, 100)):
    width, height = size if boxes else (None, None)
    return {"image": {"width": width, "height": height}, "predictions": list(boxes)}


def classified(top):
    scores = [{"class": top, "class_id": 1, "confidence": 0.75}, {"class": "other", "class_id": 0, "confidence": 0.25}]
    size = {"width": 200, "height": 100}
    return {"image": size, "predictions": scores, "top": top, "confidence": 0.75, "prediction_type": "classification"}


def names_below(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


class ExportTest(ProgramTest):
    def put(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        return path

    def job(self, *rows, failures=(), inputs_left=0):
        """Each image that is not there yet becomes a grey PNG of 200 x 100."""
        for row in rows:
            if "video" not in row and not (self.folder / "in" / row["image"]).exists():
                self.put("in/" + row["image"], png(200, 100))
        for name, lines in (("results", rows), ("failures", failures), ("doubts", ())):
            text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
            self.put(f"out/{name}.jsonl", text.encode())
        self.write("out/job.json", {"input": str(self.folder / "in"), "inputs_left": inputs_left, "coordinates": {}})

    def run_job(self, workflow, *options, status=0, **parameters):
        given = self.write("parameters.json", {"model_id": "shapes/1", **parameters})
        places = ["--input", "in", "--output", "out", "--models-dir", FIXTURES / "models", "--machine-type", "cpu"]
        self.framemill("run", "--workflow", workflow, "--workflow-params", given, *places, *options, status=status)

    def export(self, words, status=0, source="out"):
        """Gives what was made, in a new place each time, and keeps the messages as `said`."""
        self.exports = getattr(self, "exports", 0) + 1
        path = self.folder / f"export-{self.exports}"
        self.said = self.framemill("export", source, "-o", path, "--format", *words.split(), status=status).stderr
        self.assertEqual(path.exists(), status in (0, 3))
        return path

    def table(self, words, *columns, **options):
        """The lines of a CSV export, each as the named cells with spaces between."""
        with open(self.export(words, **options), encoding="utf-8-sig", newline="") as file:
            return [" ".join(line[column] for column in columns) for line in csv.DictReader(file, strict=True)]

    def document(self, words, **options):
        return json.loads(self.export(words, **options).read_text())

    def refusal(self, words, **options):
        self.export(words, status=2, **options)
        return self.said

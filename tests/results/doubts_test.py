"""Finding nothing counts as empty only where the job had a proper look."""

import json
import shutil
import subprocess
import unittest

from export_site import FIXTURES, ExportTest, box, found, names_below
from pictures import png

TRIO = (FIXTURES / "media/trio.png").read_bytes()
MODEL = {"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model", "model_id": "$inputs.model_id"}


def workflow(steps, output="$steps.model.predictions"):
    return {
        "version": "1.0",
        "inputs": [{"type": "WorkflowImage", "name": "image"}, {"type": "WorkflowParameter", "name": "model_id"}],
        "steps": steps,
        "outputs": [{"type": "JsonField", "name": "predictions", "selector": output}],
    }


class DoubtsTest(ExportTest):
    def draw(self, name, source, *options):
        """A picture or a video, from one of FFmpeg's generators."""
        path = self.put("in/" + name, b"")
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, *options, path], check=True)
        return path

    def cut(self, path, share):
        path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])

    def add_photos(self):
        self.cut(self.draw("cut.jpg", "color=gray:s=320x240,noise=c0s=20,format=gray", "-frames:v", "1"), 0.5)
        # As a camera trap whose flash has failed prints it.
        self.draw("night.png", "color=0x0a0a0a:s=160x120,drawbox=y=110:c=white:t=fill", "-frames:v", "1")
        self.put("in/plain.png", png(64, 64))
        self.put("in/trio.png", TRIO)

    def doubts(self):
        return [list(json.loads(line).values()) for line in (self.folder / "out/doubts.jsonl").read_text().splitlines()]

    def not_in_classes(self, words="sorted"):
        return [name for name in names_below(self.export(words)) if not name.endswith("trio.png")]

    def test_bad_pictures_are_neither_empty_nor_zeros_nor_negatives(self):
        self.add_photos()
        self.run_job("detect")
        self.assertEqual(self.doubts(), [["cut.jpg", "cut_off"], ["night.png", "blank"]])
        for _ in ("from the store", "from the folder alone"):
            self.assertEqual(self.not_in_classes(), ["empty/plain.png", "unsure/cut.jpg", "unsure/night.png"])
            self.assertEqual(self.table("counts", "file", "total"), ["plain.png 0", "trio.png 3"])
            self.assertIn("2 inputs could not be seen properly: 1 cut off, 1 nearly all black or white", self.said)
            shutil.rmtree(self.folder / "data", ignore_errors=True)
        self.assertEqual(names_below(self.export("yolo") / "labels"), ["plain.txt", "trio.txt"])
        self.assertEqual([image["file_name"] for image in self.document("coco")["images"]], ["plain.png", "trio.png"])
        failures = {image["file"]: image.get("failure") for image in self.document("megadetector")["images"]}
        self.assertEqual(failures, {"plain.png": None, "trio.png": None, "cut.jpg": "cut_off", "night.png": "blank"})

    def test_a_picture_that_the_flash_has_whited_out_is_not_empty_but_one_of_snow_is(self):
        self.draw("flash.png", "color=white:s=160x120,drawbox=y=110:c=black:t=fill", "-frames:v", "1")
        self.draw("snow.png", "color=0xeeeeee:s=160x120", "-frames:v", "1")
        self.put("in/trio.png", TRIO)
        self.run_job("detect", confidence=0.8)
        self.assertEqual([doubt[:5] for name, doubt in self.doubts() if name == "flash.png"], ["blank"])
        self.assertEqual(self.not_in_classes("sorted --min-confidence 1"), ["empty/snow.png", "unsure/flash.png"])

    def test_a_tiff_with_more_pages_is_not_empty_but_one_with_overviews_is(self):
        plain = self.put("plain.png", png(600, 600))
        self.put("in/trio.png", TRIO)
        for name in ("pages.tif", "pyramid.tif"):
            subprocess.run(["gdal_translate", "-q", plain, self.folder / "in" / name], check=True)
        second = ["-co", "APPEND_SUBDATASET=YES", self.folder / "in/trio.png", self.folder / "in/pages.tif"]
        subprocess.run(["gdal_translate", "-q", *second], check=True)
        subprocess.run(["gdaladdo", "-q", self.folder / "in/pyramid.tif", "2"], check=True)
        self.run_job("detect")
        self.assertEqual(self.doubts(), [["pages.tif", "more_pages"]])
        self.assertEqual(self.not_in_classes(), ["empty/pyramid.tif", "unsure/pages.tif"])

    def test_a_dark_picture_is_not_empty_when_a_filter_drops_what_was_found(self):
        self.draw("eyes.png", "color=black:s=256x192,drawbox=x=64:y=4:w=24:h=24:c=red:t=fill", "-frames:v", "1")
        self.run_job("detect", confidence=0.01)
        self.assertEqual(self.doubts(), [["eyes.png", "blank_with_findings"]])
        self.assertEqual(self.not_in_classes(), ["red/eyes.png"])
        self.assertEqual(self.not_in_classes("sorted --min-confidence 1"), ["unsure/eyes.png"])
        self.assertEqual(self.table("counts --min-confidence 1", "file"), [])

    def test_a_doubt_follows_its_file_and_goes_when_that_is_mended(self):
        self.add_photos()
        self.run_job("detect")
        (self.folder / "in/night.png").rename(self.folder / "in/renamed.png")
        self.draw("cut.jpg", "color=gray:s=320x240", "-frames:v", "1")
        self.run_job("detect")
        self.assertEqual(self.doubts(), [["renamed.png", "blank"]])
        self.put("in/renamed.png", png(32, 32))
        self.run_job("detect")
        self.assertFalse((self.folder / "out/doubts.jsonl").exists())

    def test_shards_hand_their_doubts_in(self):
        self.add_photos()
        model = f"yolox-s={FIXTURES}/models/shapes/1.onnx"
        job = ["--workflow", "detect", "--model", model, "--input", "in", "--output", "out", "--machine-type", "cpu"]
        self.framemill("shard", "split", *job, "--shard-size", "2")
        (manifest,) = (self.folder / "out/.framemill/shards").glob("*/manifest.json")
        for index in "01":
            self.framemill("shard", "run", "--manifest", manifest, "--index", index)
        self.framemill("shard", "merge", "--manifest", manifest)
        self.assertEqual(self.doubts(), [["cut.jpg", "cut_off"], ["night.png", "blank"]])

    def test_without_a_record_the_pictures_are_examined(self):
        self.add_photos()
        self.job(*({"image": name, "seen": found()} for name in ("cut.jpg", "night.png", "plain.png")))
        (self.folder / "out/doubts.jsonl").unlink()
        self.assertEqual(self.not_in_classes(), ["empty/plain.png", "unsure/cut.jpg", "unsure/night.png"])
        self.export("counts")
        self.assertIn("0.1.0", self.said)

    def test_videos_that_are_cut_short_dark_or_sparsely_sampled(self):
        grey = "color=gray:s=64x48:r=5:d=6"
        self.draw("whole.mkv", grey, "-c:v", "ffv1")
        self.cut(self.draw("cut.mkv", grey + ",noise=c0s=20:c0f=t", "-c:v", "ffv1"), 0.4)
        self.draw("dusk.mkv", grey + ",drawbox=c=black:t=fill:enable='gte(n,20)'", "-c:v", "ffv1")
        self.run_job("detect", "--max-video-fps", "1")
        self.assertEqual(self.doubts(), [["cut.mkv", "cut_off"], ["dusk.mkv", "blank", 16, 25]])
        self.assertEqual(self.not_in_classes(), ["empty/whole.mkv", "unsure/cut.mkv", "unsure/dusk.mkv"])
        self.run_job("detect", "--max-video-fps", "0.5", "--overwrite")
        self.assertIn(["whole.mkv", "sparse"], self.doubts())
        self.assertEqual(self.table("counts", "file"), [])
        for record in ("out/doubts.jsonl", "out/.framemill/seen-files"):
            (self.folder / record).unlink()
        shutil.rmtree(self.folder / "data")
        self.assertIn("unsure/whole.mkv", self.not_in_classes())

    def test_a_video_with_findings_loses_only_its_dark_frames(self):
        rows = [found(box("car", 0, 0, 9, 9)), found(), found()]
        self.job(*({"video": "a.mkv", "frame_number": n, "timestamp": n, "seen": seen} for n, seen in enumerate(rows)))
        doubts = [{"doubt": "cut_off"}, {"doubt": "blank", "first_frame": 2, "last_frame": 2}]
        self.put("out/doubts.jsonl", "".join(json.dumps({"video": "a.mkv", **one}) + "\n" for one in doubts).encode())
        self.assertEqual(self.table("counts", "frame_number", "total"), ["0 1", "1 0"])

    def test_a_closed_gate_is_not_a_zero(self):
        size = {"type": "ExtractImageProperty", "property_name": "width"}
        is_wide = {
            "type": "BinaryStatement",
            "left_operand": {"type": "DynamicOperand", "operand_name": "image", "operations": [size]},
            "comparator": {"type": "(Number) >"},
            "right_operand": {"type": "StaticOperand", "value": 50},
        }
        gate = {
            "type": "roboflow_core/continue_if@v1",
            "name": "gate",
            "condition_statement": {"type": "StatementGroup", "statements": [is_wide]},
            "evaluation_parameters": {"image": "$inputs.image"},
            "next_steps": ["$steps.model"],
        }
        self.put("in/narrow.png", png(32, 32))
        self.put("in/wide.png", png(64, 64))
        self.run_job(self.write("gated.json", workflow([gate, {**MODEL, "images": "$inputs.image"}])))
        self.assertEqual(self.doubts(), [["narrow.png", "skipped"]])
        self.assertEqual(self.not_in_classes(), ["empty/wide.png", "unsure/narrow.png"])
        self.job({"image": "a.png", "one": found(), "two": None}, {"image": "b.png", "one": found(), "two": found()})
        self.write("out/doubts.jsonl", {"image": "a.png", "doubt": "skipped"})
        self.assertEqual(self.table("counts", "one: total", "two: total"), ["0 ", "0 0"])
        self.assertEqual(names_below(self.export("sorted --workflow-output one")), ["empty/a.png", "empty/b.png"])

    def test_a_second_stage_without_crops_has_found_nothing(self):
        first, second = "$steps.model.predictions", "$steps.second.predictions"
        whole = "$inputs.image"
        steps = [
            {**MODEL, "images": whole},
            {"type": "roboflow_core/dynamic_crop@v1", "name": "crop", "images": whole, "predictions": first},
            {**MODEL, "name": "second", "images": "$steps.crop.crops"},
            {
                "type": "roboflow_core/detections_stitch@v1",
                "name": "all",
                "reference_image": whole,
                "predictions": second,
            },
        ]
        self.put("in/plain.png", png(64, 64))
        self.put("in/trio.png", TRIO)
        self.run_job(self.write("two.json", workflow(steps, "$steps.all.predictions")))
        self.assertEqual(self.not_in_classes(), ["empty/plain.png"])

    def test_classes_that_the_model_lacks_are_refused(self):
        self.put("in/trio.png", TRIO)
        given = self.write("parameters.json", {"model_id": "shapes/1", "classes": ["Gren", "person"]})
        job = ["--workflow", "blur-people", "--workflow-params", given, "--models-dir", FIXTURES / "models"]
        for command in (["run", "--output", "out"], ["plan"]):
            said = self.framemill(*command, *job, "--input", "in", "--machine-type", "cpu", status=2).stderr
            self.assertIn("no class 'Gren' or 'person'", said)
            self.assertIn("Did you mean 'green'? Its classes are: red, green, blue.", said)
        self.run_job("blur-people", classes=["green", "person"])

    def test_a_tracker_on_slices_is_refused(self):
        slices = "$steps.slicer.slices"
        steps = [
            {"type": "roboflow_core/image_slicer@v2", "name": "slicer", "image": "$inputs.image"},
            {**MODEL, "images": slices, "model_id": "shapes/1"},
            {"type": "framemill/tracker@v1", "name": "ids", "image": slices, "detections": "$steps.model.predictions"},
        ]
        definition = self.write("sliced.json", workflow(steps, "$steps.ids.tracked_detections"))
        self.assertIn("'slicer' makes are new", self.framemill("workflows", "validate", definition, status=2).stderr)


if __name__ == "__main__":
    unittest.main()

"""Real jobs on a picture whose one object has a known place, whatever the Workflow does on the way to it."""

import json
import shutil
import tarfile
import unittest

from export_site import FIXTURES, ExportTest
from pictures import png
from program import ROOT

OBJECT = (70, 24, 94, 48)
CORNERS = ("x_min", "y_min", "x_max", "y_max")

RESIZE = ("image_preprocessing@v1", "image", {"task_type": "resize", "width": 128, "height": 96})
NARROW = ("image_preprocessing@v1", "image", {"task_type": "resize", "width": "$inputs.width", "height": None})
CROP = ("absolute_static_crop@v1", "crops", {"x_center": 90, "y_center": 45, "width": 80, "height": 70})
SHARE = ("relative_statoic_crop@v1", "crops", {"x_center": 0.55, "y_center": 0.45, "width": 0.8, "height": 0.8})
SLICE = ("image_slicer@v2", "slices", {"slice_width": 128, "slice_height": 128})
BLUR = ("image_blur@v1", "image", {"kernel_size": 1})
LENS = dict.fromkeys(("k1", "k2", "k3", "p1", "p2"), 0) | {"fx": 100, "fy": 100, "cx": 80, "cy": 60}
ZONE = {"perspective_polygons": [[40, 8], [140, 4], [146, 100], [36, 104]], "warp_image": True}
VIEW = {"transformed_rect_width": 128, "transformed_rect_height": 128}
STRAIGHTEN = ("perspective_correction@v1", "warped_image", ZONE | VIEW)
HEIGHT = {"type": "ExtractImageProperty", "property_name": "height"}


def flip(how):
    return "image_preprocessing@v1", "image", {"task_type": "flip", "flip_type": how}


def rotate(degrees):
    return "image_preprocessing@v1", "image", {"task_type": "rotate", "rotation_degrees": degrees}


class CoordinatesTest(ExportTest):
    def setUp(self):
        super().setUp()
        self.put("in/a.png", png(160, 120, [OBJECT[:2]], side=24))
        self.steps, self.outputs = [], []

    def step(self, block, output, **fields):
        """Gives the selector of its output."""
        name = f"s{len(self.steps)}"
        self.steps.append({"type": "roboflow_core/" + block, "name": name, **fields})
        return f"$steps.{name}.{output}"

    def changed(self, *changes, image="$inputs.image"):
        for block, output, fields in changes:
            image = self.step(block, output, image=image, **fields)
        return image

    def detect(self, *changes, image="$inputs.image", masks=False):
        block, model = ("instance_segmentation", "shapes-seg/1") if masks else ("object_detection", "shapes/1")
        image = self.changed(*changes, image=image)
        return self.step(f"roboflow_{block}_model@v2", "predictions", images=image, model_id=model)

    def stitch(self, found, reference="$inputs.image"):
        return self.step("detections_stitch@v1", "predictions", predictions=found, reference_image=reference)

    def crops(self, found):
        return self.step("dynamic_crop@v1", "crops", images="$inputs.image", predictions=found)

    def write_workflow(self, system="parent", **outputs):
        for name, selector in outputs.items():
            self.outputs.append({"type": "JsonField", "name": name, "selector": selector, "coordinates_system": system})
        inputs = [{"type": "WorkflowImage", "name": "image"}, {"type": "WorkflowParameter", "name": "width"}]
        workflow = {"version": "1.0", "inputs": inputs, "steps": self.steps, "outputs": self.outputs}
        self.outputs = []
        return self.write("workflow.json", workflow)

    def run_outputs(self, system="parent", **outputs):
        self.run_job(self.write_workflow(system, **outputs), "--overwrite", width=120)

    def stored(self, folder="out"):
        return [(self.folder / folder / name).read_text() for name in ("results.jsonl", "transforms.jsonl")]

    def coordinates(self):
        return json.loads((self.folder / "out/job.json").read_text())["coordinates"]

    def assert_placed(self, names, within=3):
        lines = [line.split(" ") for line in self.table("csv", "output", "image_width", *CORNERS)]
        self.assertEqual({line[0] for line in lines} & set(names), set(names))
        for name, width, *corners in lines:
            if name in names:
                with self.subTest(name, corners=corners):
                    self.assertIn(width, ("160", ""))
                    self.assertLessEqual(max(abs(float(a) - b) for a, b in zip(corners, OBJECT, strict=True)), within)

    def test_what_can_be_undone_is(self):
        resized, parents = self.changed(NARROW), self.detect()
        padded = self.step("detection_offset@v1", "predictions", predictions=parents, offset_width=60, offset_height=40)
        height = self.step("property_definition@v1", "output", data="$inputs.image", operations=[HEIGHT])
        outputs = {
            "resized": self.detect(RESIZE),
            "resized_by_a_step": self.detect((*NARROW[:2], NARROW[2] | {"width": height})),
            "cropped": self.detect(CROP, BLUR),
            "cropped_resized": self.detect(CROP, RESIZE),
            "resized_cropped": self.detect(NARROW, SHARE),
            "twice": self.detect(SHARE, NARROW, SHARE, RESIZE, BLUR, SHARE),
            **{how: self.detect(flip(how)) for how in ("vertical", "horizontal", "both")},
            **{f"turned_{degrees}": self.detect(rotate(degrees)) for degrees in (90, 180, 270, 0)},
            "cropped_turned": self.detect(CROP, rotate(-90), flip("vertical")),
            "flipped_sliced": self.detect(flip("both"), SLICE),
            "stitched": self.stitch(self.detect(SLICE, image=resized), resized),
            "stitched_onto_the_input": self.stitch(self.detect(SLICE, image=resized)),
            "merged": self.step("detections_merge@v1", "predictions", predictions=self.detect(CROP, RESIZE)),
            "merged_crop": self.step("detections_merge@v1", "predictions", predictions=self.detect(CROP)),
            "in_crops": self.detect(image=self.crops(padded)),
            "rolled_up": self.step(
                "detections_list_rollup@v1",
                "rolled_up_detections",
                parent_detection=padded,
                child_detections=self.step(
                    "dimension_collapse@v1", "output", data=self.detect(image=self.crops(padded))
                ),
            ),
            "either": self.step("first_non_empty_or_default@v1", "output", data=[self.detect(CROP), parents]),
            "rectangle": self.step(
                "bounding_rect@v1", "detections_with_rect", predictions=self.detect(CROP, masks=True)
            ),
        }
        both = {"prediction_one": self.detect(CROP), "prediction_two": self.detect(SHARE, flip("both"))}
        as_dictionary = [{"type": "DetectionsToDictionary"}]
        outputs |= {
            "in_resized_crops": self.detect(RESIZE, image=self.crops(padded)),
            "stitched_from_flipped_slices": self.stitch(self.detect(SLICE, flip("vertical"))),
            "merged_slices": self.step("detections_merge@v1", "predictions", predictions=self.detect(SLICE)),
            "of_a_crop": self.crops(parents).replace("crops", "predictions"),
            "combined": self.step("detections_combine@v1", "predictions", **both),
            "dictionary": self.step(
                "property_definition@v1", "output", data=self.detect(flip("both")), operations=as_dictionary
            ),
        }
        wildcard = self.detect(CROP, RESIZE).replace("predictions", "*")
        for system in ("parent", "own"):
            self.run_outputs(system, **outputs, all=wildcard)
            self.assert_placed([*outputs, "all.predictions"])
            self.assertNotIn("detections of", self.said)

    def test_every_format_gets_the_place_also_without_the_store(self):
        self.run_outputs("own", image=self.detect(CROP, RESIZE, flip("both"), masks=True))
        shutil.rmtree(self.folder / "data")
        label = self.document("coco")["annotations"][0]
        xs, ys = label["segmentation"][0][::2], label["segmentation"][0][1::2]
        shares = self.document("megadetector")["images"][0]["detections"][0]["bbox"]
        outline = [float(word) for word in (self.export("yolo") / "labels/a.txt").read_text().split()[1:]]
        for left, top, width, height in (
            label["bbox"],
            (min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)),
            [share * side for share, side in zip(shares, (160, 120) * 2, strict=True)],
            (min(outline[::2]) * 160, min(outline[1::2]) * 120, 24, 24),
        ):
            for got, expected in zip((left, top, left + width, top + height), OBJECT, strict=True):
                self.assertAlmostEqual(got, expected, delta=3)
        self.assertNotIn("job.json", self.said)

        placed = self.table("csv", *CORNERS)
        with tarfile.open(self.export("archive")) as files:
            files.extractall(self.folder / "sent", filter="data")
        (self.folder / "in/a.png").unlink()
        for source in ("out", "sent"):
            self.assertEqual(self.table("csv", *CORNERS, source=source), placed)

    def test_lost_or_damaged_transforms_never_give_wrong_positions(self):
        self.run_outputs(flipped=self.detect(flip("both")), resized=self.detect(RESIZE), plain=self.detect())
        self.assertEqual(
            {name: "stretched" in entry for name, entry in self.coordinates().items()},
            {"flipped": False, "resized": True},
        )
        shutil.rmtree(self.folder / "data")
        transforms = self.folder / "out/transforms.jsonl"
        whole = transforms.read_text()
        for damaged in (whole[:60], whole.replace("matrix", "x"), whole.replace("[", "[1,")):
            transforms.write_text(damaged)
            self.assertIn("transforms.jsonl", self.refusal("csv"))
        transforms.write_text(whole.replace('"image":"', '"image":"renamed-'))
        self.assertIn("Keep the job's transforms.jsonl", self.refusal("coco --workflow-output flipped"))
        transforms.unlink()
        self.assertIn("Keep the job's transforms.jsonl", self.refusal("coco --workflow-output flipped"))
        self.assert_placed(["resized", "plain"])
        (self.folder / "out/job.json").unlink()
        self.export("csv")
        self.assertIn("No job.json", self.said)

    def test_positions_that_are_the_inputs_store_nothing(self):
        self.run_outputs(flipped=self.detect(flip("both")))
        self.steps = []
        found = self.detect()
        for system in ("parent", "own"):
            sliced = self.detect(SLICE, masks=True)
            self.run_outputs(system, a=sliced, b=self.stitch(sliced), c=self.detect(CROP, image=self.crops(found)))
            self.assertEqual(self.coordinates(), {})
            self.assertEqual([*self.folder.glob("out/**/*transforms*"), *self.folder.glob("out/*/rows-*")], [])

    def test_transforms_are_the_same_however_the_job_ran(self):
        for number in range(12):
            name = f"in/{number} \udce9.png" if number == 5 else f"in/{number}.png"
            self.put(name, png(160 + 8 * number, 120, [OBJECT[:2]] if number % 4 else [], side=24))
        workflow = self.write_workflow(found=self.detect(RESIZE, flip("horizontal")))
        self.run_job(workflow)
        expected, table = self.stored(), self.table("csv", "file", *CORNERS)
        rows, records = ([json.loads(line) for line in text.splitlines()] for text in expected)
        self.assertEqual(
            [len(rows), len(records), sum(bool(one["transforms"]["outputs"]) for one in records)], [13, 13, 10]
        )
        for line in table:
            self.assertAlmostEqual(float(line.split(" ")[-4]), OBJECT[0], delta=3)

        # Files that come later, and one that changes, leave the rows out of order and one of them void.
        late = {path: path.read_bytes() for path in self.folder.glob("in/[137]*")}
        for path in late:
            path.unlink()
        self.put("in/3.png", png(400, 300, [(9, 9)], side=60))
        self.run_job(workflow, "--overwrite")
        for path, contents in late.items():
            path.write_bytes(contents)
        self.run_job(workflow)
        self.assertEqual(self.stored(), expected)

        options = ["--workflow", workflow, "--workflow-params", "parameters.json", "--input", "in", "--output", "split"]
        options += ["--models-dir", FIXTURES / "models", "--machine-type", "cpu", "--shard-size", "5"]
        manifest = json.loads(self.framemill("shard", "split", *options).stdout)["manifest"]
        for index in "201":
            self.framemill("shard", "run", "--manifest", manifest, "--index", index)
        self.framemill("shard", "merge", "--manifest", manifest)
        self.assertEqual(self.stored("split"), expected)

        self.run_job(workflow, "--overwrite", "--aggregation-format", "csv")
        self.assertNotIn("matrix", (self.folder / "out/results.csv").read_text(errors="replace"))
        self.assertEqual((self.folder / "out/transforms.jsonl").read_text(), expected[1])
        shutil.rmtree(self.folder / "data")
        self.assertEqual(self.table("csv", "file", *CORNERS), table)

        # Rows find their transforms also after a person has removed some and reordered the rest.
        (self.folder / "split/results.jsonl").write_text("\n".join(expected[0].splitlines()[::-2]))
        kept = self.table("csv", "file", *CORNERS, source="split")
        self.assertGreater(len(kept), 3)
        self.assertLessEqual(set(kept), set(table))

    def test_a_panorama_of_two_crops_leads_back_to_the_input(self):
        shutil.copy(ROOT / "resources/example/media/market.jpg", self.folder / "in/market.jpg")
        (self.folder / "in/a.png").unlink()
        left, right = (
            self.changed((*CROP[:2], {"x_center": x, "y_center": 900, "width": 500, "height": 400})) for x in (650, 850)
        )
        panorama = self.step("stitch_images@v1", "stitched_image", image1=right, image2=left)
        sample = self.changed((*CROP[:2], {"x_center": 800, "y_center": 900, "width": 60, "height": 40}))
        self.run_outputs(
            found=self.step(
                "template_matching@v1", "predictions", image=panorama, template=sample, matching_threshold=0.95
            )
        )
        (line,) = self.table("csv", *CORNERS)
        for got, expected in zip(line.split(" "), (770, 880, 830, 920), strict=True):
            self.assertAlmostEqual(float(got), expected, delta=2)

    def test_a_tilted_box_is_enclosed_and_said_to_be(self):
        view = {"images": "$inputs.image", "predictions": self.detect(), **ZONE, **VIEW}
        outputs = {
            "tilted": self.detect(rotate(30), masks=True),
            "levelled": self.detect(rotate(20), ("auto_rotate_on_edges@v1", "image", {}), rotate(10), masks=True),
            "straightened": self.detect(STRAIGHTEN),
            "corrected": self.step("perspective_correction@v1", "corrected_coordinates", **view),
        }
        self.run_outputs(**outputs)
        self.assert_placed(outputs, within=5)
        self.assertEqual(self.said.count("upright one around"), 4)

    def test_what_cannot_be_undone_is_refused_or_left_out(self):
        plain = self.detect()
        unlike = {"prediction_one": plain, "prediction_two": self.detect(flip("both"))}
        mixed = self.step("detections_combine@v1", "predictions", **unlike)
        large = (*RESIZE[:2], RESIZE[2] | {"width": 240, "height": 210})
        outputs = {
            "to undo its lens": self.detect(("camera-calibration@v1", "calibrated_image", LENS)),
            "new picture": self.detect(image=self.step("grid_visualization@v1", "image", images=["$inputs.image"])),
            "different ways": self.step("detections_merge@v1", "predictions", predictions=mixed),
            "cut off at the picture's edge": self.detect(CROP, large, masks=True),
            "cut off at its edge": self.stitch(self.detect(SLICE, large, masks=True)),
        }
        self.run_outputs(**{f"o{i}": selector for i, selector in enumerate(outputs.values())}, plain=plain)
        for i, reason in enumerate(outputs):
            self.assertIn(reason, self.refusal(f"coco --workflow-output o{i}"))
        for name in ("yolo", "megadetector", "crops"):
            self.assertIn("no known place", self.refusal(name + " --workflow-output o0"))
        lines = self.table("csv", "output", "x_min")
        self.assertEqual({line.split(" ")[0] for line in lines if line[-1] == " "}, {f"o{i}" for i in range(5)})
        # Of the stitched masks, those that were not cut off keep their place.
        self.assertEqual({line.split(" ")[0] for line in lines if line[-1] != " "}, {"plain", "o4"})
        self.assertIn("positions were left out", self.said)
        self.export("annotated")
        self.assertIn("positions were left out", self.said)
        self.assertEqual(self.table("counts --workflow-output o0", "red"), ["1"])


if __name__ == "__main__":
    unittest.main()

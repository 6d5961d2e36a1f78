"""Real jobs on a picture whose one object has a known place, whatever the Workflow does on the way to it."""

import shutil
import unittest

from export_site import ExportTest
from pictures import png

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

    def run_outputs(self, system="parent", **outputs):
        for name, selector in outputs.items():
            self.outputs.append({"type": "JsonField", "name": name, "selector": selector, "coordinates_system": system})
        inputs = [{"type": "WorkflowImage", "name": "image"}, {"type": "WorkflowParameter", "name": "width"}]
        workflow = {"version": "1.0", "inputs": inputs, "steps": self.steps, "outputs": self.outputs}
        self.outputs = []
        self.run_job(self.write("workflow.json", workflow), "--overwrite", width=120)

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

        self.put("in/a.png", png(320, 240))
        self.assertIn("no longer of the size", self.refusal("coco"))
        (self.folder / "in/a.png").unlink()
        self.assertIn("could not be read", self.refusal("megadetector"))
        self.assertEqual(self.table("csv", "class", "x_min", status=3), ["red "])
        (self.folder / "out/job.json").unlink()
        self.export("csv")
        self.assertIn("No job.json", self.said)

    def test_a_tilted_box_is_enclosed_and_said_to_be(self):
        self.run_outputs(tilted=self.detect(rotate(30), masks=True), straightened=self.detect(STRAIGHTEN))
        self.assert_placed(["tilted", "straightened"], within=5)
        self.assertEqual(self.said.count("upright one around"), 2)

    def test_what_cannot_be_undone_is_refused_or_left_out(self):
        plain, in_crop = self.detect(), self.detect(CROP)
        both = {"prediction_one": in_crop, "prediction_two": self.detect(SHARE)}
        unlike = {"prediction_one": plain, "prediction_two": self.detect(flip("both"))}
        view = {"images": "$inputs.image", "predictions": plain, **ZONE}
        outputs = {
            "resizes them itself": self.detect(RESIZE, image=self.crops(plain)),
            "changes the pieces": self.stitch(self.detect(SLICE, RESIZE)),
            "Stitch what was found": self.step("detections_merge@v1", "predictions", predictions=self.detect(SLICE)),
            "before that step": self.step("perspective_correction@v1", "corrected_coordinates", **view),
            "view of its own": self.crops(plain).replace("crops", "predictions"),
            "way of its own": self.detect(("camera-calibration@v1", "calibrated_image", LENS)),
            "new picture": self.detect(image=self.step("grid_visualization@v1", "image", images=["$inputs.image"])),
            "offset of one": self.step("detections_combine@v1", "predictions", **both),
            "different ways": self.step("detections_combine@v1", "predictions", **unlike),
            "cut off at the picture's edge": self.detect(CROP, RESIZE, masks=True),
        }
        self.run_outputs(**{f"o{i}": selector for i, selector in enumerate(outputs.values())}, plain=plain)
        for i, reason in enumerate(outputs):
            self.assertIn(reason, self.refusal(f"coco --workflow-output o{i}"))
        for name in ("yolo", "megadetector", "crops"):
            self.assertIn("no known place", self.refusal(name + " --workflow-output o0"))
        self.assertEqual(
            {line.split(" ")[0] for line in self.table("csv", "output", "x_min") if line[-1] != " "}, {"plain"}
        )
        self.assertIn("positions were left out", self.said)
        self.export("annotated")
        self.assertIn("positions were left out", self.said)
        self.assertEqual(self.table("counts --workflow-output o0", "red"), ["1"])


if __name__ == "__main__":
    unittest.main()

"""`framemill evaluate`: its figures, and what it says of all that they leave out."""

import json
import shutil
import unittest

from export_site import FIXTURES, ExportTest, box, classified, found
from pictures import png
from scored_scenes import CLASSES, SCENES, SIDE, scene

# As scored_scenes.py prints them, with pycocotools 2.0.11.
PYCOCOTOOLS = {
    "plain": (0.3091374, 0.1189786, 0.1796455, 0.1341162, 0.1621528),
    "tied confidences": (0.3006599, 0.1174013, 0.173982, 0.1389897, 0.1566334),
    "tied overlaps": (0.2852578, 0.1767689, 0.2249629, 0.213759, 0.2683537),
    "crowds": (0.3233343, 0.1243642, 0.1667459, 0.136506, 0.1942049),
    "dense": (0.3001169, 0.1055797, 0.1302005, 0.142718, 0.1494002),
}
FIGURES = ("pictures", "labelled", "found", "matched", "precision", "recall", "count_error", "map50", "map")

# In pictures of 200 x 100. Of a.png's detections the second is wrong, and b.png's bus is missed.
CAR, OTHER_CAR, BUS = (20, 10, 60, 50), (100, 10, 140, 50), (100, 60, 180, 90)
CAR_LINE, OTHER_CAR_LINE, BUS_LINE = "0 0.2 0.3 0.2 0.4", "0 0.6 0.3 0.2 0.4", "1 0.7 0.75 0.4 0.3"
IN_A = found(
    box("car", *CAR, 0.9), box("car", 0, 60, 30, 90, 0.8), box("car", *OTHER_CAR, 0.7), box("bus", *BUS, 0.6, 1)
)
IN_B = found(box("car", *CAR, 0.3))
LABELS = {"a": [("car", CAR), ("car", OTHER_CAR), ("bus", BUS)], "b": [("bus", BUS)]}
LINES = {"a": f"{CAR_LINE}\n{OTHER_CAR_LINE}\n{BUS_LINE}\n", "b": BUS_LINE + "\n"}
# Precision is 1 for 51 recalls of either class, and 2/3 for the other 50 of the cars.
MEAN_PRECISION = (51 + 50 * 2 / 3 + 51) / 202
CLEAN = (2, 4, 5, 3, 0.6, 0.75, 0.25, MEAN_PRECISION, MEAN_PRECISION)


def coco(labels=LABELS, name="{}.png", size=(200, 100), scale=(1, 1)):
    classes = sorted({name for objects in labels.values() for name, _ in objects} | {"car", "bus"})
    images, annotations = [], []
    for stem, objects in labels.items():
        images.append({"id": len(images), "file_name": name.format(stem), "width": size[0], "height": size[1]})
        for class_name, (left, top, right, bottom) in objects:
            bbox = [value * scale[i % 2] for i, value in enumerate((left, top, right - left, bottom - top))]
            place = {"image_id": len(images) - 1, "category_id": classes.index(class_name), "bbox": bbox}
            annotations.append({"id": len(annotations), **place})
    categories = [{"id": number, "name": name} for number, name in enumerate(classes)]
    return {"images": images, "annotations": annotations, "categories": categories}


def row(name, predictions):
    return {"image": name, "predictions": predictions}


class EvaluationTest(ExportTest):
    def setUp(self):
        super().setUp()
        self.job(row("a.png", IN_A), row("b.png", IN_B))
        self.datasets = 0

    def dataset(self, files):
        """A new folder of texts, bytes and JSON, deep enough not to see another's names."""
        self.datasets += 1
        folder = f"sets/{self.datasets}/of/labels-{self.datasets}"
        for name, contents in files.items():
            text = contents if isinstance(contents, str | bytes) else json.dumps(contents)
            self.put(f"{folder}/{name}", text if isinstance(text, bytes) else text.encode())
        return self.folder / folder

    def yolo(self, name="labels/{}.txt", lines=LINES, **more):
        files = {name.format(stem): text for stem, text in lines.items()}
        return self.dataset({"data.yaml": "names: [car, bus]\n", **files, **more})

    def evaluate(self, labels, *options):
        path = self.write("labels.json", labels) if isinstance(labels, dict) else labels
        self.report = self.ask("evaluate", "out", "--labels", path, *options)
        self.said = " ".join(self.report["notes"])
        self.left_out = {reason: count for reason, count in self.report["left_out"].items() if count}
        return self.report

    def counts(self, labels, *options):
        report = self.evaluate(labels, *options)
        return tuple(report[name] for name in FIGURES[:4])

    def assert_clean(self, labels, *options, left_out=None):
        report = self.evaluate(labels, *options)
        for name, expected in zip(FIGURES, CLEAN, strict=True):
            self.assertAlmostEqual(report[name], expected, msg=name)
        self.assertEqual(self.left_out, left_out or {})

    def assert_refused(self, labels, *words, options=()):
        path = self.write("labels.json", labels) if isinstance(labels, dict | list) else labels
        result = self.framemill("evaluate", "out", "--labels", path, *options, status=2)
        self.assertEqual(result.stdout, "")
        for text in words:
            self.assertIn(text, result.stderr)


class FiguresTest(EvaluationTest):
    def test_map_is_that_of_pycocotools(self):
        for name, settings in SCENES.items():
            labels, results = scene(1, *settings)
            boxes = {image["id"]: [] for image in labels["images"]}
            for result in results:
                x, y, width, height = result["bbox"]
                class_name = CLASSES[result["category_id"]]
                boxes[result["image_id"]].append(box(class_name, x, y, x + width, y + height, result["score"]))
            images = sorted(labels["images"], key=lambda image: image["file_name"])
            for image in images:
                self.put("in/" + image["file_name"], png(SIDE, SIDE))
            self.job(*(row(image["file_name"], found(*boxes[image["id"]], size=(SIDE, SIDE))) for image in images))
            report = self.evaluate(labels)
            ours = (report["map50"], report["map"], *(report["classes"][name]["map"] for name in CLASSES[:3]))
            for value, expected in zip(ours, PYCOCOTOOLS[name], strict=True):
                self.assertAlmostEqual(value, expected, places=6, msg=name)

    def test_each_class_has_its_own(self):
        self.assert_clean(coco())
        self.assertEqual(self.report["notes"], [])
        figures = {name: [scores[key] for key in FIGURES[1:7]] for name, scores in self.report["classes"].items()}
        self.assertEqual(figures, {"car": [2, 4, 2, 0.5, 1, 1], "bus": [2, 1, 1, 1, 0.5, -0.5]})
        self.assertEqual(self.counts(coco(), "--class", "BUS"), (2, 2, 1, 1))
        self.assert_refused(coco(), "no class 'buss'", "'bus'?", options=("--class", "buss"))

    def test_the_best_threshold_gives_the_count_that_it_promises(self):
        report = self.evaluate(coco())
        self.assertEqual(report["classes"]["car"]["best_threshold"]["confidence"], 0.8)
        self.assertEqual([report["best_threshold"][key] for key in ("confidence", "found", "matched")], [0.6, 4, 3])
        confidences = (0.9, 0.9, 0.699999988, 0.51237, 0.51231, 0.2)
        self.job(row("a.png", found(*(box("car", *CAR, confidence) for confidence in confidences))))
        for labelled, threshold, count in ((1, 0.9, 2), (3, 0.7, 3), (4, 0.51237, 4), (5, 0.51, 5), (9, 0.2, 6)):
            labels = coco({"a": [("car", CAR)] * labelled})
            best = self.evaluate(labels)["best_threshold"]
            self.assertEqual((best["confidence"], best["found"]), (threshold, count))
            self.assertEqual(self.evaluate(labels, "--min-confidence", str(threshold))["found"], count)

    def test_a_share_of_nothing_is_null(self):
        report = self.evaluate(coco({"a": []}))
        self.assertEqual([report[name] for name in FIGURES], [1, 0, 4, 0, 0, None, None, None, None])
        self.job(row("a.png", found()))
        report = self.evaluate(coco({"a": LABELS["a"]}))
        self.assertEqual([report[name] for name in FIGURES], [1, 3, 0, 0, None, 0, -1, 0, 0])
        self.assertIsNone(report["best_threshold"])

    def test_what_lies_in_a_crowd_is_not_counted(self):
        labels = coco({**LABELS, "b": [("bus", BUS), ("car", (0, 0, 100, 100))]})
        labels["annotations"][-1]["iscrowd"] = True
        self.assertEqual(self.counts(labels), (2, 4, 4, 3))
        self.assertEqual(self.left_out, {"detections_in_crowds": 1})

    def test_the_table_says_the_same(self):
        printed = self.framemill("evaluate", "out", "--labels", self.yolo()).stdout
        self.assertIn("All classes 4 5 +25.0% 0.600 0.750 0.670 0.670 0.6", " ".join(printed.split()))
        self.assertIn("A confidence of 0.6 gives the best count: 4 for 4 labelled", printed)

    def test_labels_are_needed(self):
        self.assertIn("--labels", self.framemill("evaluate", "out", status=2).stderr)
        self.assert_refused("nowhere", "nowhere does not exist")
        self.assert_refused(self.put("labels.zip", b"PK"), "Unpack")
        self.assert_refused("in", "holds no labels")


class ClassesTest(EvaluationTest):
    def test_names_match_however_they_are_spelt(self):
        self.job(row("a.png", found(box("traffic light", *CAR), box("caf\u00e9", *BUS))))
        labels = coco({"a": [("Traffic-Light ", CAR), ("CAFE\u0301", BUS)]})
        self.assertEqual(self.counts(labels), (1, 2, 2, 2))

    def test_classes_of_one_side_are_told(self):
        self.job(row("a.png", found(box("car", *CAR), box("kite", *OTHER_CAR))))
        labels = coco({"a": [("car", CAR), ("bus", BUS)]})
        self.assertEqual(self.counts(labels), (1, 2, 1, 1))
        self.assertEqual((self.left_out, self.report["map"]), ({"detections_of_other_classes": 1}, 0.5))
        self.assertRegex(self.said, "unscored: kite.*score 0: bus")

    def test_other_names_need_renaming(self):
        labels = self.yolo(**{"data.yaml": "names: [vehicle, Vehicle]"})
        self.assert_refused(labels, "found: bus, car", "have: Vehicle", "--rename")
        self.assert_refused(labels, "no class 'vehicel'", options=("--rename", "car=vehicel"))
        self.assertEqual(self.counts(labels, "--rename", "car=vehicle", "--rename", "bus=vehicle"), (2, 4, 5, 3))

    def test_numbers_alone_are_the_models(self):
        labels = self.dataset({f"{stem}.txt": text for stem, text in LINES.items()})
        self.assert_clean(labels)
        self.assertIn("classes.txt", self.said)
        self.job(row("a.png", found(box("car", *CAR), box("bus", *BUS))))
        self.assert_refused(labels, "0 is both 'bus' and 'car'")


class LabelFilesTest(EvaluationTest):
    def test_coco_as_tools_save_it(self):
        text = json.dumps(coco(), indent=1).replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            self.assert_clean(self.put("saved.JSON", text.encode(encoding)))
        for name in ("images/{}.png", "C:\\photos\\{}.PNG", "./{}.jpg"):
            self.assert_clean(coco(name=name))
        self.assert_clean(self.dataset({"valid/_annotations.coco.json": coco(), "README.txt": "Hello"}))
        labels = coco(size=(None, None))
        first, second, third, _ = labels["annotations"]
        first.update(image_id="0", category_id=1.0, bbox=["20", "10", "40", "40"])
        second.update(bbox=[140, 50, -40, -40])
        third.update(bbox=[], segmentation=[[100, 60, 120, 60, 110, 70], [170, 80, 180, 80, 175, 90]])
        self.assert_clean(labels)

    def test_coco_of_another_size(self):
        self.assert_clean(coco(size=(100, 50), scale=(0.5, 0.5)))
        self.assertIn("scaled", self.said)
        self.assert_clean(coco(name="{}_png.rf.0123abcd.jpg", size=(640, 640), scale=(3.2, 6.4)))
        self.assert_refused(coco(size=(100, 200)), "EXIF")

    def test_damaged_coco_is_named(self):
        self.assert_refused(self.put("cut.json", b'{"images": [\n'), "cut.json", "line 2")
        self.assert_refused([], "'images'")
        self.assert_refused(self.dataset({"a.json": coco(), "b.json": coco()}), "2 JSON files")
        for part, change, words in (
            ("annotations", {"image_id": 9}, "'image_id' 9"),
            ("annotations", {"category_id": 9}, "'category_id' 9"),
            ("annotations", {"bbox": [1, 2, 3]}, "annotation 1 of a.png has no 'bbox'"),
            ("images", {"id": 0}, "two images"),
            ("images", {"file_name": None}, "'file_name'"),
            ("categories", {"id": 0}, "two categories"),
        ):
            labels = coco()
            labels[part][1].update(change)
            self.assert_refused(labels, words)

    def test_yolo_lines_as_tools_save_them(self):
        outlines = "0 0.1 0.1 0.3 0.1 0.2 0.5\n0 0.5 0.1 0.7 0.1 0.7 0.5 0.5 0.5\n" + BUS_LINE
        for text in (
            LINES["a"].replace("\n", "\r\n").encode("utf-8-sig"),
            LINES["a"].encode("utf-16"),
            LINES["a"].replace("\n", "\r"),
            LINES["a"].replace(" ", "\t ").replace("\n", " \n\n"),
            LINES["a"].replace(".", ","),
            LINES["a"].replace("0 ", "0.0 ").replace("\n", " 0.97\n"),
            outlines,
        ):
            with self.subTest(text):
                self.assert_clean(self.yolo(lines={**LINES, "a": text}))
        self.assert_clean(self.yolo(lines={**LINES, "a": LINES["a"] + CAR_LINE}), left_out={"repeated_labels": 1})
        poses = {stem: text.replace("\n", " 0.9 0.9 2 0 0 0\n") for stem, text in LINES.items()}
        self.assert_clean(self.yolo(lines=poses, **{"data.yaml": "kpt_shape: [2, 3]\nnames: [car, bus]"}))

    def test_a_damaged_line_is_named(self):
        for line, words in (
            ("0 40 30 40 40", "not pixels"),
            ("car 0.2 0.3 0.2 0.4", "not numbers"),
            ("0 nan 0.3 0.2 0.4", "not numbers"),
            ("0 0.2 0.3", "2 numbers follow"),
            ("0.5 0.2 0.3 0.2 0.4", "not a class number"),
            ("2 0.2 0.3 0.2 0.4", "no name for the class 2"),
        ):
            self.assert_refused(self.yolo(lines={**LINES, "b": f"{BUS_LINE}\n{line}"}), "Line 2 of", "b.txt", words)

    def test_yolo_names_as_tools_save_them(self):
        swapped = {f"labels/{stem}.txt": f"\n{text}".replace("\n0 ", "\n2 ") for stem, text in LINES.items()}
        for name, text in (
            ("data.yaml", "\ufeff# Ours\r\nnc: 3\r\nnames:\r\n  2: 'car' # small\r\n  1: bus\r\n  0: no\r\n"),
            ("harbour.yml", 'path: /gone\nval: images\ntest:\nnames:\n- boat\n- "bus"\n- car\n'),
            ("data.yaml", "---\nnames: [\n'it''s, #1',  # odd\n  \"b\\x75s\", car,\n]\ndownload: |\n  names: ["),
            ("data.yaml", "  names: {0: rowing\n     boat, 1: bus, '2': car}\n  roboflow:\n    url: a:b"),
            ("classes.txt", "\ufeffboat\r\nbus\r\ncar\r\n\r\n"),
            ("labels/classes.txt", "boat\nbus\ncar"),
            ("obj.names", "boat\nbus\ncar"),
        ):
            folder = self.dataset({name: text, **swapped})
            for path in (folder, f"{folder}/labels/", *folder.glob("*.y*ml")):
                with self.subTest(path):
                    self.assert_clean(path)
        self.assert_refused(self.yolo(**{"data.yaml": "nc: 2\nnames: [car, bus"}), "data.yaml cannot be read")
        for text in ("names: [[car], bus]", "names: {0: car, 0: bus}", "names: ['car, bus]", "names: *other"):
            self.assert_refused(self.yolo(**{"data.yaml": text}), "data.yaml")
        self.assert_refused(self.yolo(**{"classes.txt": "bus\ncar"}), "name different classes")
        self.assert_refused(self.dataset({"classes.txt": "car\n\nbus", "a.txt": ""}), "empty line")

    def test_a_roboflow_export(self):
        self.job(row("DJI 1 (2).PNG", IN_A), row("day.2/b.v2.png", IN_B))
        lines = {"DJI-1-2-_PNG": LINES["a"], "b-v2_png": LINES["b"]}
        described = {"data.yaml": "train: ../train/images\nval: ../valid/images\nnames: ['car', 'bus']"}
        more = {"README.roboflow.txt": "Exported", "valid/labels/._b.txt": b"\0\5", **described}
        more |= {f"valid/images/{stem}.rf.0123abcd.jpg": b"" for stem in lines}
        folder = self.yolo("valid/labels/{}.rf.0123abcd.txt", lines, **more)
        for path in ("", "data.yaml", "valid", "valid/labels", "valid/images"):
            self.assert_clean(folder / path)
        (folder / "valid/labels/b-v2_png.rf.4567.txt").write_text(CAR_LINE)
        self.assertEqual(self.counts(folder), (1, 3, 4, 3))
        self.assertEqual(self.left_out, {"ambiguous_pictures": 1})


class PairingTest(EvaluationTest):
    def test_a_picture_without_a_label_file(self):
        only_a = {"a": LINES["a"]}
        self.assertEqual(self.counts(self.yolo(lines={**only_a, "b": ""})), (2, 3, 5, 3))
        alone = self.yolo(lines=only_a)
        self.assertEqual(self.counts(alone), (1, 3, 4, 3))
        self.assertEqual(self.left_out, {"pictures_without_labels": 1})
        self.assertEqual(self.counts(alone, "--unlabelled", "empty"), (2, 3, 5, 3))
        background = self.yolo(lines=only_a, **{"images/a.png": b"", "images/b.png": b""})
        self.assertEqual(self.counts(background), (2, 3, 5, 3))
        self.assertIn("1 picture (b.png) had no labels, and counted as showing nothing", self.said)
        self.assertEqual(self.counts(background, "--unlabelled", "skip"), (1, 3, 4, 3))

    def test_what_has_no_row_is_counted(self):
        failure = {"image": "c.png", "cause": "empty_file", "message": "It is empty."}
        self.job(row("a.png", IN_A), row("b.png", IN_B), failures=[failure], inputs_left=1)
        labels = coco({**LABELS, "c": LABELS["a"], "d": LABELS["a"]})
        self.assert_clean(labels, left_out={"failed_pictures": 1, "labels_without_pictures": 1})
        self.assertRegex(self.said, r"inputs left.*\(d.png\) had no row.*\(c.png\) failed")
        for options in ((), ("--unlabelled", "empty")):
            self.assert_refused(coco(name="other-{}.png"), "other-a.png", "such as a.png", options=options)

    def test_folders_tell_equal_names_apart(self):
        self.job(row("north/100/1.png", IN_A), row("south/100/1.png", IN_B))
        self.assert_clean(self.yolo("labels/val/{}/100/1.txt", {"North": LINES["a"], "south": LINES["b"]}))
        self.assert_clean(coco({"north": LABELS["a"], "south": LABELS["b"]}, name="D:\\traps\\{}\\100\\1.png"))
        self.assert_refused(self.yolo(lines={"1": LINES["a"]}), "fits several")
        self.job(row("north/1.png", IN_A), row("north/2.png", IN_B))
        self.assertEqual(self.counts(self.yolo(lines={"north/1": LINES["a"], "south/2": LINES["b"]})), (1, 3, 4, 3))
        self.assertEqual(self.left_out, {"pictures_without_labels": 1, "labels_without_pictures": 1})

    def test_a_job_on_one_split_gets_that_splits_labels(self):
        lines = {"val/a": LINES["a"], "val/b": LINES["b"], "train/a": "", "train/b": "damaged"}
        folder = self.yolo(lines=lines, **{"data.yaml": "train: images/train\nval: images/val\nnames: [car, bus]"})
        shutil.copytree(self.folder / "in", folder / "images/val")
        (folder / "labels/loop").symlink_to(folder)
        moved = ("--input", folder / "images/val")
        self.assert_clean(folder, *moved, left_out={"labels_without_pictures": 1})
        self.assert_clean(folder / "data.yaml", *moved)

    def test_extensions_tell_equal_names_apart(self):
        self.job(row("a.jpg", IN_A), row("a.png", IN_B))
        self.assert_clean(coco({"jpg": LABELS["a"], "png": LABELS["b"]}, name="a.{}"))

    def test_frames_are_named_as_in_exports(self):
        frames = ({"frame_number": 0, "predictions": IN_A}, {"frame_number": 6, "predictions": IN_B})
        self.job(*({"video": "gate.v1.mp4", "timestamp": 0.0, **frame} for frame in frames))
        self.assert_clean(self.yolo("labels/gate.v1/gate.v1-000000{}.txt", {0: LINES["a"], 6: LINES["b"]}))


class RowsTest(EvaluationTest):
    def test_one_output_is_scored(self):
        def job(name):
            pairs = (("a.png", IN_A), ("b.png", IN_B))
            self.job(*({"image": image, "raw": found(), "kind": classified("x"), name: ours} for image, ours in pairs))

        job("predictions")
        self.assert_clean(coco())
        self.assertIn("this is 'predictions'", self.said)
        job("kept")
        self.assert_refused(coco(), "--workflow-output", "raw, kept.")
        self.assert_clean(coco(), "--workflow-output", "kept")
        self.job(row("a.png", classified("car")))
        self.assert_refused(coco(), "no boxes")

    def test_the_pictures_may_be_gone(self):
        shutil.rmtree(self.folder / "in")
        self.assert_clean(coco())
        self.assert_clean(self.yolo())

    def test_positions_are_the_inputs_whatever_the_workflow_did(self):
        shutil.rmtree(self.folder / "out")
        self.put("in/a.png", png(160, 120, [(70, 24)], side=24))
        (self.folder / "in/b.png").unlink()
        crop = {"x_center": 90, "y_center": 45, "width": 80, "height": 70, "image": "$inputs.image"}
        resize = {"task_type": "resize", "width": 128, "height": 96, "image": "$steps.crop.crops"}
        flip = {"task_type": "flip", "flip_type": "both", "image": "$steps.resize.image"}
        model = {"model_id": "shapes/1", "images": "$steps.flip.image"}
        steps = [
            {"type": "roboflow_core/absolute_static_crop@v1", "name": "crop", **crop},
            {"type": "roboflow_core/image_preprocessing@v1", "name": "resize", **resize},
            {"type": "roboflow_core/image_preprocessing@v1", "name": "flip", **flip},
            {"type": "roboflow_core/roboflow_object_detection_model@v2", "name": "model", **model},
        ]
        inputs = [{"type": "WorkflowImage", "name": "image"}]
        outputs = [{"type": "JsonField", "name": "boxes", "selector": "$steps.model.predictions"}]
        workflow = self.write("workflow.json", {"version": "1.0", "inputs": inputs, "steps": steps, "outputs": outputs})
        places = ("--input", "in", "--output", "out", "--models-dir", FIXTURES / "models", "--machine-type", "cpu")
        self.framemill("run", "--workflow", workflow, *places)
        labels = coco({"a": [("red", (70, 24, 94, 48))]}, size=(160, 120))
        self.assertEqual(self.counts(labels), (1, 1, 1, 1))
        for name in ("yolo", "coco"):
            exported = self.export(name).rename(self.folder / ("export.json" if name == "coco" else "export"))
            self.assertEqual(self.evaluate(exported)["map"], 1)
        shutil.rmtree(self.folder / "in")
        self.assertEqual(self.counts(labels), (1, 1, 1, 1))


if __name__ == "__main__":
    unittest.main()

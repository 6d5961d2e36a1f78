import json
import shutil
import struct
import tarfile
import unittest

from export_site import FIXTURES, ExportTest, box, classified, found, names_below
from pictures import png

CAR = box("car", 20, 10, 60, 40, 0.9, 2)
DOG = box("dog", 150, 50, 210, 100, 0.4, 5)
TRIANGLE = [{"x": 20.0, "y": 10.0}, {"x": 60.0, "y": 10.0}, {"x": 20.0, "y": 40.0}]
ELBOW = {"class_id": 1, "class": "elbow", "confidence": 0.8, "x": 50.0, "y": 25.0}


def jpeg_size(path):
    data = path.read_bytes()
    height, width = struct.unpack_from(">HH", data, data.index(b"\xff\xc0") + 5)
    return width, height


class FormatsTest(ExportTest):
    def two_photos(self, **options):
        self.job({"image": "site/a.png", "seen": found(CAR, DOG)}, {"image": "z.png", "seen": found()}, **options)

    def test_a_line_for_each_detection(self):
        self.two_photos()
        columns = ("file", "output", "class", "class_id", "confidence", "x_min", "y_min", "x_max", "image_width")
        lines = ["site/a.png seen car 2 0.9 20 10 60 200", "site/a.png seen dog 5 0.4 150 50 210 200"]
        self.assertEqual(self.table("csv", *columns), lines)
        self.assertEqual(self.table("csv --min-confidence 0.5", "class"), ["car"])
        self.assertEqual(self.table("csv --class dog --class cat", "class"), ["dog"])
        self.assertIn("No row has the class 'cat'. Did you mean 'car'?", self.said)

    def test_a_threshold_keeps_what_the_model_gave_as_that_number(self):
        self.job({"image": "a.png", "seen": found(box("car", 0, 0, 9, 9, 0.699999988079071))})
        self.assertEqual(self.table("csv --min-confidence 0.7", "confidence"), ["0.7"])

    def test_counts_list_empty_images_too(self):
        self.two_photos()
        self.assertEqual(self.table("counts", "file", "total", "car", "dog"), ["site/a.png 2 1 1", "z.png 0 0 0"])
        self.assertEqual(self.table("counts --min-confidence 0.5 --only-matching", "total", "dog"), ["1 0"])

    def test_spreadsheets_keep_names_as_text(self):
        names = ["=1+1.png", "+a.png", "-b.png", "@c.png", 'x;=2,"y"\n.png', "사진.png", "caf\udce9.png"]
        self.job(*({"image": name, "seen": found(box("=SUM(A1)", -5, 0, 9, 9))} for name in names))
        guarded = ["'" + name for name in names[:4]] + names[4:-1] + ["caf\\xe9.png"]
        self.assertEqual(self.table("csv", "file", "class", "x_min"), [f"{name} '=SUM(A1) -5" for name in guarded])
        self.assertTrue(self.export("counts").read_bytes().startswith(b"\xef\xbb\xbffile,total,'=SUM(A1)\n"))

    def test_the_results_csv_of_a_job_does_so_too_and_can_be_exported(self):
        self.put("in/=사진.png", (FIXTURES / "media/trio.png").read_bytes())
        self.run_job("detect", "--aggregation-format", "csv", "--job-id", "mine")
        header, line = (self.folder / "out/results.csv").read_text().splitlines()
        self.assertTrue(header.startswith("\ufeffimage,") and line.startswith("'=사진.png,"))
        self.assertEqual(self.table("counts", "red", "total", source="mine"), ["1 3"])
        shutil.rmtree(self.folder / "data")
        self.assertEqual(self.table("counts", "red", "total"), ["1 3"])

    def test_names_that_are_not_utf8_stay_whole(self):
        name, broken = "caf\udce9 💩.png", "\udcff.png"
        self.put("in/" + name, (FIXTURES / "media/trio.png").read_bytes())
        self.put("in/" + broken, b"")
        self.run_job("detect", status=3)
        self.assertIn("caf\\udce9 💩.png", (self.folder / "out/results.jsonl").read_text())
        shutil.rmtree(self.folder / "data")
        self.assertEqual(self.table("counts", "file", "total"), ["caf\\xe9 💩.png 3"])
        self.assertEqual([image["file"] for image in self.document("megadetector")["images"]], [name, broken])

    def test_boxes_in_crops_and_of_resized_pictures_return_to_the_file(self):
        origin = {"offset_x": 10, "offset_y": 20, "width": 100, "height": 50}
        in_crop = found(box("car", 0, 0, 10, 10, root_parent_origin=origin), size=(30, 30))
        self.job({"image": "a.png", "all": [{"predictions": found()}, {"predictions": in_crop}]})
        self.assertEqual(self.table("csv", "output", "x_min", "y_max", "image_width"), ["all.predictions 10 30 100"])
        self.assertEqual(self.document("coco")["annotations"][0]["bbox"], [20, 40, 20, 20])
        self.assertIn("scaled", self.said)

    def test_coco(self):
        self.two_photos()
        coco = self.document("coco")
        self.assertEqual([(entry["id"], entry["name"]) for entry in coco["categories"]], [(3, "car"), (6, "dog")])
        self.assertEqual(coco["images"][1], {"id": 2, "file_name": "z.png", "width": 200, "height": 100})
        dog = {"id": 2, "image_id": 1, "category_id": 6, "iscrowd": 0, "score": 0.4, "segmentation": []}
        self.assertEqual(coco["annotations"][1], {**dog, "bbox": [150, 50, 50, 50], "area": 2500})

    def test_outlines_and_keypoints(self):
        self.job(
            {
                "image": "a.png",
                "masks": found({**CAR, "points": TRIANGLE}, DOG),
                "poses": found({**CAR, "keypoints": [{**ELBOW, "class_id": 0, "confidence": 0.1}, ELBOW]}),
            }
        )
        self.assertIn("masks, poses", self.refusal("coco"))
        mask = self.document("coco --workflow-output masks")["annotations"][0]
        self.assertEqual((mask["segmentation"], mask["area"]), ([[20, 10, 60, 10, 20, 40]], 600))
        self.assertEqual(
            self.document("coco --workflow-output poses")["annotations"][0]["keypoints"], [0, 0, 0, 50, 25, 2]
        )
        masks, poses = self.export("yolo --workflow-output masks"), self.export("yolo --workflow-output poses")
        self.assertEqual(
            self.labels(masks / "labels/a.txt"),
            [[2, 0.1, 0.1, 0.3, 0.1, 0.1, 0.4], [5, 0.75, 0.5, 1, 0.5, 1, 1, 0.75, 1]],
        )
        self.assertEqual(self.labels(poses / "labels/a.txt"), [[2, 0.2, 0.25, 0.2, 0.3, 0, 0, 0, 0.25, 0.25, 2]])
        self.assertIn("kpt_shape: [2, 3]", (poses / "data.yaml").read_text())

    def labels(self, path):
        return [[float(number) for number in line.split()] for line in path.read_text().splitlines()]

    def test_yolo(self):
        self.two_photos()
        dataset = self.export("yolo")
        files = ["data.yaml", "images/site/a.png", "images/z.png", "labels/site/a.txt", "labels/z.txt"]
        self.assertEqual(names_below(dataset), files)
        self.assertEqual(self.labels(dataset / files[3]), [[2, 0.2, 0.25, 0.2, 0.3], [5, 0.875, 0.75, 0.25, 0.5]])
        self.assertEqual(self.labels(dataset / files[4]), [])
        self.assertIn('  1: "unused_1"\n  2: "car"\n', (dataset / "data.yaml").read_text())
        self.assertFalse((dataset / files[1]).is_symlink())
        self.assertEqual((self.export("yolo --link") / files[1]).readlink(), self.folder / "in/site/a.png")

    def test_names_that_would_collide_stay_apart(self):
        names = ["A.png", "a.jpg", "a.png", "images/b?.png"]
        classes = ["Cat", "cat", "empty", "../up"]
        self.job(
            *({"image": name, "seen": found(box(kind, 0, 0, 9, 9))} for name, kind in zip(names, classes, strict=True))
        )
        self.assertEqual(names_below(self.export("yolo") / "labels"), ["A.txt", "a~2.txt", "a~3.txt", "images_/b_.txt"])
        folders = ["Cat/A.png", "_.._up/images/b_.png", "cat~2/a.jpg", "empty~2/a.png"]
        self.assertEqual(names_below(self.export("sorted")), folders)
        self.assertEqual(len({entry["id"] for entry in self.document("coco")["categories"]}), 4)

    def test_names_are_safe_on_windows_and_in_yaml(self):
        self.job({"image": "nul.png", "seen": found(*(box(kind, 0, 0, 9, 9) for kind in ("CON", "a\x9b1m", "com1.x")))})
        self.assertEqual(names_below(self.export("sorted")), ["_CON/_nul.png", "_com1.x/_nul.png", "a_1m/_nul.png"])
        self.assertIn('"a\\u009b1m"', (self.export("yolo") / "data.yaml").read_text())
        self.export("csv --class a\x9b2m")
        self.assertIn("Did you mean 'a?1m'?", self.said)

    def test_the_crops_of_a_long_name_are_numbered(self):
        self.job({"image": "x" * 230 + ".png", "seen": found(*[CAR] * 3)})
        self.assertEqual([name[204:] for name in names_below(self.export("crops"))], [".jpg", "~2.jpg", "~3.jpg"])

    def test_the_outcome_counts_what_was_written(self):
        self.two_photos()
        for name, said in {"csv": "2 lines", "crops": "2 pictures", "sorted": "3 files", "jsonl": "2 rows"}.items():
            self.assertIn(f"Exported {said} with", self.framemill("export", "out", "-f", name).stdout)

    def test_a_failed_video_has_the_frame_rate_that_megadetector_wants(self):
        self.two_photos(failures=[{"video": "a.avi", "cause": "empty_file", "message": ""}])
        self.assertEqual(self.document("megadetector")["images"][-1]["frame_rate"], -1)

    def test_megadetector(self):
        self.two_photos(failures=[{"image": "broken.png", "cause": "empty_file", "message": ""}])
        document = self.document("megadetector --class car")
        self.assertEqual(document["detection_categories"], {"3": "car"})
        car = {"category": "3", "conf": 0.9, "bbox": [0.1, 0.1, 0.2, 0.3]}
        failed = {"file": "broken.png", "failure": "empty_file", "detections": None}
        self.assertEqual(
            document["images"],
            [{"file": "site/a.png", "detections": [car]}, {"file": "z.png", "detections": []}, failed],
        )

    def test_crops_and_annotated_images(self):
        self.two_photos()
        crops = self.export("crops")
        sizes = {name: jpeg_size(crops / name) for name in names_below(crops)}
        self.assertEqual(sizes, {"car/site/a-1.jpg": (40, 30), "dog/site/a-2.jpg": (50, 50)})
        drawn, bare = self.export("annotated"), self.export("annotated --min-confidence 1")
        self.assertEqual(jpeg_size(drawn / "site/a.jpg"), (200, 100))
        self.assertNotEqual((drawn / "site/a.jpg").read_bytes(), (drawn / "z.jpg").read_bytes())
        self.assertEqual((bare / "site/a.jpg").read_bytes(), (drawn / "z.jpg").read_bytes())
        boxes = (self.export("annotated --boxes-only") / "site/a.jpg").read_bytes()
        self.assertLess(len((bare / "site/a.jpg").read_bytes()), len(boxes))
        self.assertLess(len(boxes), len((drawn / "site/a.jpg").read_bytes()))

    def test_sorted_folders(self):
        self.put("in/broken.png", png(9, 9)[:30])
        self.two_photos(failures=[{"image": "broken.png", "cause": "undecodable", "message": ""}])
        folder = self.export("sorted")
        self.assertEqual(names_below(folder), ["car/site/a.png", "dog/site/a.png", "empty/z.png", "failed/broken.png"])
        copy, original = folder / "empty/z.png", self.folder / "in/z.png"
        self.assertEqual((copy.read_bytes(), copy.stat().st_mtime), (original.read_bytes(), original.stat().st_mtime))

    def test_other_classes_are_not_empty(self):
        self.job(*({"image": f"{n}.png", "seen": found(*boxes)} for n, boxes in enumerate(([CAR, DOG], [DOG], []))))
        self.assertEqual(names_below(self.export("sorted --class car")), ["car/0.png", "empty/2.png", "other/1.png"])

    def test_a_video_is_empty_only_if_all_of_it_was_seen(self):
        rows = [{"video": name, "frame_number": 0, "timestamp": 0, "seen": found()} for name in ("a.mkv", "b.mkv")]
        for row in rows:
            self.put("in/" + row["video"], b"any")
        self.job(*rows, failures=[{"video": "b.mkv", "cause": "undecodable", "message": ""}])
        self.assertEqual(names_below(self.export("sorted")), ["empty/a.mkv", "failed/b.mkv"])
        self.job(*rows, inputs_left=1)
        self.assertEqual(names_below(self.export("sorted")), [])

    def test_classifiers(self):
        self.job({"image": "a.png", "kind": classified("fox")})
        self.assertEqual(self.table("csv", "class", "confidence", "x_min"), ["fox 0.75 "])
        self.assertEqual(names_below(self.export("sorted")), ["fox/a.png"])
        self.assertIn("needs boxes", self.refusal("yolo"))

    def test_frames_are_those_of_their_numbers(self):
        self.put("in/clip.mkv", (FIXTURES / "media/crossing.mkv").read_bytes())
        self.run_job("detect", "--max-video-fps", "1", "--save-image-outputs")
        self.assertEqual(self.table("counts", "frame_number", "timestamp"), ["0 0", "10 1"])
        (video,) = self.document("megadetector")["images"]
        self.assertEqual((video["frames_processed"], video["frame_rate"]), ([0, 10], 10))
        names = [image["file_name"] for image in self.document("coco")["images"]]
        self.assertEqual(names, ["clip/clip-0000000.jpg", "clip/clip-0000010.jpg"])
        images = self.export("yolo") / "images"
        self.assertEqual(names_below(images), names)

        # The shapes move, so only the right frames show them in the same places.
        def places():
            return sorted(tuple(map(float, line.split())) for line in self.table("csv", "class_id", "x_min", "y_min"))

        in_video = places()
        self.run_job("detect", "--input", images, "--overwrite")
        for again, before in zip(places(), in_video, strict=True):
            self.assertLessEqual(max(abs(a - b) for a, b in zip(again, before, strict=True)), 2)

    def test_rows_and_archive(self):
        self.put("in/a.png", (FIXTURES / "media/trio.png").read_bytes())
        self.put("in/b.png", png(64, 64))
        self.run_job("segment", "--save-image-outputs", model_id="shapes-seg/1")
        results = (self.folder / "out/results.jsonl").read_text()
        self.assertEqual(self.export("jsonl").read_text(), results)
        row = json.loads(results.splitlines()[0])
        row["predictions"]["predictions"] = [one for one in row["predictions"]["predictions"] if one["class"] == "red"]
        self.assertEqual(self.document("jsonl --class red --only-matching"), row)
        with tarfile.open(self.export("archive --class red --only-matching")) as archive:
            self.assertEqual(
                archive.getnames(), [row["annotated"]["value"], "results.jsonl", "failures.jsonl", "job.json"]
            )
            self.assertEqual(json.load(archive.extractfile("results.jsonl")), row)


if __name__ == "__main__":
    unittest.main()

"""A row belongs to a file's contents, whatever happens to the input folder between runs.

FRAMEMILL_SEED picks other random changes, and FRAMEMILL_SOAK says how many runs there are."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import unittest
from collections import Counter
from contextlib import closing
from unittest import mock

from pictures import grey_tiff, png
from program import ROOT, ProgramTest, faults

FIXTURES = ROOT / "tests/conformance"
IMAGE = {"type": "WorkflowImage", "name": "image"}


def workflow(step, output, *inputs):
    outputs = [{"type": "JsonField", "name": "found", "selector": f"$steps.step.{output}"}]
    outputs += [{"type": "JsonField", "name": one["name"], "selector": f"$inputs.{one['name']}"} for one in inputs]
    return {"version": "1.0", "inputs": [IMAGE, *inputs], "steps": [{"name": "step", **step}], "outputs": outputs}


MEASURE = {
    "type": "roboflow_core/property_definition@v1",
    "data": "$inputs.image",
    "operations": [{"type": "ExtractImageProperty", "property_name": "width"}],
}
DETECT = {
    "type": "roboflow_core/roboflow_object_detection_model@v2",
    "images": "$inputs.image",
    "model_id": "shapes/1",
}


class InputsTest(ProgramTest):
    """Unless a test detects, a row gives its picture's width, which tells the pictures apart."""

    def setUp(self):
        super().setUp()
        self.input = self.folder / "in"
        self.time = 1_700_000_000
        self.write("workflow.json", workflow(MEASURE, "output"))

    def detect(self):
        self.write("workflow.json", workflow(DETECT, "predictions"))

    def put(self, name, contents):
        """A number is a picture of that width. All of those have the same size in bytes."""
        if isinstance(contents, int):
            contents = png(contents, 4).ljust(1000, b"\0")
        elif isinstance(contents, str):
            contents = (FIXTURES / "media" / contents).read_bytes()
        path = self.input / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        self.time += 1
        os.utime(path, (self.time, self.time))

    def put_card(self, first_width, files=4):
        shutil.rmtree(self.input, ignore_errors=True)
        for number in range(files):
            self.put(f"DCIM/{number}.png", first_width + number)

    def swap(self, first, second):
        (self.input / first).rename(self.folder / "spare")
        (self.input / second).rename(self.input / first)
        (self.folder / "spare").rename(self.input / second)

    def command(self, *options):
        places = ["--input", "in", "--output", "out", "--models-dir", FIXTURES / "models"]
        return ["run", "--workflow", "workflow.json", "--machine-type", "cpu", *places, *options]

    def run_job(self, *options, status=0):
        result = self.framemill(*self.command(*options), status=status)
        return result.stdout + result.stderr

    def run_unchecked(self, *launcher):
        command = [*launcher, os.environ["FRAMEMILL"], *self.command("--data-dir", "data")]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def lines(self, pattern="out/results.jsonl"):
        paths = sorted(self.folder.glob(pattern))
        return [json.loads(line) for path in paths for line in path.read_text().splitlines()]

    def rows(self, pattern="out/results.jsonl"):
        return [(row["image"], row["found"]) for row in self.lines(pattern)]

    def replaced(self):
        return self.rows("out/replaced-*.jsonl")

    def report(self, *keys):
        report = json.loads((self.folder / "out/job.json").read_text())
        return [report[key] for key in keys]

    def test_a_second_card_is_refused_with_the_choices(self):
        self.put_card(10, files=9)
        self.run_job("--job-id", "cards")
        before = self.rows()
        self.put_card(30, files=3)
        said = self.run_job(status=2)
        for words in ("3 files", "DCIM/0.png", "--output", "subfolder", "--overwrite"):
            self.assertIn(words, said)
        self.assertIn("3 files", self.framemill("batch-processing", "restart-job", "-j", "cards", status=1).stdout)
        self.assertEqual((self.rows(), self.report("state")), (before, ["done"]))

        (self.input / "DCIM").rename(self.input / "second")
        self.assertIn("3 files added, 9 files missing", self.run_job())
        self.assertEqual(self.rows(), before + [(f"second/{number}.png", 30 + number) for number in range(3)])

    def test_so_is_a_second_card_of_one_camera_among_several(self):
        for number in range(12):
            self.put(f"{'abc'[number // 4]}/DCIM/{number % 4}.png", 10 + number)
        self.run_job()
        before = self.rows()
        for number in range(3):
            self.put(f"b/DCIM/{number}.png", 40 + number)
        self.assertIn("such as b/DCIM/0.png", self.run_job(status=2))
        self.assertEqual(self.rows(), before)

    def test_another_folder_with_the_same_names_and_sizes_is_not_the_moved_input(self):
        self.put_card(10)
        self.run_job()
        self.input.rename(self.folder / "moved")
        self.put_card(30)
        self.put("DCIM/0.png", 10)
        self.input.rename(self.folder / "other")
        self.assertIn("another input", self.run_job("--input", "other", status=2))
        self.assertNotIn("Since the last run", self.run_job("--input", "moved"))

    def test_renamed_files_keep_their_rows_and_copies_get_their_own(self):
        self.detect()
        self.put("site/a.png", "trio.png")
        self.put("site/b.png", "trio.png")
        self.put("site/c.mkv", "crossing.mkv")
        self.run_job("--max-video-fps", "1")
        before, found = (self.folder / "out/results.jsonl").read_text(), self.report("found")
        (self.input / "site").rename(self.input / "north")
        self.assertIn("3 files moved", self.run_job("--max-video-fps", "1"))
        # Detection ids come from the name, so another run would have changed them.
        self.assertEqual((self.folder / "out/results.jsonl").read_text(), before.replace('"site/', '"north/'))
        self.assertEqual((self.report("found"), self.replaced()), (found, []))

        shutil.copy(self.input / "north/a.png", self.input / "z.png")
        self.run_job("--max-video-fps", "1")
        self.assertEqual(self.report("rows", "added", "moved"), [5, 1, 0])

    def test_transforms_follow_their_rows(self):
        definition = workflow({**DETECT, "images": "$steps.turn.image"}, "predictions")
        turn = {"type": "roboflow_core/image_preprocessing@v1", "name": "turn", "image": "$inputs.image"}
        definition["steps"].append({**turn, "task_type": "rotate", "rotation_degrees": 90})
        self.write("workflow.json", definition)
        for name in ("a.png", "b.png"):
            self.put(name, "trio.png")
        self.run_job()
        first = self.lines("out/transforms.jsonl")[0]
        (self.input / "a.png").rename(self.input / "c.png")
        self.put("b.png", "wide.png")
        self.run_job()
        self.assertEqual(self.lines("out/transforms.jsonl")[-1], {**first, "image": "c.png"})
        self.assertEqual([name for name, _ in self.replaced()], ["b.png"])

    def test_a_copy_with_new_times_changes_nothing(self):
        self.put_card(10)
        self.run_job()
        before = self.rows()
        self.put_card(10)
        self.assertNotIn("Since the last run", self.run_job())
        self.assertEqual((self.rows(), self.replaced()), (before, []))

    def test_files_of_one_size_and_time_that_swap_names_swap_rows(self):
        for name, width in (("a.png", 10), ("b.png", 11)):
            self.time = 1_700_000_000
            self.put(name, width)
        self.run_job()
        self.swap("a.png", "b.png")
        self.run_job()
        self.assertEqual((self.rows(), self.replaced()), ([("a.png", 11), ("b.png", 10)], []))

    def test_an_old_row_stays_until_there_is_a_new_one_and_is_then_set_aside(self):
        self.detect()
        self.put("a.png", "trio.png")
        self.put("b.png", "empty.png")
        self.run_job()
        before = self.rows()
        self.put("a.png", b"half copied")
        self.assertIn("1 file replaced", self.run_job(status=3))
        self.assertEqual((self.rows(), self.replaced()), (before, []))
        self.put("a.png", "empty.png")
        self.run_job()
        self.assertEqual([found["predictions"] for _, found in self.rows()], [[], []])
        self.assertEqual((self.replaced(), self.report("rows", "found")), (before[:1], [2, {}]))
        exported = self.framemill("export", "out/replaced-1.jsonl", "--format", "crops", status=2)
        self.assertIn("not the file that the job saw", exported.stderr)

    def test_an_edit_anywhere_in_an_uncompressed_picture_is_noticed(self):
        picture = bytearray(grey_tiff(400, 400, {}))
        self.put("a.tif", bytes(picture))
        self.run_job()
        picture[40_000] = 0
        self.put("a.tif", bytes(picture))
        self.assertIn("1 file replaced", self.run_job())

    def test_an_edit_between_the_samples_of_a_compressed_picture_is_noticed(self):
        self.detect()
        picture = bytearray(png(10, 4).ljust(100_000, b"\0"))
        self.put("a.png", bytes(picture))
        self.run_job()
        self.put("a.png", bytes(picture))
        self.assertNotIn("Since the last run", self.run_job())
        shutil.copytree(self.folder / "out", self.folder / "alone")
        picture[30_000] = 1
        self.put("a.png", bytes(picture))
        for source in ("out", "alone"):
            said = self.framemill("export", source, "--format", "sorted", "-o", f"{source}-sorted", status=2).stderr
            self.assertIn("not the file that the job saw", said)
        self.assertIn("1 file replaced", self.run_job())
        self.assertNotIn("Since the last run", self.run_job())

        (self.input / "a.png").unlink()
        picture[30_000] = 2
        self.put("b.png", bytes(picture))
        self.run_job()
        self.assertEqual(([name for name, _ in self.rows()], len(self.replaced())), (["b.png"], 2))

    def put_noise(self, name, frames):
        noise = f"color=gray:s=320x240:r=25,noise=c0s=60:c0f=t,trim=end_frame={frames}"
        command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", noise, "-c:v", "mjpeg", "-q:v", "1"]
        subprocess.run([*command, self.folder / name], check=True)
        video = (self.folder / name).read_bytes()
        self.put(name, video)
        return video

    def check_that_a_video_is_known_by_all_its_bytes(self, video):
        self.put("a.avi", video)
        self.assertNotIn("Since the last run", self.run_job())
        self.assertEqual((len(self.lines()), self.lines("out/replaced-*")), (40, []))
        # The first entry of a quantisation table, between the fingerprint's samples.
        place = video.index(b"\xff\xdb", len(video) // 4) + 5
        self.put("a.avi", video[:place] + bytes([video[place] + 1]) + video[place + 1 :])
        said = self.framemill("export", "out", "--format", "sorted", "-o", "sorted", status=3).stderr
        self.assertIn("not the file that the job saw", said)
        self.assertIn("1 file replaced", self.run_job())
        self.assertEqual((len(self.lines()), len(self.lines("out/replaced-*"))), (40, 40))

    def test_a_video_is_known_by_all_its_bytes(self):
        self.detect()
        video = self.put_noise("a.avi", 40)
        self.run_job()
        self.check_that_a_video_is_known_by_all_its_bytes(video)

    def test_so_is_a_video_that_a_shard_has_done(self):
        self.detect()
        video = self.put_noise("a.avi", 40)
        manifest = json.loads(self.framemill("shard", "split", *self.command()[1:]).stdout)["manifest"]
        self.framemill("shard", "run", "--manifest", manifest, "--index", "0")
        self.framemill("shard", "merge", "--manifest", manifest)
        self.check_that_a_video_is_known_by_all_its_bytes(video)

    def test_an_unfinished_video_goes_on_only_if_its_checksum_shows_it_to_be_the_same(self):
        video = self.put_noise("a.avi", 40)
        for checksum, set_aside in (("checksum", 0), ("0", 40)):
            self.run_job("--overwrite")
            with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
                store.execute("UPDATE inputs SET is_finished = 0, next_frame = 40")
                store.execute(f"UPDATE spans SET checksum = {checksum}")
            self.put("a.avi", video)
            self.run_job()
            self.assertEqual((len(self.lines()), len(self.lines("out/replaced-*"))), (40, set_aside))

    def spoil_unnoticed(self, name):
        """The picture would fail if it were processed again."""
        status = (self.input / name).stat()
        (self.input / name).write_bytes(b"x" * status.st_size)
        os.utime(self.input / name, ns=(status.st_atime_ns, status.st_mtime_ns))

    def test_no_work_is_lost_with_the_results_file(self):
        self.put_card(10)
        self.run_job()
        self.spoil_unnoticed("DCIM/0.png")
        results = self.folder / "out/results.jsonl"
        before = results.read_bytes()
        results.unlink()
        self.assertIn("written again", self.run_job())
        self.assertEqual(results.read_bytes(), before)
        results.write_bytes(before[:-20])
        self.assertIn("kept as results-kept-1.jsonl", self.run_job())
        self.assertEqual(results.read_bytes(), before)

    def test_results_without_a_spare_copy_outlast_an_editor_and_are_never_redone_in_silence(self):
        self.put("caf\xe9.png", 10)
        self.put("b.png", 11)
        self.run_job("--job-id", "mine")
        self.spoil_unnoticed("b.png")
        results, spare = self.folder / "out/results.jsonl", self.folder / "out/.framemill/spare-rows"
        before = results.read_bytes()
        text = before.decode()
        for saved in (
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.replace("\n", "\r\n").encode("utf-16"),
            text.rstrip().encode(),
            (text + "\n").encode(),
        ):
            spare.unlink()
            results.write_bytes(saved)
            self.run_job()
            self.assertEqual(results.read_bytes(), before)

        spare.write_bytes(before.replace(b"11", b"13"))
        results.write_bytes(before.replace(b"11", b"12"))
        for words in ("backup", "--output", "--overwrite"):
            self.assertIn(words, self.run_job(status=2))
        self.assertIn("backup", self.framemill("batch-processing", "restart-job", "-j", "mine", status=1).stdout)
        self.assertEqual((results.read_bytes(), self.report("state")), (before.replace(b"11", b"12"), ["done"]))
        results.unlink()
        self.run_job(status=2)
        results.write_bytes(before)
        self.run_job()

    def test_numbers_from_an_edited_results_file_say_so(self):
        self.detect()
        self.put("a.png", "trio.png")
        self.put("b.png", "trio.png")
        self.run_job()
        results = self.folder / "out/results.jsonl"
        for command in (["summary", "out"], ["export", "out"]):
            self.assertNotIn("edited", self.framemill(*command).stderr)
            results.write_text(results.read_text().splitlines()[0] + "\n")
            self.assertIn("has been edited", self.framemill(*command).stderr)
            results.unlink()
            self.assertIn("run the job again", self.framemill(*command, status=2).stderr)
            self.run_job()

    def test_results_that_an_editor_has_saved_can_be_exported(self):
        self.detect()
        self.put("a.png", "trio.png")
        self.run_job()
        self.framemill("export", "out", "--format", "csv", "-o", "before.csv")
        results = self.folder / "out/results.jsonl"
        results.write_bytes(results.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
        self.framemill("export", "out", "--format", "csv", "-o", "after.csv")
        self.assertEqual((self.folder / "after.csv").read_bytes(), (self.folder / "before.csv").read_bytes())

    def test_a_bad_copy_that_is_made_good_is_redone(self):
        noise = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=gray:s=320x240:r=5:d=4,noise=c0s=60:c0f=t"]
        for name, options in (("a.jpg", ["-frames:v", "1"]), ("a.avi", ["-c:v", "mjpeg"])):
            with self.subTest(name):
                subprocess.run([*noise, *options, "-q:v", "1", self.folder / name], check=True)
                good = (self.folder / name).read_bytes()
                hole = len(good) // 3
                self.put(name, good[:hole] + b"\xff\xd9" * 500 + good[hole + 1000 :])
                self.run_job()
                self.assertEqual(len(self.lines("out/doubts.jsonl")), 1)
                self.assertNotIn("Since the last run", self.run_job())
                self.time -= 1
                self.put(name, good)
                self.assertIn("1 file replaced", self.run_job())
                self.assertEqual(self.lines("out/doubts.jsonl"), [])

    def test_a_renamed_file_gets_pictures_of_its_own_name(self):
        definition = workflow(MEASURE, "output")
        definition["outputs"].append({"type": "JsonField", "name": "picture", "selector": "$inputs.image"})
        self.write("workflow.json", definition)
        self.put("a.png", 10)
        self.run_job("--save-image-outputs")
        (self.input / "a.png").rename(self.input / "b.png")
        self.put("a.png", 11)
        self.run_job("--save-image-outputs")
        saved = [(self.folder / "out" / row["picture"]["value"]).read_bytes() for row in self.lines()]
        self.assertEqual([int.from_bytes(picture[16:20], "big") for picture in saved], [11, 10])

    def test_changed_sidecars_redo_their_files(self):
        self.write("workflow.json", workflow(MEASURE, "output", {"type": "WorkflowParameter", "name": "site"}))
        self.put_card(10)
        for site in ("north", "south"):
            for number in range(4):
                self.write(f"in/DCIM/{number}.png.json", {"site": site})
            self.run_job("--metadata-mapping", "site=site")
            self.assertEqual([row["site"] for row in self.lines()], [site] * 4)
        self.assertEqual([row["site"] for row in self.lines("out/replaced-1.jsonl")], ["north"] * 4)

    def test_no_export_uses_a_file_that_the_job_never_saw(self):
        self.detect()
        for name in ("a.png", "b.png"):
            self.put(name, "empty.png")
        self.run_job()
        shutil.copytree(self.folder / "out", self.folder / "alone")
        self.put("a.png", "trio.png")
        self.put("b.png", "empty.png")
        for source in ("out", "alone"):
            for name in ("sorted", "yolo", "annotated"):
                with self.subTest(source=source, format=name):
                    target = self.folder / f"{source}-{name}"
                    said = self.framemill("export", source, "--format", name, "-o", target, status=3).stderr
                    self.assertIn("a.png is not the file that the job saw", said)
                    self.assertEqual({path.stem for path in target.rglob("[ab].*")}, {"b"})

    def test_a_staged_batch_is_guarded_too(self):
        self.put_card(10)
        self.framemill("data-staging", "create-batch-of-images", "-b", "card", "--images-dir", "in/DCIM")
        words = "batch-processing process-images-with-workflow -b card -w workflow.json --job-id job --wait"
        self.framemill(*words.split())
        restart = ["batch-processing", "restart-job", "-j", "job", "--wait"]
        self.swap("DCIM/0.png", "DCIM/1.png")
        self.framemill(*restart)
        expected = [("0.png", 11), ("1.png", 10), ("2.png", 12), ("3.png", 13)]
        self.assertEqual(self.rows("data/jobs/job/results.jsonl"), expected)
        self.assertEqual(self.ask("batch-processing", "show-job-details", "-j", "job")["moved"], 2)
        self.put_card(30)
        self.assertIn("other contents", self.framemill(*restart, status=1).stdout)

    def test_a_copied_output_goes_on_as_a_job_of_its_own(self):
        self.put("a.png", 10)
        self.run_job()
        for name in ("copy", "late"):
            shutil.copytree(self.folder / "out", self.folder / name)
        (self.input / "a.png").unlink()
        self.put("b.png", 11)
        self.run_job("--output", "copy")
        self.assertEqual(self.rows("copy/results.jsonl"), [("a.png", 10), ("b.png", 11)])
        self.assertEqual(self.rows(), [("a.png", 10)])

        # The original goes on too, to other rows of the same length.
        (self.input / "b.png").unlink()
        self.put("c.png", 10)
        self.run_job()
        self.assertEqual(self.rows(), [("c.png", 10)])
        self.assertIn("1 file moved", self.run_job("--output", "late"))
        self.assertEqual(self.rows("late/results.jsonl"), [("c.png", 10)])

    def test_rows_of_an_earlier_job_that_a_backup_brings_back_are_ignored(self):
        self.put_card(100)
        self.run_job("--aggregation-format", "csv")
        shutil.copytree(self.folder / "out", self.folder / "mirror")
        self.put_card(10)
        self.run_job("--overwrite")
        expected = self.rows()
        shutil.copytree(self.folder / "out", self.folder / "mirror", dirs_exist_ok=True)
        shutil.rmtree(self.folder / "out")
        (self.folder / "mirror").rename(self.folder / "out")
        self.run_job()
        self.assertEqual(self.rows(), expected)

    def test_finished_results_stay_in_sight_while_the_job_goes_on(self):
        self.put("a.png", 10)
        self.run_job()
        for number in range(2000):
            self.put(f"b{number}.png", 11)
        with subprocess.Popen([os.environ["FRAMEMILL"], *self.command("--data-dir", "data")], cwd=self.folder) as job:
            while job.poll() is None and not any(self.folder.glob("out/.framemill/rows-*")):
                os.sched_yield()
            job.kill()
        self.assertEqual(self.rows()[0], ("a.png", 10))

    def test_a_folder_that_cannot_be_listed_is_a_failure_until_it_can(self):
        self.put("a/1.png", 10)
        self.put("b/1.png", 11)
        (self.input / "b").chmod(0)
        as_a_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        result = self.run_unchecked(*as_a_user)
        (self.input / "b").chmod(0o755)
        self.assertEqual(result.returncode, 3, result.stderr)
        failures = self.lines("out/failures.jsonl")
        self.assertEqual([(line["image"], line["cause"]) for line in failures], [("b/", "unreadable")])
        self.run_job()
        self.assertEqual(self.report("rows", "failed"), [2, 0])

    def test_a_full_temporary_folder_stops_no_job(self):
        # So many long names that the store has to sort them on disk.
        self.put("first.png", 10)
        for number in range(20_000):
            os.link(self.input / "first.png", self.input / f"{number:0200}.png")
        temporary = self.folder / "temporary"
        temporary.mkdir()
        with faults(folder=temporary, at=1, mode="full"), mock.patch.dict(os.environ, TMPDIR=str(temporary)):
            self.run_job()
        self.assertEqual(self.report("rows"), [20_001])

    def change_at_random(self, chance, files):
        """`files` has the width of each picture, by name."""
        name, other = chance.sample(sorted(files), 2)
        target = f"{chance.choice('abc')}/{chance.randrange(8)}.png"
        (self.input / target).parent.mkdir(exist_ok=True)
        action = chance.choice(["add", "delete", "rename", "copy", "edit", "swap", "touch", "swap folders"])
        if action in ("add", "edit") or len(files) < 5:
            path = name if action == "edit" else target
            # Some are pictures that the job has seen before.
            files[path] = chance.randrange(10, 50)
            self.put(path, files[path])
        elif action == "delete":
            (self.input / name).unlink()
            del files[name]
        elif action == "rename":
            (self.input / name).replace(self.input / target)
            files[target] = files.pop(name)
        elif action == "swap folders":
            if name[0] != target[0]:
                self.swap(name[0], target[0])
                folders = {name[0]: target[0], target[0]: name[0]}
                moved = {folders.get(path[0], path[0]) + path[1:]: width for path, width in files.items()}
                files.clear()
                files.update(moved)
        elif action == "swap":
            self.swap(name, other)
            files[name], files[other] = files[other], files[name]
        else:
            path = target if action == "copy" else name
            files[path] = files[name]
            self.put(path, files[path])

    def test_no_row_is_ever_lost_doubled_or_paired_with_other_contents(self):
        def widths(rows):
            return Counter(width for _, width in rows)

        def without_folders(rows):
            """A file that is gone follows its folder."""
            return {(os.path.basename(name), width) for name, width in rows}

        seed = int(os.environ.get("FRAMEMILL_SEED", "0"))
        chance = random.Random(seed)
        files = {f"a/{number}.png": 10 + number for number in range(8)}
        for name, width in files.items():
            self.put(name, width)
        self.run_job()
        for run in range(int(os.environ.get("FRAMEMILL_SOAK", "40"))):
            where = f"FRAMEMILL_SEED={seed}, run {run}"
            before, aside = self.rows(), self.replaced()
            for _ in range(chance.randint(1, 6)):
                self.change_at_random(chance, files)
            result = self.run_unchecked()
            rows = self.rows()
            if "other contents" in result.stderr:
                self.assertGreaterEqual(sum(files.get(name, width) != width for name, width in before), 3, where)
                self.assertEqual(rows, before, where)
                self.run_job("--overwrite")
                continue
            self.assertEqual(result.returncode, 0, where + result.stderr)
            self.assertEqual([row for row in rows if row[0] in files], sorted(files.items()), where)
            self.assertLessEqual(
                without_folders(row for row in rows if row[0] not in files), without_folders(before), where
            )
            self.assertFalse(widths(rows) - (widths(before) | widths(files.items())), where + ": doubled")
            self.assertFalse(widths(before) - widths(rows + self.replaced()), where + ": lost")
            self.assertLessEqual(set(aside), set(self.replaced()), where)
            self.assertEqual(self.report("rows"), [len(rows)], where)


if __name__ == "__main__":
    unittest.main()

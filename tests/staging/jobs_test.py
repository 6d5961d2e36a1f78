"""`framemill batch-processing`, and the batches that jobs yield."""

import json
import os
import re
import tarfile
import unittest
from urllib.parse import unquote, urlparse

from staging_site import MODELS, StagingTest, files_below, lines_of


class JobsTest(StagingTest):
    def test_roboflow_script_gives_the_rows_of_run(self):
        self.write("p.json", {"site": "dock"})
        script = [
            "data-staging create-batch-of-images -b photos -bn Photos -ds local-directory --images-dir photos -a KEY",
            "batch-processing process-images-with-workflow -b photos -w detect --workflow-params=p.json -jn -mt "
            "-j first -mt=cpu -ms l -ib inference-models --image-input-name image --no-save-image-outputs "
            "--aggregation-format jsonl --max-runtime-seconds 3600 --max-parallel-tasks 4 --no-debug-mode "
            f"--max-image-failure-rate 0.5 --api-key KEY --models-dir {MODELS}",
            "batch-processing show-job-details -j first --wait",
            "batch-processing list-jobs -p 2",
            "data-staging export-batch -b first-export -t exported --no-override-existing",
        ]
        said = [self.framemill("rf-cloud", *line.split()).stdout for line in script]
        self.assertEqual(said[1], "Triggered job with ID: first\n")
        self.assertIn("Batch Job Overview [id=first]", said[2])
        self.assertEqual(re.findall(r"Output Batches +(\S+)", said[2]), ["first-processing", "first-export"])
        self.assertRegex(said[3], r"first +-mt +export +done +0 +2 of 2 inputs")

        run = "run --workflow detect --workflow-params p.json --input photos --output out --machine-type cpu"
        self.framemill(*run.split(), "--models-dir", MODELS)
        exported = self.folder / "exported/results"
        self.assertEqual((exported / "results.jsonl").read_text(), (self.folder / "out/results.jsonl").read_text())
        self.assertEqual([row["site"] for row in lines_of(exported / "results.jsonl")], ["dock", "dock"])
        report, details = json.loads((exported / "job.json").read_text()), self.job("first")
        self.assertEqual({key: details[key] for key in report}, report)
        self.assertEqual((details["workers"], details["input_batch"]), (1, "photos"))

    def test_videos_are_sub_sampled(self):
        self.add("photos/gate.mp4", "crossing.mp4")
        self.staging("create-batch-of-videos -b clips -v photos")
        self.assertIn("Use process-videos-with-workflow", self.process("", batch="clips", status=1))
        job = json.loads(self.process("--max-video-fps 5 --wait --json", batch="clips", kind="videos"))
        self.assertRegex(job["job_id"], "^job-[a-z0-9]{12}$")
        rows = self.rows(job["job_id"])
        self.assertGreater(len(rows), 1)
        self.assertEqual(
            [(row["video"], round(5 * row["timestamp"])) for row in rows],
            [("gate.mp4", tick) for tick in range(len(rows))],
        )

    def test_pause_resume_abort_restart_delete(self):
        self.stage()
        with self.queue_held():
            self.process("-j one")
            self.assertEqual(self.process("-j one"), "Triggered job with ID: one\n")
            self.assertIn("other work", self.process("-j one --save-image-outputs", status=1))
            self.assertIn("is still queued", self.staging("export-batch -b one-export -t early", status=1))
            self.assertEqual(json.loads(self.processing("pause-job -j one"))["state"], "paused")
            self.assertEqual(json.loads(self.processing("resume-job -j one"))["state"], "queued")
            self.assertEqual(json.loads(self.processing("abort-job -j one --wait"))["state"], "aborted")
        self.assertEqual(self.rows("one"), [])
        self.assertIn("Restart this one", self.processing("resume-job -j one", status=1))
        job = json.loads(self.processing("restart-job -j one -mt cpu --workers-per-machine 2 --wait --json"))
        self.assertEqual((job["state"], job["workers"]), ("done", 2))
        self.assertEqual([row["image"] for row in self.rows("one")], ["a.png", "b.png"])

        self.content("one-export")
        self.processing("delete-job -j one")
        self.assertEqual(self.processing("list-jobs"), "No jobs found\n")
        self.assertEqual(self.batches(), ["photos"])
        self.assertEqual(list(self.data.rglob("results*")), [])

    def test_a_job_goes_on_once_its_moved_files_are_staged_anew(self):
        self.stage()
        with self.queue_held():
            self.process("-j one")
            self.processing("pause-job -j one")
        (self.folder / "photos").rename(self.folder / "moved")
        self.assertIn("Stage the files' new folder", self.processing("resume-job -j one --input moved", status=1))
        self.staging("create-batch-of-images -b photos --images-dir moved")
        self.processing("resume-job -j one --wait")
        self.assertEqual([row["image"] for row in self.rows("one")], ["a.png", "b.png"])

    def test_sidecars_feed_inputs_and_a_missing_one_fails_its_image(self):
        self.write("photos/a.png.json", {"place": "dock"})
        self.stage()
        self.process("-j one -imp metadata -mm site=place --chunk-size 1 --wait", status=3)
        self.assertEqual([(row["image"], row["site"]) for row in self.rows("one")], [("a.png", "dock")])
        self.assertRegex(self.processing("show-job-details -j one"), r"Error Details\n1 +bad_metadata .*b\.png\.json")
        self.assertEqual(
            self.job("one")["stages"][0]["tasks"], {"waiting": 0, "running": 0, "succeeded": 1, "failed": 1}
        )

        self.assertEqual(self.processing("fetch-logs -j one --log-severity info -o logs/info.jsonl"), "")
        records = lines_of(self.folder / "logs/info.jsonl")
        self.assertEqual({record["severity"] for record in records}, {"info"})
        self.assertEqual(records[-1]["payload"], {"message": "The job is done."})

    def test_export_batch_is_an_archive_of_the_output_folder(self):
        self.add("photos/" + "żółw" * 20 + ".png", "small.png")
        self.stage()
        self.process("-j one --save-image-outputs --aggregation-format csv --output out --wait")
        self.assertEqual(list(self.data.rglob("*.tar.gz")), [])

        def unpacked():
            (file,) = self.content("one-export")
            with tarfile.open(unquote(urlparse(file["download_url"]).path), "r:gz") as archive:
                return {member.name: archive.extractfile(member).read() for member in archive}

        self.assertEqual(len(unpacked()), 6)
        self.assertEqual(unpacked(), files_below(self.folder / "out"))
        self.staging("export-batch -b one-export -t plain")
        self.assertEqual(files_below(self.folder / "plain/results"), unpacked())
        self.staging("export-batch -b one-export -t packed --keep-archives")
        self.assertEqual(list(files_below(self.folder / "packed")), ["results/results.tar.gz"])

        self.add("photos/c.png", "odd.png")
        self.stage()
        self.process("-j one --save-image-outputs --aggregation-format csv --output out --wait")
        self.assertEqual(len(unpacked()), 7)
        self.staging("export-batch -b one-export -t plain")
        self.assertEqual(files_below(self.folder / "plain/results"), files_below(self.folder / "out"))

    def test_saved_images_feed_another_job(self):
        self.stage()
        self.process("-j one --save-image-outputs --wait")
        self.assertIn("It has: results, image-outputs", self.process("-p nope", batch="one-processing", status=1))
        self.process("-j two -p image-outputs --wait", batch="one-processing")
        saved = [row["picture"]["value"] for row in self.rows("one")]
        self.assertEqual(["image-outputs/" + row["image"] for row in self.rows("two")], saved)

    def test_saved_videos_are_exported_and_feed_another_job(self):
        self.add("photos/gate.mp4", "crossing.mp4")
        self.staging("create-batch-of-videos -b clips -v photos")
        for job, more in [("one", ""), ("both", "--save-image-outputs")]:
            self.process(f"-j {job} --save-video {more} --max-video-fps 2 --wait", batch="clips", kind="videos")
            (video,) = (self.data / "jobs" / job / "image-outputs").rglob("*.mp4")
            for stage, folder in [("processing", "video-outputs"), ("export", "results/image-outputs")]:
                target = self.folder / job / stage
                self.staging(f"export-batch -b {job}-{stage} -t", target)
                videos = {name: data for name, data in files_below(target).items() if name.endswith(".mp4")}
                self.assertEqual(videos, {f"{folder}/{video.name}": video.read_bytes()})
        self.process("-j two --wait", batch="both-processing", kind="videos")
        self.assertEqual([row["video"] for row in self.rows("two")], [video.name] * len(self.rows("both")))

    def test_a_kept_batch_outlives_what_is_done_to_its_sibling(self):
        self.stage()
        for job, kept, other in [("one", "export", "processing"), ("two", "processing", "export")]:
            self.process(f"-j {job} --wait")
            self.staging(f"keep-batch -b {job}-{kept}")
            self.assertIn(f"kept batch '{job}-{kept}'", self.staging(f"delete-batch -b {job}-{other}", status=1))
            self.staging(f"keep-batch -b {job}-{other} --undo")
            self.sql(f"UPDATE jobs SET updated = updated - {8 * 24 * 3600_000_000}")
            self.assertEqual(len(self.rows(job)), 2)
            results = self.data / "jobs" / job
            self.assertEqual(
                self.staging(f"delete-batch -b {job}-{kept}"),
                f"Deleted the batches {job}-processing and {job}-export, and the job's results in {results}.\n",
            )
            self.assertEqual((self.batches(), results.exists()), (["photos"], False))
        self.process("-j mine --output out --wait")
        reply = json.loads(self.staging("delete-batch -b mine-export --json"))
        self.assertEqual(reply["deleted_batches"], ["mine-processing", "mine-export"])
        self.assertIsNone(reply["deleted_results"])

    def test_a_job_is_not_deleted_while_an_unfinished_one_reads_its_results(self):
        self.stage()
        for source, reader, more in [("one", "two", ""), ("mine", "three", "--output out")]:
            self.process(f"-j {source} --save-image-outputs {more} --wait")
            with self.queue_held():
                self.process(f"-j {reader}", batch=f"{source}-processing")
                self.processing(f"pause-job -j {reader}")
            self.assertIn(f"unfinished job '{reader}'", self.processing(f"delete-job -j {source}", status=1))
            self.processing(f"resume-job -j {reader} --wait")
            self.processing(f"delete-job -j {source}")
            self.assertEqual(len(self.rows(reader)), 2)

    def test_exports_outlive_the_results_that_they_were_made_from(self):
        self.stage()
        self.process("-j one --wait")
        self.process("-j two --wait")
        for job in ["one", "two"]:
            self.assertEqual(self.start("export", job, "--format", "jsonl").wait(), 0)
        self.processing("delete-job -j one")
        self.staging("delete-batch -b two-export")
        for job in ["one", "two"]:
            self.assertEqual([path.name for path in (self.data / "jobs" / job).iterdir()], ["exports"])

    def test_a_batch_made_anew_is_other_work(self):
        self.stage()
        self.process("-j one --wait")
        self.staging("delete-batch -b photos")
        (self.folder / "photos/b.png").rename(self.folder / "photos/c.png")
        self.stage()
        self.assertIn("an earlier one with this id", self.process("-j one --wait", status=1))
        self.process("-j two --wait")
        self.assertIn("was deleted", self.processing("restart-job -j one --wait", status=1))
        self.assertEqual([row["image"] for row in self.rows("one")], ["a.png", "b.png"])
        self.process("-j one --overwrite --wait")
        self.assertEqual([row["image"] for row in self.rows("one")], ["a.png", "c.png"])

    def test_expiry_spares_what_is_kept_needed_or_the_users(self):
        for batch in ["photos", "needed", "kept"]:
            self.stage(batch)
        self.process("-j plain --wait")
        self.process("-j mine --output out --wait")
        self.process("-j saved --wait")
        with self.queue_held():
            self.process("-j later", batch="needed")
            self.processing("abort-job -j later")
        self.staging("keep-batch -b kept")
        self.staging("keep-batch -b saved-export")
        self.content("mine-export")
        self.content("saved-export")
        own = files_below(self.folder / "photos"), files_below(self.folder / "out")

        def pass_hours(hours):
            self.sql(f"UPDATE batches SET renewed = renewed - {hours * 3600_000_000}")
            self.sql(f"UPDATE jobs SET updated = updated - {hours * 3600_000_000}")
            for folder in (self.data / "staging").iterdir():
                os.utime(folder, (folder.stat().st_mtime - hours * 3600,) * 2)

        pass_hours(7 * 24 - 1)
        self.assertEqual(len(self.batches()), 11)
        self.assertEqual(len(list(self.data.rglob("*.tar.gz"))), 2)
        pass_hours(2)
        outputs = [
            f"{job}-{stage}" for job in ["later", "mine", "plain", "saved"] for stage in ["export", "processing"]
        ]
        self.assertEqual(self.batches(), sorted(["kept", "needed", *outputs]))
        self.assertEqual((files_below(self.folder / "photos"), files_below(self.folder / "out")), own)
        self.assertEqual([path.parent.stem for path in self.data.rglob("*.tar.gz")], ["saved-export"])
        self.assertEqual(len(self.rows("plain")), 2)
        self.assertIn("unfinished job 'later'", self.staging("delete-batch -b needed", status=1))

        self.processing("restart-job -j later --wait")
        self.staging("keep-batch -b kept --undo")
        self.assertEqual(self.batches(), outputs)

    def test_results_show_their_size_and_go_without_the_users_files(self):
        self.stage()
        self.process("-j one --wait")
        results = self.data / "jobs/one"
        size = sum(path.stat().st_size for path in results.rglob("*") if path.is_file())
        batches = {batch["batch_id"]: batch for batch in json.loads(self.staging("list-batches --json"))}
        self.assertEqual([batches["one-processing"][key] for key in ["expires_at", "stored_bytes"]], [None, size])
        self.assertEqual(batches["one-export"]["stored_bytes"], 0)
        notes = self.write(results / "notes.txt", "mine")
        self.staging("delete-batch -b one-export")
        self.assertEqual(list(results.iterdir()), [notes])
        self.assertRegex(self.processing("show-job-details -j one"), "Output Batches +deleted")

    def test_refusals(self):
        self.stage()
        self.stage("one-export")
        self.assertRegex(self.processing("abort-job -j nope", status=1), "^Command failed. Cause: There is no job")
        self.assertIn(
            "--machine-type gpu", self.processing("trt-compile -m a/1 -d nvidia-l4 -d nvidia-t4 -jn x", status=1)
        )
        self.assertIn("Choose another --job-id", self.process("-j one", status=1))
        self.assertIn("There is no batch", self.process("", batch="../nope", status=1))
        self.assertIn("must start with", self.process(f"--notifications-url {self.folder.as_uri()}", status=1))
        for bad_usage in ["-mt GPU", "-mm site=", "-mtx cpu", "--input photos"]:
            self.process(bad_usage, status=2)
        self.processing("list-jobs -p 0", status=2)
        self.assertEqual(self.processing("list-jobs --json"), "[]\n")


if __name__ == "__main__":
    unittest.main()

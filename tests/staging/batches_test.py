"""`framemill data-staging` on local folders."""

import json
import unittest

from staging_site import StagingTest, files_below, lines_of


class BatchesTest(StagingTest):
    def test_files_are_staged_by_reference(self):
        self.assertEqual(self.staging("list-batches"), "No batches found\n")
        self.add("photos/c d%.PNG", "odd.png")
        self.add("photos/gate.mp4", "crossing.mp4")
        self.add("photos/below/a.png", "odd.png")
        before = sorted((self.folder / "photos").rglob("*"))
        said = self.framemill(
            "data-staging", "create-batch-of-images", "-b", "photos", "-bn", "Site", "--images-dir=photos"
        )
        self.assertIn("1 subfolder", said.stderr)
        self.assertIn("create-batch-of-videos", said.stderr)
        urls = [(self.folder / "photos" / name).resolve().as_uri() for name in ["a.png", "b.png", "c d%.PNG"]]
        self.assertEqual([file["download_url"] for file in self.content("photos")], urls)
        self.assertEqual(sorted((self.folder / "photos").rglob("*")), before)
        self.assertEqual(list(self.data.rglob("*.png")), [])
        self.assertRegex(self.staging("list-batches -p 1"), r"photos +Site +images +\d\d/\d\d/\d{4} +simple-batch")
        self.assertRegex(self.staging("show-batch-details -b photos"), r"Files Count +3")
        self.staging("list-batch-content -b photos -l 2 -o two.jsonl")
        self.assertEqual(lines_of(self.folder / "two.jsonl"), self.content("photos")[:2])

        self.staging("create-batch-of-images -b photos --images-dir photos --recursive")
        self.assertEqual(self.names("photos"), ["a.png", "b.png", "below/a.png", "c d%.PNG"])
        self.staging("delete-batch -b photos")
        self.assertEqual(self.batches(), [])
        self.assertEqual(sorted((self.folder / "photos").rglob("*")), before)

    def test_a_name_never_comes_to_mean_another_file(self):
        self.stage()
        self.add("more/a.png", "odd.png")
        self.add("more/0.png", "odd.png")
        self.assertIn("as 'a.png'", self.staging("create-batch-of-images -b photos --images-dir more", status=1))
        self.assertEqual(self.names("photos"), ["a.png", "b.png"])

    def test_export_resumes_and_replaces_only_when_told(self):
        def export(more=""):
            report = json.loads(self.staging(f"export-batch -b photos -t copy --json {more}"))
            return report["copied"], report["already_there"]

        self.write("photos/a.png.json", {"place": "dock"})
        self.stage()
        mine = self.write("copy/b.png", "mine")
        self.assertIn("is in the way", self.staging("export-batch -b photos -t copy", status=1))
        self.assertEqual(files_below(self.folder / "copy"), {"b.png": b'"mine"'})
        self.assertEqual(export("--override-existing"), (3, 0))
        self.assertEqual(export(), (0, 3))

        log = self.folder / "copy/.export_log.jsonl"
        log.write_bytes(log.read_bytes()[:-20])
        mine.unlink()
        self.add("photos/a.png", "odd.png")
        self.assertEqual(export(), (2, 1))
        self.assertEqual(files_below(self.folder / "copy"), files_below(self.folder / "photos"))
        self.assertEqual(lines_of(log)[-1]["local_path"], str(mine.resolve()))

        self.staging("export-batch -b photos -t photos --override-existing")
        self.assertEqual(files_below(self.folder / "copy"), files_below(self.folder / "photos"))

    def test_refusals_name_the_alternative(self):
        self.stage()
        self.add("clips/gate.mp4", "crossing.mp4")
        for words, remedy in [
            ("create-batch-of-images -b x -ds roboql -q tag:car", "--images-dir"),
            ("create-batch-of-videos -b x -ds cloud-storage -bp s3://bucket/clips", "references-file"),
            ("create-batch-of-images -b x --images-dir gs://bucket", "Mount the bucket"),
            ("create-batch-of-images -b x", "--images-dir"),
            ("create-batch-of-images -b x -ds references-file", "needs --references"),
            ("create-batch-of-images -b x --images-dir nope", "Check the path"),
            ("create-batch-of-images -b x --images-dir clips", "Use create-batch-of-videos"),
            ("create-batch-of-images -b ../x --images-dir photos", "cannot be a batch id"),
            ("create-batch-of-videos -b photos -v clips", "holds images"),
            ("list-batch-content -b photos -pn results", "has no parts"),
        ]:
            with self.subTest(words):
                self.assertIn(remedy, self.staging(words, status=1))
        self.assertEqual(self.batches(), ["photos"])


if __name__ == "__main__":
    unittest.main()

"""Today's program opens all that each release has stored."""

import json
import shutil
import sqlite3
import tarfile
import unittest
from contextlib import closing
from pathlib import Path

from program import ProgramTest

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def tracking_of(rows):
    """Without the confidences, whose last digits differ between processors."""
    return [
        (row["frame_number"], row["entered"], row["left"], [one["tracker_id"] for one in row["tracked"]["predictions"]])
        for row in rows
    ]


class StoredTest(ProgramTest):
    def releases(self):
        self.assertTrue(ARCHIVES)
        parent = self.folder
        for archive in ARCHIVES:
            self.folder = parent / archive.name
            with tarfile.open(archive) as files:
                files.extractall(self.folder, filter="data")
            self.pretend_it_was_always_here()
            yield archive.name

    def pretend_it_was_always_here(self):
        paths = {"old": (self.folder / "origin").read_text(), "new": str(self.folder)}
        for listing in self.folder.glob("data/staging/*/*"):
            listing.write_text(listing.read_text().replace(paths["old"], paths["new"]))
        columns = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        with closing(sqlite3.connect(self.folder / "data/framemill.db")) as store, store:
            for table, name in store.execute(columns + " AND c.type = 'TEXT'").fetchall():
                change = f'UPDATE {table} SET "{name}" = replace("{name}", :old, :new) WHERE instr("{name}", :old)'
                store.execute(change, paths)

    def test_a_finished_job_and_its_batches_are_whole(self):
        for release in self.releases():
            with self.subTest(release):
                job = self.ask("batch-processing", "show-job-details", "-j", "finished")
                self.assertEqual((job["state"], job["rows"]), ("done", 2))
                staged = self.ask("data-staging", "list-batch-content", "-b", "photos")
                self.assertEqual([file["file_name"] for file in staged], ["small.png", "trio.png"])
                self.framemill("data-staging", "export-batch", "-b", "finished-export", "-t", "exported")
                self.assertEqual(len(rows_of(self.folder / "exported/results/results.jsonl")), 2)
                self.framemill("export", "finished", "--format", "csv", "--output", "found.csv")
                self.assertIn("trio.png", (self.folder / "found.csv").read_text())

    def test_a_paused_video_goes_on_with_its_trackers_and_its_model(self):
        for release in self.releases():
            with self.subTest(release):
                results = self.folder / "counts/results.jsonl"
                before = results.read_bytes()
                shutil.copytree(self.folder / "videos", self.folder / "again")
                self.framemill("run", "--workflow", "count", "--input", "again", "--output", "fresh")
                expected = rows_of(self.folder / "fresh/results.jsonl")
                self.assertLess(len(before.splitlines()), len(expected))

                self.framemill("batch-processing", "resume-job", "-j", "paused", "--wait")
                self.assertTrue(results.read_bytes().startswith(before))
                self.assertEqual(tracking_of(rows_of(results)), tracking_of(expected))
                # It went on, and did not start afresh.
                self.assertEqual(self.ask("batch-processing", "show-job-details", "-j", "paused")["warnings"], [])


if __name__ == "__main__":
    unittest.main()

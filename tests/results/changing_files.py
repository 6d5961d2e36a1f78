"""A job on photos and videos with capture times, whose files the test then changes."""

import json
import subprocess

from export_site import FIXTURES
from objects_commands_test import ObjectsTest
from pictures import png, tiff_structure
from program import faults

GATE = "gate=131,0,131,192"


def with_chunks(name, chunks_of):
    """A fixture, with the chunks that follow the header of another PNG."""
    picture, end_of_header = (FIXTURES / "media" / name).read_bytes(), 33
    start = chunks_of.index(b"eXIf") - 4
    length = int.from_bytes(chunks_of[start : start + 4], "big") + 12
    return picture[:end_of_header] + chunks_of[start : start + length] + picture[end_of_header:]


class LaterChangesTest(ObjectsTest):
    def photo(self, path, time, name="trio.png"):
        self.put("in/" + path, with_chunks(name, png(1, 1, exif=tiff_structure({0x8769: {0x9003: "2024:05:" + time}}))))

    def video(self, path, padding=0):
        self.put("in/" + path, (FIXTURES / "media/crossing.mkv").read_bytes() + bytes(padding))

    def video_in_utc(self, path):
        header = ["-metadata", "creation_time=2024-05-01T08:00:00Z", "-c", "copy", self.put("in/" + path, b"")]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", FIXTURES / "media/crossing.mkv", *header], check=True)

    def move(self, before, after):
        (self.folder / "in" / after).parent.mkdir(exist_ok=True)
        (self.folder / "in" / before).rename(self.folder / "in" / after)

    def stop_run_once(self, has_happened):
        """The disk fills one write later each time."""
        for write in range(1, 200):
            (self.folder / "counter").unlink(missing_ok=True)
            with faults(folder=self.folder, at=write, mode="full"), self.assertRaises(AssertionError):
                self.run_job("detect")
            if has_happened():
                return
        self.fail("It never happened.")

    def summary(self, source="out"):
        return self.ask("summary", source)

    def setup(self):
        return json.loads(self.counting("--json").stdout)

"""A recording that a camera has cut into files counts as the whole one does, and separate clips stay apart."""

import os
import subprocess
import unittest
from itertools import pairwise
from pathlib import Path

from export_site import box, found
from handover_test import Page, workbook
from objects_commands_test import ObjectsTest

SIDE, RATE, FRAMES = 192, 10, 60
LINE = [[0, 96], [SIDE, 96]]
ZONE = [[0, 70], [SIDE, 70], [SIDE, 140], [0, 140]]


def squares_at(frame):
    """The centres. Red drives down, green is parked, and blue drives up and waits with its centre on the line."""
    blue = 176 - 4 * frame if frame < 20 else 96 if frame < 35 else 96 - 4 * (frame - 35)
    return {(255, 0, 0): (30, 14 + 5 * (frame - 12)), (0, 255, 0): (96, 124), (0, 0, 255): (160, blue)}


def picture_at(frame):
    pixels = bytearray(b"\x80" * 3 * SIDE * SIDE)
    for colour, (x, y) in squares_at(frame).items():
        for row in range(y - 12, y + 12) if 12 <= y <= SIDE - 12 else ():
            pixels[3 * (row * SIDE + x - 12) : 3 * (row * SIDE + x + 12)] = bytes(colour) * 24
    return bytes(pixels)


def by_clock(frame):
    return f"gate_20240501_0800{frame // RATE:02}"


class DrawnSceneTest(ObjectsTest):
    def film(self, camera, cuts=(), name=by_clock, overlap=0):
        (self.folder / "in" / camera).mkdir(parents=True)
        for first, end in pairwise((0, *cuts, FRAMES)):
            first = max(first - overlap, 0)
            source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{SIDE}x{SIDE}", "-r", str(RATE), "-i", "-"]
            command = ["ffmpeg", "-v", "error", *source, "-c:v", "ffv1", f"in/{camera}/{name(first)}.mkv"]
            subprocess.run(command, input=b"".join(map(picture_at, range(first, end))), cwd=self.folder, check=True)

    def counted(self, columns="direction class"):
        lines = {}
        for line in self.table("intervals", "camera", *columns.split(), "count"):
            camera, rest = line.split(" ", 1)
            lines.setdefault(camera, []).extend([] if rest.endswith(" 0") else [rest])
        return lines

    def test_wherever_it_is_cut_each_thing_counts_once(self):
        # Red crosses between the frames 28 and 29, and blue is on the line from 20 to 35.
        cameras = {f"at{cut}": (cut,) for cut in (12, 19, 20, 21, 28, 29, 30, 36, 44, 59)}
        cameras |= {"whole": (), "seconds": (10, 20, 30, 40, 50), "uneven": (14, 29, 47)}
        for camera, cuts in cameras.items():
            self.film(camera, cuts)
        self.film("numbered", (29, 55), lambda first: f"clip{first}")
        self.film("overlapping", (29,), overlap=9)
        everywhere = [*cameras, "numbered", "overlapping"]
        self.run_job("count-crossings", line=LINE)
        self.assertEqual(self.cells("--by", "folder", "class"), {camera: [1, 1, 1] for camera in everywhere})
        self.assertEqual(self.cells("--by", "folder", "line"), {camera: [1, 1] for camera in everywhere})
        self.assertEqual(self.counted(), {camera: ["in blue 1", "out red 1"] for camera in everywhere})
        self.assertEqual(len(workbook(self.export("xlsx"))["Passages"]), 2 * len(everywhere))
        self.assertIn(f"{2 * len(everywhere)} Crossings", Page(self.export("report")).text)

        self.counting("--zone", "middle=" + " ".join(f"{x},{y}" for x, y in ZONE))
        stays = set(self.table("objects", "class", "sightings", "seconds_in_zone"))
        self.assertEqual(stays, {"red 34 1.3", "green 60 5.9", "blue 57 3.1"})

    def test_sampled_frames_and_a_zone(self):
        cameras = {"whole": (), "odd": (29,), "three": (15, 33)}
        for camera, cuts in cameras.items():
            self.film(camera, cuts)
        self.run_job("time-in-zone", "--max-video-fps", "5", zone=ZONE)
        self.assertEqual(self.counted("class"), {camera: ["blue 1", "green 1", "red 1"] for camera in cameras})
        self.assertEqual(self.cells("--by", "folder", "zone"), {camera: [3] for camera in cameras})

    def test_a_verdict_covers_a_track_in_all_its_files(self):
        self.film("gate", (14, 29, 47))
        self.run_job("count-crossings", line=LINE)
        ids = {line["class"]: line["id"] for line in self.lines()}
        self.framemill("correct", "out", "wrong", ids["red"])
        self.framemill("correct", "out", "right", ids["blue"], "--class", "bus")
        self.assertEqual(sorted(self.table("objects", "class", "checked")), ["bus yes", "green no"])
        self.assertEqual(self.counted(), {"gate": ["in bus 1"]})
        self.assertEqual(set(self.table("csv", "class")), {"bus", "green"})


def clip(name, *ways, seconds=10, size=(200, 100)):
    """Each way gives the x of a box for a frame, of which there are ten in a second."""
    rows = []
    for frame in range(10 * seconds):
        places = ((track, way(frame), 20 + 30 * track) for track, way in enumerate(ways))
        boxes = [box("deer", x - 5, y - 5, x + 5, y + 5, tracker_id=id) for id, x, y in places if 5 < x < 195]
        rows.append({"video": name, "frame_number": frame, "timestamp": frame / 10, "seen": found(*boxes, size=size)})
    return rows


def parked(_):
    return 50


class EvidenceTest(ObjectsTest):
    def objects_in(self, *clips):
        self.job(*(row for rows in clips for row in rows))
        return self.ask("summary", "out")["objects"]

    def test_only_files_of_one_camera_without_a_pause_are_joined(self):
        for first, second, objects in (
            ("20240501_080000", "20240501_080010", 1),
            ("20240501_235955", "20240502_000005", 1),
            ("20240501_080000", "20240501_080011", 2),
            ("20240501_080000", "20240501_080002", 2),
            ("a/20240501_080000", "b/20240501_080010", 2),
            ("a_20240501_080000", "b_20240501_080000", 2),
            ("ch1_20240501_080000", "ch2_20240501_080008", 2),
            ("ch1_20240501_080000", "ch2_20240501_080010", 2),
            ("20240501_080000_F", "20240501_080010_R", 2),
            ("20240501_080000_0099", "20240501_080010_0100", 1),
            ("IMG_0001", "IMG_0002", 2),
            ("GX010417", "GX020417", 1),
            ("GOPR0417", "GP010417", 1),
            ("GX010417", "GX010418", 2),
            ("DCIM/100MEDIA/20240501_080000", "DCIM/101MEDIA/20240501_080010", 1),
        ):
            with self.subTest(first=first, second=second):
                self.assertEqual(self.objects_in(clip(first + ".mp4", parked), clip(second + ".mp4", parked)), objects)
        larger = clip("20240501_080010.mp4", parked, size=(400, 200))
        self.assertEqual(self.objects_in(clip("20240501_080000.mp4", parked), larger), 2)

    def test_the_channels_of_a_recorder_stay_apart(self):
        for form in ("ch{0}_20240501_0800{1}0.mp4", "20240501_0800{1}0_{0}.mp4"):
            clips = [
                clip(form.format(channel, tens), lambda _, x=50 * channel: x) for tens in range(3) for channel in (1, 2)
            ]
            self.assertEqual(self.objects_in(*clips), 2)

    def test_files_without_times_are_joined_where_things_keep_moving(self):
        def arrives(frame):
            return 2 * frame - 100

        first = clip("1.mp4", parked, arrives)
        goes_on = clip("2.mp4", parked, lambda frame: 100 + 2 * frame)
        self.assertEqual(self.objects_in(first, goes_on, clip("3.mp4", parked)), 2)
        for other in (lambda frame: 100 - 2 * frame, lambda frame: 30 + 2 * frame, lambda _: 100):
            self.assertEqual(self.objects_in(first, clip("2.mp4", parked, other)), 4)
        # One coincidence among a trap's clips proves nothing.
        visits = [clip(f"{number}.mp4", parked, arrives) for number in (3, 4, 5)]
        self.assertEqual(self.objects_in(first, goes_on, *visits), 10)

    def test_what_a_dashcam_repeats_counts_once(self):
        # The second file begins 2.3 seconds before the first ends, and both show the crossing.
        first = clip("20240501_080000.mp4", lambda frame: 3 * frame - 470, seconds=20)
        second = clip("20240501_080017.mp4", lambda frame: 3 * (frame + 177) - 470)
        self.assertEqual(self.objects_in(first, second), 1)
        self.counting("--line", "gate=99,0,99,100")
        self.assertEqual(self.cells("--by", "line"), {"gate: in": [1], "gate: out": [0]})

    def test_a_lower_bound_is_that_of_the_whole_recording(self):
        clips = [clip("20240501_080000.mp4", parked, parked), clip("20240501_080010.mp4", parked)]
        for prediction in (one for rows in clips for row in rows for one in row["seen"]["predictions"]):
            del prediction["tracker_id"]
        clips[1][0]["seen"]["predictions"][0]["confidence"] = 0.99
        self.assertEqual(self.objects_in(*clips), 2)
        self.assertEqual(self.table("events", "count", "files"), ["2 2"])


class MotorwayTest(ObjectsTest):
    def test_eleven_cars_cross_each_line(self):
        shared = Path(os.environ.get("FRAMEMILL_SHARED", "/nowhere"))
        if not shared.exists():
            self.skipTest("FRAMEMILL_SHARED does not name the real media")
        (self.folder / "in").mkdir()
        source = ["ffmpeg", "-v", "error", "-i", shared / "media/videos/highway-540p.mp4", "-vf", "fps=5"]
        pieces = ["-c:v", "ffv1", "-g", "1", "-f", "segment", "-segment_time", "2", "-reset_timestamps", "1"]
        subprocess.run([*source, *pieces, self.folder / "in/part%d.mkv"], check=True)
        self.run_job("count-crossings", "--model", f"coco/1={shared}/models/yolov8n.onnx", model_id="coco/1")
        self.counting("--line", "far=0,250,960,250", "--line", "near=0,380,960,380")
        totals = {"far": 0, "near": 0}
        for line in self.lines("intervals"):
            totals[line["counter"]] += int(line["count"])
        self.assertEqual(totals, {"far": 11, "near": 11})


if __name__ == "__main__":
    unittest.main()

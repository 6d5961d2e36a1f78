"""The workbook, the report and the maps of objects, read back by parsers that are not ours."""

import base64
import datetime
import html.parser
import json
import re
import sqlite3
import unittest
import zipfile
from contextlib import closing
from xml.etree import ElementTree

from export_site import FIXTURES, box, found
from objects_commands_test import SIZE, ObjectsTest, degrees_of, disc_seen_from, drive, drone_photo, frames
from pictures import png, tiff_structure
from places_and_times_test import geotiff

AWKWARD = '=1+1 <script>"&_x0041_ 사슴'


def workbook(path):
    """By sheet, a dictionary for each row. Dates and durations are what their number formats make them."""
    with zipfile.ZipFile(path) as files:
        parts = {name: ElementTree.fromstring(files.read(name)) for name in files.namelist()}
    codes = {one.get("numFmtId"): one.get("formatCode") for one in parts["xl/styles.xml"].find("{*}numFmts")}
    styles = [codes.get(one.get("numFmtId")) for one in parts["xl/styles.xml"].find("{*}cellXfs")]

    def value_of(cell):
        if cell.get("t"):
            return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), cell.find("{*}is/{*}t").text)
        number, code = float(cell.find("{*}v").text), styles[int(cell.get("s"))]
        span = datetime.timedelta(seconds=round(number * 86400)) if code[0] in "y[" else None
        return datetime.datetime(1899, 12, 30) + span if code[0] == "y" else number if span is None else span

    sheets = {}
    for number, sheet in enumerate(parts["xl/workbook.xml"].find("{*}sheets"), 1):
        head, *rows = (
            {cell.get("r").rstrip("0123456789"): value_of(cell) for cell in row if len(cell)}
            for row in parts[f"xl/worksheets/sheet{number}.xml"].find("{*}sheetData")
        )
        sheets[sheet.get("name")] = [{head[column]: value for column, value in row.items()} for row in rows]
    return sheets


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(path.read_text())
        self.text = " ".join(self.words)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.words += [data.strip()] if data.strip() else []

    def all(self, name):
        return [attributes for tag, attributes in self.elements if tag == name]


class HandoverTest(ObjectsTest):
    def traps(self, name="deer", **more):
        animal, fox = box(name, 0, 0, 20, 20), box("fox", 100, 0, 120, 20)
        photos = {
            "a/1.png": ("01 08:00:00", animal),
            "a/2.png": ("01 08:00:01", animal, box(name, 50, 0, 70, 20, 0.5)),
            "a/3.png": ("01 08:00:02", fox),
            "a/4.png": ("03 23:00:00", animal),
            "b/1.png": ("01 08:00:00",),
        }
        for file, (time, *_) in photos.items():
            self.put("in/" + file, png(200, 100, exif=tiff_structure({0x8769: {0x9003: "2024:05:" + time}})))
        self.job(*({"image": file, "seen": found(*boxes)} for file, (_, *boxes) in photos.items()), **more)

    def test_lanes_are_columns_with_real_times_and_speeds(self):
        down = [
            drive(1, "car", [(50, y) for y in range(20, 92, 4)]),
            drive(2, "bus", [(150, y) for y in range(20, 92, 4)], 30),
        ]
        self.job(*frames("20240501_081458.mp4", *down))
        self.counting(
            "--line", "left=0,50,100,50", "--line", "right=100,50,200,50", "--calibrate", "0,30 200,30 200,90 0,90=20,6"
        )
        sheets = workbook(self.export("xlsx"))
        counts = [
            (row["Interval from"], row["left: out"], row["right: out"], row["Total"])
            for row in sheets["Crossings by interval"]
        ]
        eight = datetime.datetime(2024, 5, 1, 8)
        self.assertEqual(counts, [(eight, 1, 0, 1), (eight.replace(minute=15), 0, 1, 1), ("Total", 1, 1, 2)])
        lane = {
            "Line and direction": "left: out",
            "bus": 0,
            "car": 1,
            "Total": 1,
            "Mean km/h": 14.4,
            "85% under km/h": 14.4,
        }
        self.assertIn(lane, sheets["Crossings by line"])
        self.assertEqual(sheets["Objects"][0]["crossing_time"], eight.replace(minute=14, second=58))
        self.assertNotIn("latitude", sheets["Objects"][0])
        self.assertEqual([row["line_or_zone"] for row in sheets["Passages"]], ["left", "right"])

    def test_species_are_columns_for_each_day_of_effort(self):
        self.traps()
        sheets = workbook(self.export("xlsx"))
        days = [(row["Site"], row["Day"].day, row["deer"], row["fox"]) for row in sheets["Events by site and day"]]
        self.assertEqual(days, [("a", 1, 1, 1), ("a", 2, 0, 0), ("a", 3, 1, 0), ("b", 1, 0, 0)])
        self.assertEqual(sheets["Events by class"][0], {"Class": "deer", "Events": 2, "Individuals": 3})
        self.assertEqual(
            sheets["Events by site"][-1], {"Site": "Total", "deer": 2, "fox": 1, "Total": 3, "Days of effort": 4}
        )

    def test_the_users_text_stays_text(self):
        self.traps(AWKWARD + "\x01")
        self.assertEqual(workbook(self.export("xlsx"))["Events by class"][0]["Class"], AWKWARD + "\\x01")
        page = Page(self.export("report"))
        self.assertIn(AWKWARD, page.text)
        self.assertEqual(page.all("script"), [])

    def test_the_report_says_what_was_counted_checked_and_left_out(self):
        self.traps(
            failures=[
                {"image": "b/torn.png", "cause": "undecodable", "message": f"{self.folder}/in/b/torn.png is torn."}
            ]
        )
        self.assertIn("Nothing was checked", Page(self.export("report")).text)
        self.framemill("correct", "out", "wrong", self.lines("objects --class fox")[0]["id"])
        page = Page(self.export("report"))
        for words in (
            "2 Events",
            "3 Individuals",
            "1 object marked as wrong",
            "Checked: 1 of 5",
            "b/torn.png Failed. b/torn.png is torn.",
        ):
            self.assertIn(words, page.text)
        self.assertEqual(len(page.all("rect")), 2)
        links = [
            value for _, attributes in page.elements for key, value in attributes.items() if key in ("href", "src")
        ]
        self.assertEqual(
            [base64.b64decode(link.removeprefix("data:image/jpeg;base64,"))[:2] for link in links], [b"\xff\xd8"] * 4
        )

    def test_the_report_and_the_workbook_speak_korean_and_leave_the_users_words(self):
        self.traps("%1 hare(s)")
        self.framemill("correct", "out", "wrong", self.lines("objects --class fox")[0]["id"])
        sheets = workbook(self.export("xlsx --language ko"))
        self.assertEqual(sheets["클래스별 이벤트"][0], {"클래스": "%1 hare(s)", "이벤트": 2, "개체": 3})
        page = Page(self.export("report --language ko"))
        self.assertEqual(page.all("html"), [{"lang": "ko"}])
        self.assertIn("틀림으로 표시한 객체 1개", page.text)
        shown = page.text.replace(page.words[1], "")
        self.assertLessEqual(set(re.findall("[A-Za-z]{3,}", shown)), {"hare", "png", "seen", "Workflow"})
        self.assertIn("Choose en", self.refusal("report --language fr"))
        self.assertIn("--language does not apply", self.refusal("csv --language ko"))

    def test_the_report_of_a_job_has_its_method_and_its_line(self):
        self.put("in/a.mp4", next(FIXTURES.rglob("crossing.mp4")).read_bytes())
        self.run_job("count-crossings", line={"points": [[50, 0], [50, 100]], "size": [100, 100]})
        page = Page(self.export("report"))
        for words in ("model_id = shapes/1", "SHA-256", "framemill/tracker", "Crossings by line"):
            self.assertIn(words, page.text)
        self.assertIn("track", [line["class"] for line in page.all("polyline")])
        self.assertNotIn(str(self.folder), page.text)

    def test_the_report_has_no_chart_of_a_few_objects_among_many_without_a_time(self):
        clip = frames("a.mp4", drive(1, "car", [(50, y) for y in range(0, 90, 2)]))
        self.job(*clip)
        self.assertIn(" per second", Page(self.export("report")).text)
        self.job(*({"image": f"{name}.png", "seen": found(box("car", 0, 0, 9, 9))} for name in "bcd"), *clip)
        self.assertNotIn(" per second", Page(self.export("report")).text)

    def test_a_job_that_found_nothing_can_be_handed_over(self):
        self.job({"image": "a.png", "seen": found()})
        self.assertIn("0 Objects", Page(self.export("report")).text)
        self.assertEqual(workbook(self.export("xlsx"))["Summary"][0]["Total"], 0)

    def test_maps_have_one_point_for_each_thing(self):
        poses = [(0, 0, 60, 0, -90), (5, 0, 60, 0, -90)]
        for number, pose in enumerate(poses):
            self.put(f"in/{number}.jpg", drone_photo(*pose))
        seen = [found(disc_seen_from(pose, 10, 5) | {"class": AWKWARD}, size=SIZE) for pose in poses]
        unplaced = {"image": "plain.png", "seen": found(box("car", 0, 0, 9, 9))}
        self.job(*({"image": f"{number}.jpg", "seen": one} for number, one in enumerate(seen)), unplaced)
        (feature,) = json.loads(self.export("objects-geojson").read_text())["features"]
        self.assertIn("lacks 1 object", self.said)
        for degrees, truth in zip(feature["geometry"]["coordinates"], degrees_of(10, 5), strict=True):
            self.assertAlmostEqual(degrees, truth, 5)
        self.assertEqual((feature["properties"]["class"], feature["properties"]["sightings"]), (AWKWARD, 2))
        with closing(sqlite3.connect(self.export("objects-gpkg"))) as package:
            self.assertEqual(package.execute("SELECT class, sightings FROM points").fetchall(), [(AWKWARD, 2)])
        self.job(unplaced)
        self.assertIn("No object has a place", self.refusal("objects-geojson"))

    def test_the_reports_map_lies_on_the_users_own(self):
        self.put("in/map.tif", geotiff({1024: 1, 2048: 4326, 3072: 32652}, 0.5, (499_980, 12.5)))
        self.job({"image": "map.tif", "seen": found(box("car", 20, 10, 60, 40))})
        page = Page(self.export("report"))
        width, _, _, height, left, top = map(float, page.all("g")[0]["transform"][7:-1].split())
        (dot,) = page.all("circle")
        self.assertAlmostEqual((float(dot["cx"]) - left) / width, 40 / 200, 2)
        self.assertAlmostEqual((float(dot["cy"]) - top) / height, 25 / 100, 2)


if __name__ == "__main__":
    unittest.main()

"""Lines and zones that are drawn after a job, beside those of its template."""

import json
import unittest

from export_site import FIXTURES
from handover_test import Page
from objects_commands_test import ObjectsTest, drive, frames

# Two things in crossing.mkv cross this line one way, and one the other.
GATE = "gate=131,0,131,192"
CORNER = [[0, 0], [60, 0], [60, 192], [0, 192]]


class DrawnShapesTest(ObjectsTest):
    def setUp(self):
        super().setUp()
        self.put("in/a.mkv", (FIXTURES / "media/crossing.mkv").read_bytes())

    def names(self, *options):
        setup = json.loads(self.counting(*options, "--json").stdout)
        return [shape["name"] for shape in setup["lines"] + setup["zones"]]

    def crossings(self):
        return [line for line in self.table("intervals", "counter", "direction", "count") if line.startswith("gate")]

    def test_a_line_outside_the_templates_zone_counts(self):
        self.run_job("time-in-zone", zone=CORNER)
        self.assertRegex(self.framemill("summary", "out").stdout, r"^\d entr")
        self.counting("--line", GATE)
        self.assertEqual(self.cells("--by", "line"), {"gate: in": [2], "gate: out": [1]})
        self.assertEqual(sum(int(line.split()[2]) for line in self.crossings()), 3)
        rows = [json.loads(line) for line in (self.folder / "out/results.jsonl").read_text().splitlines()]
        self.assertEqual(self.table("counts", "total"), [str(row["count"]) for row in rows])
        self.assertEqual(self.table("csv", "output"), ["predictions"] * sum(row["count"] for row in rows))
        tracked = sum(len(row["all_tracks"]["predictions"]) for row in rows)
        self.assertEqual(self.table("csv --workflow-output all_tracks", "output"), ["all_tracks"] * tracked)

    def test_a_line_of_which_the_rows_know_nothing_has_no_count(self):
        workflow = json.loads(self.framemill("workflows", "show", "time-in-zone").stdout)
        workflow["outputs"] = [output for output in workflow["outputs"] if output["name"] != "all_tracks"]
        self.run_job(self.write("zone.json", workflow), zone=CORNER)
        self.assertEqual(self.ask("summary", "out")["notes"], [])
        self.counting("--line", GATE, "--line", "within=1,1,9,1")
        self.assertEqual(self.cells("--by", "line"), {"within: in": [0], "within: out": [0]})
        self.assertIn("1 line or zone cannot be counted in full", self.ask("summary", "out")["notes"][0])
        self.assertEqual(self.crossings(), ["gate in ", "gate out "])

    def test_the_first_line_replaces_a_default_and_crossings_come_first(self):
        self.run_job("count-crossings")
        self.assertEqual(self.names("--line", GATE, "--directions", "gate=east,west"), ["gate"])
        self.assertTrue(self.framemill("summary", "out").stdout.startswith("3 crossings: "))
        self.assertRegex(
            Page(self.export("report")).text, r"3 Crossings .* \d Objects .* Crossings by line .* by class"
        )
        self.assertEqual(set(self.table("intervals", "counter", "direction")), {"gate east", "gate west"})
        self.assertEqual(self.names("--line", "other=0,9,99,9"), ["gate", "other"])

    def test_the_chart_and_the_table_count_crossings_and_say_so(self):
        self.job(*frames("b.mp4", drive(1, "car", [(50, y) for y in range(0, 90, 2)])))
        self.counting("--line", "near=0,21,99,21", "--line", "far=0,61,99,61")
        self.assertRegex(self.framemill("summary", "out").stdout, r"\ncrossings .* total\n(.*\n){4}total .* 2\n")
        self.assertEqual(self.ask("summary", "out", "--by", "line")["table"]["counts"], "crossings")
        page = Page(self.export("report"))
        self.assertIn("Crossings per second", page.text)
        self.assertEqual(sum(bar.get("class") == "mark" for bar in page.all("rect")), 2)

    def test_a_folder_without_a_line_does_not_pass_for_one_without_traffic(self):
        self.put("in/west/b.mp4", (FIXTURES / "media/crossing.mp4").read_bytes())
        self.run_job("count-crossings")
        self.counting("--line", GATE, "--folder", "west")
        self.assertRegex(self.ask("summary", "out")["notes"][0], "No line or zone is drawn for 1 video,.*: a.mkv")
        self.counting("--line", GATE, "--folder", "a.mkv")
        self.assertEqual(self.ask("summary", "out")["notes"], [])

    def test_the_settings_are_shown_in_words(self):
        self.run_job("count-crossings")
        self.counting("--line", GATE, "--directions", "gate=east,west", "--size", "256,192", "--folder", "a.mkv")
        self.counting("--merge", "shape=red", "--clock", "+9h", "--gap", "5m", "--count", "objects")
        self.assertEqual(
            self.counting().stdout.splitlines(),
            [
                "Line 'gate' (east, west): 131,0 131,192 in a picture of 256 x 192, only for a.mkv",
                "Class 'red' counts as 'shape'",
                "Clock: +9h",
                "Counts: objects",
                "Pause that ends an event: 5 min 00 s",
            ],
        )

    def test_a_line_that_the_user_has_chosen_stays(self):
        self.run_job("count-crossings")
        self.assertEqual(self.names("--rename", "counter=middle", "--line", GATE), ["middle", "gate"])
        (self.folder / "out/counting.json").unlink()
        self.run_job("count-crossings", "--overwrite", line=[[0, 50], [256, 50]])
        self.assertEqual(self.names("--line", GATE), ["counter", "gate"])


if __name__ == "__main__":
    unittest.main()

"""`framemill workflows` and `framemill blocks`."""

import json
import unittest

from program import ROOT, ProgramTest


class WorkflowsTest(ProgramTest):
    def sahi(self):
        return json.loads(self.framemill("workflows", "show", "sahi").stdout)

    def test_valid_workflow_names_its_models_and_warnings(self):
        definition = self.sahi()
        definition["steps"][0]["slice_widht"] = 320
        result = self.framemill("workflows", "validate", self.write("w.json", {"specification": definition}))
        self.assertIn("needs the model 'yolox-s'", result.stdout)
        self.assertIn("Did you mean 'slice_width'?", result.stderr)

    def test_all_problems_are_reported(self):
        definition = self.sahi()
        definition["steps"][3]["operations"] = [{"type": "SequenceLenght"}]
        parameters = self.write("p.json", {"confidence": 40})
        arguments = ["workflows", "validate", self.write("w.json", definition), "--workflow-params", parameters]
        problems = self.ask(*arguments, status=2)["problems"]
        places = [(problem["name"], problem["field"]) for problem in problems]
        self.assertEqual(places, [("model", "confidence"), ("count", "operations")])
        self.assertIn("Did you mean 'SequenceLength'?", self.framemill(*arguments, status=2).stderr)

    def test_unreadable_workflows_are_refused(self):
        (self.folder / "cut.json").write_text('{"steps": [')
        self.assertIn(
            "not valid JSON", self.ask("workflows", "validate", "cut.json", status=2)["problems"][0]["message"]
        )
        self.assertIn("lists the templates", self.framemill("workflows", "validate", "absent", status=2).stderr)

    def test_a_file_wins_over_a_saved_workflow_and_that_over_a_template(self):
        self.write("data/workflows/sahi.json", "saved")
        self.assertEqual(self.sahi(), "saved")
        self.write("sahi", "file")
        self.assertEqual(self.sahi(), "file")


class BlocksTest(ProgramTest):
    def test_names_may_be_short(self):
        for name, version in [("image_slicer", 2), ("image_slicer@v1", 1), ("roboflow_core/image_slicer", 2)]:
            self.assertEqual(self.ask("blocks", name)["type"], f"roboflow_core/image_slicer@v{version}")
        self.assertIn("Dynamic Crop", self.framemill("blocks", "Crop").stdout)

    def test_fields_show_their_declaration(self):
        fields = {field["name"]: field for field in self.ask("blocks", "image_slicer")["fields"]}
        self.assertEqual([fields["overlap_ratio_width"][key] for key in ("default", "min", "below")], [0.2, 0, 1])
        self.assertEqual((fields["image"]["required"], fields["image"]["kinds"]), (True, ["image"]))

    def test_absent_blocks_are_explained(self):
        self.assertIn("vision-language model", self.framemill("blocks", "florence_2", status=2).stderr)
        self.assertIn(
            "Did you mean 'roboflow_core/image_slicer", self.framemill("blocks", "image_slicr", status=2).stderr
        )

    def test_the_reference_is_current(self):
        current = self.framemill("blocks", "--markdown").stdout == (ROOT / "docs/reference/blocks.md").read_text()
        self.assertTrue(current, "Regenerate it: ./dev run blocks --markdown > docs/reference/blocks.md")

    def test_every_block_is_listed_once_and_has_help(self):
        listing = self.ask("blocks")
        names = [block["type"] for block in listing["blocks"] + listing["refused"]]
        self.assertEqual(len(names), len(set(names)))
        for block in listing["blocks"]:
            self.assertTrue(all(part["help"] for part in [block, *block["fields"], *block["outputs"]]), block["type"])


if __name__ == "__main__":
    unittest.main()

"""Inner Workflows that are named by `workflow_id`."""

import json
import unittest

from program import ROOT, ProgramTest

PICTURE = ROOT / "tests/conformance/media/small.png"


def workflow(step):
    return {
        "version": "1.0",
        "inputs": [{"type": "WorkflowImage", "name": "image"}],
        "steps": [{"name": "step"} | step],
        "outputs": [{"type": "JsonField", "name": "output", "selector": "$steps.step.output"}],
    }


def giving(value):
    return workflow({"type": "FirstNonEmptyOrDefault", "data": [value]})


def using(workflow_id):
    return workflow(
        {
            "type": "roboflow_core/inner_workflow@v1",
            "workflow_workspace_id": "coast",
            "workflow_id": workflow_id,
            "parameter_bindings": {"image": "$inputs.image"},
        }
    )


class InnerWorkflowsTest(ProgramTest):
    def save(self, name, document):
        self.write(f"data/workflows/{name}.json", document)

    def output(self):
        return json.loads((self.folder / "out/results.jsonl").read_text())["output"]

    def refusal(self, definition):
        return self.framemill("workflows", "validate", self.write("outer.json", definition), status=2).stderr

    def test_an_id_is_a_name_its_slug_or_the_id_in_an_export(self):
        self.save("exact", using("find-seals-v2"))
        self.save("Find Seals (v2)", using("served"))
        self.save("Other", {"workflow": {"url": "served", "config": json.dumps({"specification": giving(7)})}})
        self.framemill(
            "run", "--workflow", self.write("outer.json", using("exact")), "--input", PICTURE, "--output", "out"
        )
        self.assertEqual(self.output(), 7)

    def test_all_that_are_missing_are_named(self):
        definition = using("seals")
        definition["steps"].append(using("birds")["steps"][0] | {"name": "second"})
        for part in ("id 'seals'", "id 'birds'", "workspace 'coast'", "import it"):
            self.assertIn(part, self.refusal(definition))

    def test_a_doubtful_id_a_cycle_and_a_broken_file_are_refused(self):
        self.save("Seals", giving(1))
        self.save("Seals!", giving(2))
        self.assertIn("'Seals' and 'Seals!'", self.refusal(using("seals")))
        self.save("loop", using("loop"))
        self.assertIn("inside itself", self.refusal(using("loop")))
        self.save("broken", [])
        self.assertIn("'broken' is at fault", self.refusal(using("broken")))

    def test_a_job_keeps_the_definitions_that_it_started_with(self):
        self.save("inner", giving(1))
        self.save("outer", using("inner"))
        self.framemill("data-staging", "create-batch-of-images", "-b", "photos", "--images-dir", self.photos())
        job = ["-b", "photos", "-w", "outer", "-j", "job", "-mt", "cpu", "--output", "out", "--wait"]
        self.framemill("batch-processing", "process-images-with-workflow", *job)
        self.save("inner", giving(2))
        (self.folder / "photos/picture.png").write_bytes(PICTURE.with_name("trio.png").read_bytes())
        self.framemill("batch-processing", "restart-job", "-j", "job", "--wait")
        self.assertEqual(self.ask("batch-processing", "show-job-details", "-j", "job")["replaced"], 1)
        self.assertEqual(self.output(), 1)

    def photos(self):
        (self.folder / "photos").mkdir()
        (self.folder / "photos/picture.png").write_bytes(PICTURE.read_bytes())
        return "photos"


if __name__ == "__main__":
    unittest.main()

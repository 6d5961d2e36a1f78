"""Runs the program that $FRAMEMILL names, in a folder of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
# A template's model is fetched on first use, and no test is to reach the internet.
os.environ["HF_HUB_OFFLINE"] = "1"


def faults(**settings):
    """For the programs that are started meanwhile: see tests/jobs/faults.cpp."""
    variables = {"FAULT_" + name.upper(): str(value) for name, value in settings.items()}
    return mock.patch.dict(os.environ, variables, LD_PRELOAD=os.environ["FRAMEMILL_FAULTS"])


class ProgramTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def framemill(self, *arguments, status=0):
        command = [os.environ["FRAMEMILL"], *arguments, "--data-dir", self.folder / "data"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, errors="surrogateescape", check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def ask(self, *arguments, status=0):
        return json.loads(self.framemill(*arguments, "--json", status=status).stdout)

    def write(self, name, value):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(value))
        return path

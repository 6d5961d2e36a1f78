"""What `cmake --install` leaves, and the commands that help with it."""

import os
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

from program import ROOT, ProgramTest

BUILD = Path(os.environ["FRAMEMILL"]).parents[1]


def verdicts(report):
    return {check["name"]: check["verdict"] for check in report["checks"]}


class DoctorTest(ProgramTest):
    def test_a_sound_machine_is_left_as_it_was(self):
        found = verdicts(self.ask("doctor"))
        self.assertEqual(list(found), ["system", "driver", "gpu", "jpeg", "video", "model", "store", "disk"])
        self.assertEqual([found["model"], found["store"]], ["ok", "ok"])
        self.assertFalse((self.folder / "data").exists())

    def test_a_damaged_store_is_named_with_its_remedy(self):
        self.framemill("batch-processing", "list-jobs")
        store = self.folder / "data/framemill.db"
        with closing(sqlite3.connect(store)) as database:
            page = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'logs'").fetchone()[0]
            size = database.execute("PRAGMA page_size").fetchone()[0]
        with store.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(b"\xff" * size)
        self.assertEqual(verdicts(self.ask("doctor", status=1))["store"], "broken")
        self.assertIn("--data-dir", self.framemill("doctor", status=1).stdout)


class CompletionTest(unittest.TestCase):
    def complete(self, *words):
        script = (
            'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _framemill "$1"; echo "${COMPREPLY[@]}"'
        )
        command = ["bash", "-c", script, "bash", ROOT / "resources/completions/framemill.bash"]
        return subprocess.check_output([*command, os.environ["FRAMEMILL"], *words], text=True).split()

    def test_commands_options_and_choices_are_offered(self):
        self.assertEqual(self.complete("pl"), ["plan"])
        self.assertEqual(self.complete("batch-processing", "pause"), ["pause-job"])
        self.assertEqual(self.complete("run", "--mach"), ["--machine-type"])
        self.assertEqual(self.complete("run", "--overwrite", "--machine-type", ""), ["cpu", "gpu"])
        self.assertEqual(self.complete("run", "--workflow", "sa"), ["sahi", "sahi-segment"])

    def test_paths_are_left_to_the_shell(self):
        self.assertEqual(self.complete("run", "--input", ""), [])
        self.assertEqual(self.complete("--data-dir", "pl"), [])


class InstallationTest(ProgramTest):
    def test_an_installation_needs_nothing_of_the_build_or_the_sources(self):
        prefix = self.folder / "my prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
        for binary in [*prefix.glob("bin/*"), *prefix.glob("lib/framemill/*")]:
            libraries = subprocess.check_output(["ldd", binary], text=True)
            self.assertNotIn(str(BUILD), libraries)
            self.assertNotRegex(libraries, "libframemill.*not found")
        self.assertNotIn("libQt", subprocess.check_output(["ldd", prefix / "bin/framemill"], text=True))
        self.assertIn(
            f'Exec="{prefix}/bin/framemill-gui"', (prefix / "share/applications/framemill.desktop").read_text()
        )

        example = prefix / "share/framemill/example"
        program = [prefix / "bin/framemill", "--data-dir", self.folder / "data"]
        job = ["--workflow", example / "workflow.json", "--models-dir", example / "models"]
        places = ["--input", example / "media/seaside.jpg", "--output", self.folder / "out"]
        subprocess.run([*program, "run", *job, *places], check=True, capture_output=True)
        self.assertIn('"class":"car"', (self.folder / "out/results.jsonl").read_text())

    def test_the_program_alone_opens_the_window(self):
        headless = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QPA" not in name}
        command = [os.environ["FRAMEMILL"], "--data-dir", self.folder / "data"]
        refused = subprocess.run(command, env=headless, capture_output=True, text=True, check=False)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("no display", refused.stderr)

        with subprocess.Popen(command, env={**headless, "QT_QPA_PLATFORM": "offscreen"}) as window:
            try:
                while window.poll() is None and not (self.folder / "data/framemill.db").exists():
                    time.sleep(0.05)
                self.assertIsNone(window.poll())
                self.assertEqual(Path(f"/proc/{window.pid}/exe").resolve().name, "framemill-gui")
            finally:
                window.kill()


if __name__ == "__main__":
    unittest.main()

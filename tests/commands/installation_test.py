"""What `cmake --install` leaves, and the commands that help with it."""

import os
import shutil
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

from program import ROOT, ProgramTest

BUILD = Path(os.environ["FRAMEMILL"]).parents[1]
COMPLETIONS = ROOT / "resources/completions"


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


class CompletionTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("safari.json", {})

    def offered_by_bash(self, line):
        # compopt works only under a line editor, so this one does what the editor would.
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); typed=${@: -1}
            compopt() { if [[ $2 == default ]]; then compgen -f -- "$typed"; fi; }
            _framemill "$1" "$typed"; printf '%s ' "${COMPREPLY[@]}"
        """
        words = line.replace("=", " = ").split(" ")
        command = ["bash", "-c", script, "bash", COMPLETIONS / "framemill.bash", os.environ["FRAMEMILL"], *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True).stdout.split()

    def offered_by_fish(self, line):
        script = "source $argv[1]; complete --do-complete $argv[2]"
        typed = f"{os.environ['FRAMEMILL']} {line}"
        command = ["fish", "--no-config", "-c", script, COMPLETIONS / "framemill.fish", typed]
        lines = subprocess.check_output(command, cwd=self.folder, text=True).splitlines()
        return [offer.split("\t")[0].split("=")[-1] for offer in lines]

    def check(self, offered):
        expected = {
            "pl": ["plan"],
            "s": ["shard", "summary"],
            "--v": ["--version"],
            "batch-processing pause": ["pause-job"],
            "run --mach": ["--machine-type"],
            "run --overwrite --machine-type ": ["cpu", "gpu"],
            "run --input=a --machine-type=g": ["gpu"],
            "run --workflow sa": ["safari.json", "sahi", "sahi-segment"],
            "run --input=s": ["safari.json"],
            "--data-dir pl": [],
        }
        self.assertEqual({line: sorted(offered(line)) for line in expected}, expected)

    def test_bash(self):
        self.check(self.offered_by_bash)

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        self.check(self.offered_by_fish)


class InstallationTest(ProgramTest):
    def test_an_installation_needs_nothing_of_the_build_or_the_sources(self):
        prefix = self.folder / "my prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
        for binary in [*prefix.glob("bin/*"), *prefix.glob("lib/framemill/*.so")]:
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

    @unittest.skipUnless((BUILD / "lib/libframemill_cuda.so").exists(), "built without CUDA")
    def test_another_program_can_use_top_k(self):
        prefix = self.folder / "prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
        source = self.folder / "best.cpp"
        source.write_text("""#include <framemill/top_k.h>
            int main() {
                float scores[] = {1, 7, 3, 9};
                int best[2];
                framemill::topKOnCpu({.input = scores, .rows = 1, .columns = 4, .k = 2, .indices = best});
                return 10 * best[0] + best[1];
            }""")
        libraries = prefix / "lib/framemill"
        options = [f"-I{prefix}/include", f"-L{libraries}", "-lframemill_cuda"]
        options.append(f"-Wl,-rpath,{libraries},--allow-shlib-undefined")
        program = self.folder / "best"
        subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", source, *options, "-o", program], check=True)
        self.assertEqual(subprocess.run([program], check=False).returncode, 31)

    def test_cards_that_cuda_cannot_compile_for_do_not_stop_the_build(self):
        script = self.folder / "choose.cmake"
        script.write_text(f"""cmake_minimum_required(VERSION 3.28)
            include("{ROOT}/kernels/architectures.cmake")
            framemill_architectures_for("${{CARDS}}" chosen)
            message("${{chosen}}")""")
        for cards, architectures in {
            "6.1": "90a-real",
            "6.1\n8.6\n8.6": "86-real",
            "7.0\n7.5\n9.0": "75-real;90a-real",
            "13.0": "80-virtual",
            "No devices were found": "90a-real",
        }.items():
            answer = subprocess.run(["cmake", f"-DCARDS={cards}", "-P", script], capture_output=True, check=True)
            self.assertEqual(answer.stderr.decode().strip(), architectures)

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

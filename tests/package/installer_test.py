"""The installer that $FRAMEMILL_INSTALLER names, run as a user would. `./dev package` runs these."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

INSTALLER = Path(os.environ["FRAMEMILL_INSTALLER"]).resolve()
TESTS = Path(__file__).resolve().parents[1]
# GCC's texts are in share/licenses, and FreeType's in the package `freetype`. SQLite is in the public domain.
WITHOUT_A_TEXT = ("libgcc", "libgfortran", "libgomp", "libstdcxx", "libfreetype", "libsqlite")


class InstallerTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve() / "김 민준"
        self.home.mkdir()
        self.folder = self.home / ".local/opt/framemill"
        self.command = self.home / ".local/bin/framemill"
        self.entry = self.home / ".local/share/applications/framemill.desktop"
        self.environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin"}

    def call(self, *command, status=0, answer="", **variables):
        result = subprocess.run(
            command,
            cwd=self.home,
            env=self.environment | variables,
            input=answer,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def put(self, path, text="mine"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def files(self):
        return {path for path in self.home.rglob("*") if path.is_symlink() or not path.is_dir()}

    def test_it_installs_a_whole_framemill_and_removes_all_of_it(self):
        self.call("sh", INSTALLER)
        completions = {
            self.home / ".local/share/bash-completion/completions/framemill",
            self.home / ".local/share/fish/vendor_completions.d/framemill.fish",
        }
        outside = {path for path in self.files() if not path.is_relative_to(self.folder)}
        self.assertEqual(outside, {self.command, self.entry, *completions})
        self.assertTrue(all(path.exists() for path in outside))
        self.assertIn(f'Exec="{self.folder}/bin/framemill-gui"', self.entry.read_text())
        self.check_the_licences()
        self.check_the_program()

        self.call("sh", self.folder / "uninstall.sh", status=2, answer="\n")
        self.assertTrue(self.command.exists())
        self.call("sh", self.folder / "uninstall.sh", answer="y\n")
        self.assertFalse(self.folder.exists())
        self.assertEqual(self.files() & outside, set())

    def check_the_licences(self):
        licences = {}
        for record in self.folder.glob("conda-meta/*.json"):
            package = json.loads(record.read_text())
            licences[package["name"]] = package.get("license", "")
            texts = set(os.listdir(self.folder / "share/framemill/licenses" / record.stem)) - {"recipe"}
            self.assertTrue(texts or package["name"].startswith(WITHOUT_A_TEXT), record.stem)
        # Their terms do not allow passing them on together with NVIDIA's libraries.
        only_gpl = {name for name, text in licences.items() if text.startswith("GPL") and " " not in text}
        self.assertEqual(only_gpl, set())

    def check_the_program(self):
        variables = {"FRAMEMILL": str(self.command), "PYTHONPATH": f"{TESTS}/commands:{TESTS}/results"}
        cases = ["EitherPackageTest", "GpuPackageTest.test_the_module_loads"]
        self.call(sys.executable, "-B", TESTS / "package/package_test.py", *cases, **variables)

    def test_upgrading_and_removing_keep_what_is_the_users(self):
        folder = self.home / "내 프로그램 (새것)"
        own = [self.put(self.command), self.put(self.home / ".local/share/framemill/workflows/mine.json")]
        self.call("sh", INSTALLER, folder.name)
        own.append(self.put(folder / "share/framemill/example/out/results.jsonl"))
        # As if an earlier release had this file.
        dropped = self.put(folder / "lib/libdropped.so")
        with open(folder / ".framemill-files", "a") as listing:
            listing.write("lib/libdropped.so\0")

        with subprocess.Popen([folder / "bin/python3", "-c", "input()"], stdin=subprocess.PIPE) as running:
            self.assertIn("is running", self.call("sh", INSTALLER, status=2))
            self.assertIn("is running", self.call("sh", folder / "uninstall.sh", "--yes", status=2))
            running.communicate(b"\n")
        self.call("sh", INSTALLER)
        self.assertEqual((self.command.resolve(), dropped.exists()), (folder / "bin/framemill", False))
        self.call(self.command, "--version")

        self.assertIn("still holds", self.call("sh", folder / "uninstall.sh", "--yes"))
        self.assertEqual(self.files(), {*own, folder / ".framemill-files"})
        self.assertEqual({path.read_text() for path in own}, {"mine"})

    def test_a_folder_that_will_not_do_is_refused(self):
        photo = self.put(self.home / "photos/1.jpg")
        reasons = {"photos": "holds other files", "Tom's": "may hold only", "a&b": "may hold only", "--all": "Usage"}
        reasons |= {"가" * 70: "longer than", "photos/1.jpg/below": "may not write"}
        for folder, reason in reasons.items():
            with self.subTest(folder):
                self.assertIn(reason, self.call("sh", INSTALLER, folder, status=2))
        self.assertEqual(set(self.home.rglob("*")), {photo, photo.parent})

    def test_an_incomplete_download_is_refused(self):
        part = Path(shutil.copy(INSTALLER, self.home))
        os.truncate(part, part.stat().st_size - 1)
        self.assertIn("damaged or incomplete", self.call("sh", part, status=2))
        self.assertEqual(list(self.home.iterdir()), [part])


if __name__ == "__main__":
    unittest.main()

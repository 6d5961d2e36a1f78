"""An installed conda package. `./dev package` runs these, through packaging/test.sh and installer_test.py."""

import ctypes
import json
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path
from unittest.mock import patch

from export_site import ExportTest, box, found
from places_and_times_test import geotiff
from program import ProgramTest

PREFIX = Path(os.environ["FRAMEMILL"]).resolve().parents[1]
EXAMPLE = PREFIX / "share/framemill/example"
EXAMPLE_JOB = ["--workflow", EXAMPLE / "workflow.json", "--models-dir", EXAMPLE / "models", "--output", "out"]
CUDA_MODULE = PREFIX / "lib/framemill/libframemill_cuda.so"
GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|dl|m|mvec|pthread|resolv|rt|util))\.so")

QR_ROUND_TRIP = {
    "version": "1.0",
    "inputs": [{"type": "WorkflowImage", "name": "image"}],
    "steps": [
        {"type": "roboflow_core/qr_code_generator@v1", "name": "write", "text": "harbour"},
        {"type": "roboflow_core/qr_code_detector@v1", "name": "read", "images": "$steps.write.qr_code"},
    ],
    "outputs": [{"type": "JsonField", "name": "codes", "selector": "$steps.read.predictions"}],
}


class EitherPackageTest(ExportTest):
    def rows(self):
        return [json.loads(line) for line in (self.folder / "out/results.jsonl").read_text().splitlines()]

    def start(self, command, **options):
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.terminate)
        return process

    def test_the_version_is_the_packages_and_nothing_is_broken(self):
        (record,) = PREFIX.glob("conda-meta/framemill-cpu-*.json")
        self.assertEqual(self.ask("doctor")["version"], json.loads(record.read_text())["version"])

    def test_the_example_runs(self):
        self.framemill("run", *EXAMPLE_JOB, "--input", EXAMPLE / "media", "--max-video-fps", "1")
        names = {row.get("image") or row["video"] for row in self.rows() if '"class": "car"' in json.dumps(row)}
        self.assertLessEqual({"seaside.jpg", "traffic.mp4"}, names)

    def test_only_glibc_comes_from_the_machine(self):
        plugins = [PREFIX / f"lib/qt6/plugins/platforms/libq{name}.so" for name in ("xcb", "wayland")]
        for binary in [*PREFIX.glob("bin/framemill*"), *PREFIX.glob("lib/framemill/*.so"), *plugins]:
            for name, place in re.findall(r"(\S+) => (.+)", subprocess.check_output(["ldd", binary], text=True)):
                self.assertTrue(GLIBC.search(name) or place.startswith(str(PREFIX)), f"{binary} needs {name}")
        for name in ("DejaVuSans.ttf", "framemill/NotoSansCJKkr-VF.ttf"):
            self.assertTrue((PREFIX / "fonts" / name).exists(), name)

    def test_ffmpeg_is_the_lgpl_build(self):
        licence = ctypes.CDLL(next(PREFIX.glob("lib/libavcodec.so.*"))).avcodec_license
        licence.restype = ctypes.c_char_p
        self.assertRegex(licence(), b"^LGPL")

    def test_qr_codes_are_read(self):
        workflow = self.write("qr.json", QR_ROUND_TRIP)
        self.framemill("run", "--workflow", workflow, "--input", EXAMPLE / "media/canal.jpg", "--output", "out")
        self.assertEqual([code["data"] for code in self.rows()[0]["codes"]["predictions"]], ["harbour"])

    def test_a_projected_geotiff_is_exported_in_degrees(self):
        # UTM zone 52 north has (500000, 0) on the equator at 129 degrees east.
        self.put("in/map.tif", geotiff({1024: 1, 2048: 4326, 3072: 32652}, 0.5, (499_990, 20)))
        self.job({"image": "map.tif", "seen": found(box("car", 20, 10, 60, 40))})
        self.assertEqual(self.document("geojson")["features"][0]["geometry"]["coordinates"][0][0], [129, 0])

    def test_a_checkpoint_is_converted_by_the_packages_python(self):
        # Without an index, pip fails once the environment is made.
        self.enterContext(patch.dict(os.environ, PATH="", PIP_CONFIG_FILE=os.devnull, PIP_NO_INDEX="1"))
        self.put("birds.pt", b"ultralytics.nn.tasks")
        failure = self.framemill("models", "add", "birds.pt", "--trust", "--set", "resize_mode=stretch", status=1)
        self.assertIn("No matching distribution found for ultralytics", failure.stderr)
        self.assertEqual((self.folder / "data/exporters/ultralytics/bin/python").resolve().parent, PREFIX / "bin")

    def test_the_python_side_of_custom_blocks_is_installed(self):
        main = PREFIX / "lib/framemill/python/main.py"
        self.assertTrue(main.exists() and (main.parent / "framemill_python/environment.py").exists())
        subprocess.run([PREFIX / "bin/python3", "-I", "-c", "import ctypes, lzma, sqlite3, ssl, venv"], check=True)

    def test_the_desktop_entry_opens_the_window(self):
        entry = dict(re.findall(r"(\w+)=(.*)", (PREFIX / "share/applications/framemill.desktop").read_text()))
        self.assertEqual(entry["Exec"], f'"{PREFIX}/bin/framemill-gui" %f')
        self.assertTrue(Path(entry["Icon"]).exists())

        display, plugin = {"QT_QPA_PLATFORM": "offscreen"}, "libqoffscreen.so"
        if shutil.which("Xvfb"):
            server = self.start(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
            display, plugin = {"DISPLAY": ":" + server.stdout.readline().strip()}, "libqxcb.so"
        window = self.start([os.environ["FRAMEMILL"], "--data-dir", self.folder / "data"], env=os.environ | display)
        while window.poll() is None and not (self.folder / "data/framemill.db").exists():
            time.sleep(0.05)
        self.assertIsNone(window.poll())
        self.assertIn(f"{PREFIX}/lib/qt6/plugins/platforms/{plugin}", Path(f"/proc/{window.pid}/maps").read_text())


class CpuPackageTest(ProgramTest):
    def test_nothing_of_cuda_is_installed(self):
        packages = [record.name for record in PREFIX.glob("conda-meta/*.json")]
        self.assertEqual([name for name in packages if re.match("cuda|cudnn|libcublas|libnv", name)], [])
        self.assertFalse(CUDA_MODULE.exists())

    def test_asking_for_a_gpu_names_the_other_package(self):
        refusal = self.framemill("run", *EXAMPLE_JOB, "--input", EXAMPLE / "media", "--machine-type", "gpu", status=2)
        self.assertIn("install the package `framemill`", refusal.stderr)
        self.assertIn("install the package `framemill`", self.framemill("doctor").stdout)


class GpuPackageTest(ProgramTest):
    def test_the_module_loads(self):
        self.assertTrue(ctypes.CDLL(CUDA_MODULE).framemillCreateGpu)
        self.assertNotIn("CPU alone", self.framemill("doctor").stdout)

    def test_every_generation_has_code(self):
        def targets(option):
            listing = subprocess.check_output([os.environ["CUOBJDUMP"], option, CUDA_MODULE], text=True)
            return set(re.findall(r"sm_(\w+)\.", listing))

        self.assertEqual(targets("--list-elf"), {"75", "80", "86", "89", "90a", "100", "103", "120"})
        self.assertEqual(targets("--list-ptx"), {"120"})


if __name__ == "__main__":
    unittest.main()

"""Rasters that GDAL's own programs make, and maps that they read back."""

import itertools
import json
import os
import random
import sqlite3
import subprocess
import unittest
from contextlib import closing

from export_site import ExportTest, box, found, names_below
from pictures import SHORT, png, tiff_structure
from places_and_times_test import CAR, TAKEN, geotiff

SQUARE = png(256, 192, [(64, 64)], side=48)
WORLD_FILE = b"0.5\r\n0\r\n0\r\n-0.5\r\n499990.25\r\n19.75\r\n"


def run_lengths(runs):
    """As COCO compresses them."""
    text = ""
    for index, run in enumerate(runs):
        value, more = run - (runs[index - 2] if index > 2 else 0), True
        while more:
            group, value = value & 31, value >> 5
            more = value != (-1 if group & 16 else 0)
            text += chr(48 + group + 32 * more)
    return text


def square(first, last):
    return set(itertools.product(range(first, last + 1), repeat=2))


def mask_of(pixels):
    cells = ((x, y) in pixels for x in range(200) for y in range(100))
    return {"size": [100, 200], "counts": run_lengths([len(list(run)) for _, run in itertools.groupby(cells)])}


def is_within(outlines, x, y):
    """As COCO's tools fill: each outline by itself, where a ray crosses it an odd number of times."""

    def crossings(outline):
        points = list(zip(outline[::2], outline[1::2], strict=True))
        sides = itertools.pairwise([*points, points[0]])
        return sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in sides)

    return any(crossings(outline) % 2 for outline in outlines)


class RastersTest(ExportTest):
    def gdal(self, *words, text=None):
        offline = {**os.environ, "PROJ_NETWORK": "OFF"}
        done = subprocess.run(
            words, cwd=self.folder, input=text, capture_output=True, text=True, env=offline, check=True
        )
        return done.stdout

    def make(self, name, *options, source=None):
        self.put("source.png", source or png(200, 100))
        (self.folder / "in").mkdir(exist_ok=True)
        self.gdal("gdal_translate", *options, "source.png", "in/" + name)

    def geometry_in(self, name):
        self.job({"image": name, "seen": found(CAR)})
        return self.document("geojson")["features"][0]["geometry"]

    def assert_placed_as_gdal_does(self, name):
        place = self.gdal("gdaltransform", "-t_srs", "EPSG:4326", "-output_xy", "in/" + name, text="20 40")
        for ours, theirs in zip(self.geometry_in(name)["coordinates"][0][0], place.split(), strict=True):
            self.assertAlmostEqual(ours, float(theirs), delta=1e-8)

    def test_a_system_of_the_users_own(self):
        system = "+proj=tmerc +lat_0=38 +lon_0=127.3 +x_0=1000 +ellps=GRS80 +units=ft"
        for name in ("a.tif", "b.jpg", "c.png"):
            self.make(name, "-a_srs", system, "-a_ullr", "5000", "900", "5200", "800")
            self.assert_placed_as_gdal_does(name)

    def test_a_system_in_metres_whose_file_counts_in_feet(self):
        self.put("in/a.tif", geotiff({1024: 1, 1025: 1, 3072: 26943, 3076: 9003}, 1, (6_050_000, 2_100_000)))
        self.assert_placed_as_gdal_does("a.tif")
        self.assertEqual([round(degrees) for degrees in self.geometry_in("a.tif")["coordinates"][0][0]], [-122, 38])

    def test_a_world_file_needs_its_system(self):
        for name, world_file, system in (
            ("a.tif", "a.tfw", "a.prj"),
            ("B.JPG", "B.JGW", "B.PRJ"),
            ("c.png", "c.wld", "c.prj"),
        ):
            self.make(name)
            self.put("in/" + world_file, WORLD_FILE)
            self.job({"image": name, "seen": found(CAR)})
            self.assertIn(".prj", self.refusal("geojson"))
            self.put("in/" + system, self.gdal("gdalsrsinfo", "-o", "wkt_esri", "--single-line", "EPSG:32652").encode())
            self.assertEqual(self.geometry_in(name)["coordinates"][0][0], [129, 0])

    def test_a_world_file_may_be_saved_as_editors_do(self):
        turned = "0.4\n0.3\n0.2\n-0.4\n499990.25\n19.75\n"
        self.make("a.png", "-a_srs", "EPSG:32652")
        self.put("in/a.pgw", turned.encode())
        self.assert_placed_as_gdal_does("a.png")
        right = self.geometry_in("a.png")
        for saved in (turned.encode("utf-8-sig"), turned.encode("utf-16"), turned.replace(".", ",").encode()):
            self.put("in/a.pgw", saved)
            self.assertEqual(self.geometry_in("a.png"), right)
        self.put("in/a.pgw", turned.replace("499990", "499,990").encode())
        self.assertIn("a.pgw is no world file", self.refusal("geojson"))

    def test_objects_follow_a_world_file_without_a_new_run(self):
        self.job({"image": "a.png", "seen": found(CAR)})
        self.assertEqual(self.table("objects", "latitude"), [""])
        self.put("in/a.prj", self.gdal("gdalsrsinfo", "-o", "wkt1", "--single-line", "EPSG:4326").encode())
        for top in (10, 20):
            self.put("in/a.pgw", f"0.00001\n0\n0\n-0.00001\n127\n{top}\n".encode())
            self.assertAlmostEqual(float(self.table("objects", "latitude")[0]), top, 2)

    def test_a_box_across_the_antimeridian_is_cut_there(self):
        for system, corners in (("EPSG:4326", "179.96 -16 180.16 -16.1"), ("EPSG:3857", "20037468 900 20037668 800")):
            self.make("a.tif", "-a_srs", system, "-a_ullr", *corners.split())
            parts = self.geometry_in("a.tif")["coordinates"]
            spans = sorted((min(x for x, _ in ring), max(x for x, _ in ring)) for (ring,) in parts)
            self.assertEqual([(round(west), round(east)) for west, east in spans], [(-180, -180), (180, 180)])
            self.assertIn("MULTIPOLYGON (((", self.gdal("ogrinfo", "-al", self.package()))

    def package(self):
        return self.export("gpkg").rename(self.folder / "map.gpkg")

    def test_a_geopackage_has_typed_layers_and_keeps_text(self):
        self.put("in/map.tif", geotiff({1024: 2, 2048: 4326}, 0.001, (127, 37), tags={274: (SHORT, 1)}))
        self.put("in/\udcff.png", png(200, 100, exif=tiff_structure(TAKEN)))
        odd = box('["차"]', 20, 10, 60, 40)
        self.job({"image": "map.tif", "seen": found(odd)}, {"image": "\udcff.png", "seen": found(CAR)})
        self.assertEqual(self.document("geojson")["features"][0]["properties"]["class"], odd["class"])
        package = self.package()
        with closing(sqlite3.connect(package)) as layers:
            polygons = layers.execute("SELECT class, class_id, confidence, altitude FROM polygons").fetchall()
            self.assertEqual(polygons, [(odd["class"], 0, 0.9, None)])
            self.assertEqual(layers.execute("SELECT file, altitude FROM points").fetchall(), [("\\xff.png", 120.5)])
        listing = self.gdal("ogrinfo", "-al", package)
        self.assertIn("POINT (-70.5 -33.86)", listing)
        self.assertIn("Extent: (127.020000, 36.960000) - (127.060000, 36.990000)", listing)

    def classes(self):
        return self.table("csv", "class")

    def test_bands_belong_to_the_job_and_its_exports(self):
        self.make("a.tif", source=SQUARE)
        self.run_job("detect", "--bands", "3,2,1")
        self.assertEqual(self.classes(), ["blue"])
        self.run_job("detect", "--bands", "3, 2, 1")
        self.run_job("detect", status=2)
        self.run_job("detect", "--bands", "3,2", status=2)
        (crop,) = self.export("crops").rglob("*.jpg")
        red, _, blue = self.gdal("gdallocationinfo", "-valonly", crop, "20", "20").split()
        self.assertGreater(int(blue), int(red) + 200)

    def test_a_picture_without_a_record_is_examined_in_the_jobs_bands(self):
        self.make("a.tif", "-b", "1", "-b", "2", "-b", "3", "-scale_2", "0", "255", "0", "0")
        self.job({"image": "a.tif", "seen": found()})
        (self.folder / "out/doubts.jsonl").unlink()
        for bands, folder in (("", "empty"), ("2", "unsure")):
            self.write("out/job.json", {"input": str(self.folder / "in"), "bands": bands, "coordinates": {}})
            self.assertEqual(names_below(self.export("sorted")), [folder + "/a.tif"])

    def test_a_run_length_mask_keeps_all_its_pieces(self):
        self.make("a.tif", "-a_srs", "EPSG:4326", "-a_ullr", "0", "1", "2", "0")
        # Rows 10 to 14 of the columns 2 to 4, and of 8 to 12.
        mask = {"size": [100, 200], "counts": run_lengths([210, 5, 95, 5, 95, 5, 395, *[5, 95] * 4, 5, 18785])}
        self.job({"image": "a.tif", "seen": found(box("reeds", 2, 10, 13, 15, rle_mask=mask))})
        large, small = [8, 10, 8, 14, 12, 14, 12, 10], [2, 10, 2, 14, 4, 14, 4, 10]
        (annotation,) = self.document("coco")["annotations"]
        self.assertEqual((annotation["segmentation"], annotation["area"]), ([large, small], 24))
        label = (self.export("yolo") / "labels/a.txt").read_text().split()[1:]
        points = [round(float(share) * side) for share, side in zip(label, itertools.cycle((200, 100)))]
        self.assertEqual(points, large + large[:2] + small + small[:2])
        (feature,) = self.document("geojson")["features"]
        wests = [min(x for x, _ in piece[0]) for piece in feature["geometry"]["coordinates"]]
        self.assertEqual((feature["geometry"]["type"], wests), ("MultiPolygon", [0.08, 0.02]))

    def test_a_run_length_mask_keeps_its_holes(self):
        # A pixel is 0.5 m, and 0.9996 of that on the ground.
        self.put("in/a.tif", geotiff({1024: 1, 2048: 4326, 3072: 32652}, 0.5, (499_980, 12.5)))
        # A pond with a dry middle, in which is a pool. Outlines pass through the centres of the border pixels.
        pond = square(10, 50) - square(20, 40) | square(28, 32)
        self.job({"image": "a.tif", "seen": found(box("pond", 10, 10, 51, 51, rle_mask=mask_of(pond)))})
        # The hole's outline runs from 19 to 41, and cuts half a pixel off each corner.
        area = 40**2 - (22**2 - 2) + 4**2
        (annotation,) = self.document("coco")["annotations"]
        self.assertEqual(annotation["area"], area)
        self.assertEqual(self.table("objects", "area_m2"), [f"{area * 0.25 / 0.9996**2:.2f}"])
        label = (self.export("yolo") / "labels/a.txt").read_text().split()[1:]
        in_yolo = [round(float(share) * side) for share, side in zip(label, itertools.cycle((200, 100)))]
        for outlines in (annotation["segmentation"], [in_yolo]):
            covered = [is_within(outlines, x + 0.3, 30.1) for x in (5, 15, 23, 30, 36, 45, 55)]
            self.assertEqual(covered, [False, True, False, True, False, True, False])
        for name in ("geojson", "gpkg"):
            self.assertAlmostEqual(self.valid_area_on_map(name), area / 4, delta=0.1)
        (feature,) = self.document("geojson")["features"]
        self.assertEqual([len(piece) for piece in feature["geometry"]["coordinates"]], [2, 1])

        # Here the hole's outline is the outer one on three sides.
        thin = square(10, 50) - {(x, y) for x, y in square(11, 49) if x < 40}
        self.job({"image": "a.tif", "seen": found(box("pond", 10, 10, 51, 51, rle_mask=mask_of(thin)))})
        self.assertAlmostEqual(self.valid_area_on_map("gpkg"), (10 * 40 + 2) / 4, delta=0.1)

    def valid_area_on_map(self, name):
        """The square metres of the one feature, as GDAL measures it."""
        self.gdal(
            "ogr2ogr",
            "-overwrite",
            "-nln",
            "all",
            "-t_srs",
            "EPSG:32652",
            "m.gpkg",
            self.export(name).rename(self.folder / f"map.{name}"),
        )
        query = 'SELECT ST_IsValid(geom), ST_Area(geom) FROM "all"'
        table = self.gdal(
            "ogr2ogr", "-f", "CSV", "-lco", "STRING_QUOTING=IF_NEEDED", "/vsistdout/", "m.gpkg", "-sql", query
        )
        is_valid, area = table.splitlines()[1].split(",")
        self.assertEqual(is_valid, "1")
        return float(area)

    def test_dim_reflectances_are_stretched_however_many_bits_they_take(self):
        bands = ["-b", "1", "-b", "2", "-b", "3", "-b", "1", "-b", "1"]
        self.make("a.tif", *bands, "-ot", "UInt16", "-scale", "0", "255", "100", "18000", source=SQUARE)
        self.run_job("detect")
        self.assertEqual(self.classes(), ["red"])

    def test_a_hole_in_a_tile_fails_the_file(self):
        noise = random.Random(1)
        self.put("noise.pgm", b"P5 512 256 255\n" + bytes(int(noise.gauss(100, 8)) for _ in range(512 * 256)))
        for compression in ("DEFLATE", "JPEG"):
            self.gdal("gdal_translate", "-co", "TILED=YES", "-co", "COMPRESS=" + compression, "noise.pgm", "a.tif")
            whole = (self.folder / "a.tif").read_bytes()
            self.put(f"in/{compression}.tif", whole)
            for start in range(2000, 10_000, 1000):
                self.put(f"in/{compression}-{start}.tif", whole[:start] + bytes(500) + whole[start + 500 :])
        self.run_job("detect", status=3)
        self.assertEqual(self.table("counts", "file"), ["DEFLATE.tif", "JPEG.tif"])

    def test_the_stretch_is_recorded_and_the_input_left_alone(self):
        self.make("a.tif", "-ot", "UInt16", "-scale", "0", "255", "100", "4000", source=SQUARE)
        self.run_job("detect")
        self.assertEqual(self.classes(), ["red"])
        job = json.loads((self.folder / "out/job.json").read_text())["job_id"]
        log = self.framemill("batch-processing", "fetch-logs", "--job-id", job).stdout
        self.assertIn("a.tif was stretched, so that 100 is black and 4000 is white.", log)
        self.export("csv --capture-columns")
        self.assertEqual(os.listdir(self.folder / "in"), ["a.tif"])

    def test_a_mosaic_shows_its_model_only_data_and_a_true_overview(self):
        self.make("part.tif", "-outsize", "1536", "1536", source=png(96, 96, [(16, 16)], side=64))
        sparse = ["-a_nodata", "0", "-co", "TILED=YES", "-co", "SPARSE_OK=YES"]
        self.gdal("gdal_translate", "-srcwin", "-10000", "-10001", "12003", "12003", *sparse, "in/part.tif", "in/a.tif")
        (self.folder / "in/part.tif").unlink()
        model = {
            "type": "ObjectDetectionModel",
            "name": "model",
            "images": "$steps.slicer.slices",
            "model_id": "shapes/1",
        }
        definition = {
            "version": "1.0",
            "inputs": [{"type": "WorkflowImage", "name": "image"}],
            "steps": [{"type": "framemill/slicer@v1", "name": "slicer", "image": "$inputs.image"}, model],
            "outputs": [{"type": "JsonField", "name": "views", "selector": "$steps.model.predictions"}],
        }
        self.run_job(self.write("workflow.json", definition))
        (square,) = json.loads((self.folder / "out/results.jsonl").read_text())["views"][-1]["predictions"]
        # A pixel of the model's is 20 of the overview's.
        for key, right in {"x": 10_768, "y": 10_769, "width": 1024, "height": 1024}.items():
            self.assertAlmostEqual(square[key], right, delta=40)

    def test_a_sidecar_that_says_something_new_redoes_its_picture(self):
        def replaced():
            self.run_job("detect")
            return json.loads((self.folder / "out/job.json").read_text())["replaced"]

        self.make("a.tif")
        self.assertEqual(replaced(), 0)
        self.gdal("gdalinfo", "-stats", "in/a.tif")
        self.assertTrue((self.folder / "in/a.tif.aux.xml").exists())
        self.assertEqual(replaced(), 0)
        self.put("in/a.tfw", WORLD_FILE)
        self.assertEqual(replaced(), 1)
        self.put("in/a.tfw", WORLD_FILE.replace(b"19.75", b"29.75"))
        self.assertEqual(replaced(), 1)
        self.assertEqual(replaced(), 0)


if __name__ == "__main__":
    unittest.main()

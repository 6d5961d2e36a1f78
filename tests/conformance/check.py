#!/usr/bin/env python3
"""Runs the conformance cases against a `framemill` binary. See README.md."""

import argparse
import base64
import collections
import concurrent.futures
import json
import math
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ID_KEYS = {"detection_id", "parent_id", "root_parent_id"}
PIXEL_KEYS = {"x", "y", "width", "height"}
OUTLINE_KEYS = {"points", "polygon", "rect"}
DEFAULT_MATCH = {"pixels": 0.3, "outline": 2.3, "number": 0.02, "relative": 0.0, "unordered": False, "loose": None}


class Mismatch(Exception):
    pass


def show(value, limit=200):
    text = json.dumps(value)
    return text if len(text) <= limit else text[:limit] + "..."


def is_number(value):
    return isinstance(value, (int, float)) and not isinstance(value, bool) and math.isfinite(value)


# ---- images


def decode_png(data):
    """Returns (width, height, rows of RGB bytes) for a non-interlaced 8-bit PNG."""
    if data[:8] != b"\x89PNG\r\n\x1a\n":
        raise ValueError("not a PNG file")
    chunks, at = collections.defaultdict(bytes), 8
    while at < len(data):
        size, kind = struct.unpack(">I4s", data[at : at + 8])
        chunks[kind] += data[at + 8 : at + 8 + size]
        at += size + 12
    width, height, depth, colour, _, _, interlaced = struct.unpack(">IIBBBBB", chunks[b"IHDR"])
    if depth != 8 or interlaced:
        raise ValueError("only non-interlaced 8-bit PNG is understood")
    step = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour]
    raw, stride = zlib.decompress(chunks[b"IDAT"]), width * step
    rows, above = [], bytearray(stride + step)
    for y in range(height):
        start = y * (stride + 1)
        method, line = raw[start], bytearray(step) + raw[start + 1 : start + 1 + stride]
        for i in range(step, stride + step) if method else ():
            left, up = line[i - step], above[i]
            if method == 4:
                corner = above[i - step]
                to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
                guess = left if to_left <= to_up and to_left <= to_corner else up if to_up <= to_corner else corner
            else:
                guess = left if method == 1 else up if method == 2 else (left + up) // 2
            line[i] = (line[i] + guess) & 255
        above, rgb = line, bytearray(3 * width)
        if colour == 3:
            rgb = b"".join(chunks[b"PLTE"][3 * i : 3 * i + 3] for i in line[1:])
        else:
            for channel in range(3):
                rgb[channel::3] = line[step + (channel if step >= 3 else 0) :: step]
        rows.append(bytes(rgb))
    return width, height, rows


def differing_pixels(first, second, radius, levels):
    """Pixels whose colour in either image is outside the range of colours within `radius` in the other."""
    width, height, _ = first

    def found(source, target, x, y):
        left, right = 3 * max(0, x - radius), 3 * (x + radius + 1)
        near = b"".join(row[left:right] for row in target[max(0, y - radius) : y + radius + 1])
        return all(min(near[c::3]) - levels <= source[y][3 * x + c] <= max(near[c::3]) + levels for c in range(3))

    a, b = first[2], second[2]
    return [
        (x, y)
        for y in range(height)
        if a[y] != b[y]
        for x in range(width)
        if a[y][3 * x : 3 * x + 3] != b[y][3 * x : 3 * x + 3] and not (found(a, b, x, y) and found(b, a, x, y))
    ]


# ---- geometry


def vertices(outline):
    return [(p["x"], p["y"]) if isinstance(p, dict) else tuple(p) for p in outline]


def edges(points):
    return zip(points, points[1:] + points[:1], strict=False)


def outline_distance(first, second):
    """The farthest that a point of either closed outline lies from the other."""

    def to_edge(x, y, a, b):
        dx, dy = b[0] - a[0], b[1] - a[1]
        t = max(0, min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy or 1)))
        return math.hypot(a[0] + t * dx - x, a[1] + t * dy - y)

    def one_way(source, target):
        samples = source + [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in edges(source)]
        return max(min(to_edge(x, y, a, b) for a, b in edges(target)) for x, y in samples)

    return 0 if first == second else max(one_way(first, second), one_way(second, first))


def filled(points):
    crossings = collections.defaultdict(list)
    for (x1, y1), (x2, y2) in edges(points):
        for y in range(math.ceil(min(y1, y2) - 0.5), math.ceil(max(y1, y2) - 0.5)):
            crossings[y].append(x1 + (y + 0.5 - y1) * (x2 - x1) / (y2 - y1))
    pixels = set()
    for y, xs in crossings.items():
        xs.sort()
        for left, right in zip(xs[::2], xs[1::2], strict=False):
            pixels.update(range((y << 16) + round(left), (y << 16) + round(right) + 1))
    return pixels


def rle_pixels(text):
    """Foreground indices of a compressed COCO run-length string."""
    runs, value, shift = [], 0, 0
    for code in (ord(c) - 48 for c in text):
        value |= (code & 31) << shift
        shift += 5
        if not code & 32:
            value -= (1 << shift) if code & 16 else 0
            runs.append(value + (runs[-2] if len(runs) > 2 else 0))
            value = shift = 0
    pixels, at = set(), 0
    for index, run in enumerate(runs):
        if index % 2:
            pixels.update(range(at, at + run))
        at += run
    return pixels


def set_iou(a, b):
    return len(a & b) / len(a | b) if a or b else 1.0


def box_gap(a, b):
    return max(abs(a[c] - b[c] + s * (a[e] - b[e]) / 2) for c, e in (("x", "width"), ("y", "height")) for s in (-1, 1))


def box_iou(a, b):
    shared = 1.0
    for c, e in (("x", "width"), ("y", "height")):
        shared *= max(0, min(a[c] + a[e] / 2, b[c] + b[e] / 2) - max(a[c] - a[e] / 2, b[c] - b[e] / 2))
    return shared / (a["width"] * a["height"] + b["width"] * b["height"] - shared or 1)


def is_detection(value):
    return isinstance(value, dict) and all(is_number(value.get(k)) for k in (*PIXEL_KEYS, "confidence"))


def describe(d):
    return f"{d.get('class')} {d['confidence']:.2f} at ({d['x']:g}, {d['y']:g}) {d['width']:g}x{d['height']:g}"


# ---- comparison


class Renaming:
    """Ids may take any value, so long as equal ones stay equal and different ones stay different."""

    def __init__(self):
        self.forward, self.backward = {}, {}

    def pair(self, want, got, path):
        if type(want) is not type(got) or got == "":
            raise Mismatch(f"{path}: expected an id, got {show(got)}")
        value, first_seen = self.forward.setdefault(want, (got, path))
        if value != got:
            raise Mismatch(f"{path}: should be the same id as {first_seen} ({value}), got {got}")
        owner, first_seen = self.backward.setdefault(got, (want, path))
        if owner != want:
            raise Mismatch(f"{path}: should differ from {first_seen}, but both are {got}")


class Row:
    """Compares one row of results.jsonl with its expectation."""

    def __init__(self, match, output, tracks):
        self.match, self.output = match, output
        self.ids, self.tracks = Renaming(), tracks

    def compare(self, want, got, path, key=None):
        if want == "<any>":
            return
        if isinstance(want, str) and (key in ID_KEYS or "<id:" in want):
            return self.ids.pair(want, got, path)
        if key == "tracker_id":
            return self.tracks.pair(want, got, path)
        if isinstance(want, dict) and "png" in want:
            return self.image(want, got, path)
        if is_number(want) and is_number(got):
            if abs(want - got) > self.tolerance(want, key):
                raise Mismatch(f"{path}: expected {want} (within {self.tolerance(want, key):g}), got {got}")
        elif isinstance(want, dict) and isinstance(got, dict):
            self.mapping(want, got, path, key)
        elif isinstance(want, list) and isinstance(got, list):
            self.sequence(want, got, path, key)
        elif type(want) is not type(got) or want != got:
            raise Mismatch(f"{path}: expected {show(want)}, got {show(got)}")

    def tolerance(self, want, key):
        if key == "timestamp":
            return 0.002
        if key in ("class_id", "frame_number"):
            return 0
        if isinstance(want, int):
            return self.match["relative"] * abs(want)
        return max(self.match["pixels" if key in PIXEL_KEYS else "number"], self.match["relative"] * abs(want))

    def mapping(self, want, got, path, key):
        if key == "rle_mask" and isinstance(got.get("counts"), str):
            self.compare(want["size"], got.get("size"), path + ".size")
            overlap = set_iou(rle_pixels(want["counts"]), rle_pixels(got["counts"]))
            if overlap < 0.95:
                raise Mismatch(f"{path}: the masks' IoU is {overlap:.2f}, under 0.95")
            return
        for name in sorted(want, key=lambda k: (k != "predictions", k != "class")):
            if name in got:
                self.compare(want[name], got[name], f"{path}.{name}", name)
            elif want[name] != "<any>":
                raise Mismatch(f"{path}: key {name!r} is missing (expected {show(want[name])})")
        for name in sorted(got.keys() - want.keys()):
            raise Mismatch(f"{path}: unexpected key {name!r} = {show(got[name])}")

    def sequence(self, want, got, path, key):
        if key in OUTLINE_KEYS and want and got:
            distance = outline_distance(vertices(want), vertices(got))
            if type(want[0]) is not type(got[0]) or distance > self.match["outline"]:
                raise Mismatch(f"{path}: outline is {distance:.1f} px off; expected {show(want)}, got {show(got)}")
            return
        detections = key == "predictions" and all(map(is_detection, want + got))
        if detections and self.match["loose"]:
            return self.loose(want, got, path, **self.match["loose"])
        if len(want) != len(got):
            listing = (lambda items: "; ".join(map(describe, items))[:600]) if detections else show
            raise Mismatch(
                f"{path}: expected {len(want)} items, got {len(got)}\n"
                f"      expected: {listing(want)}\n      got:      {listing(got)}"
            )
        if detections and self.match["unordered"]:
            rest = list(got)
            got = [
                rest.pop(
                    min(
                        range(len(rest)),
                        key=lambda i: (
                            rest[i].get("class") != w["class"],
                            box_gap(w, rest[i]) + 10 * abs(w["confidence"] - rest[i]["confidence"]),
                        ),
                    )
                )
                for w in want
            ]
        for index, (w, g) in enumerate(zip(want, got, strict=False)):
            self.compare(w, g, f"{path}[{index}]")

    def loose(self, want, got, path, sure, iou, confidence, mask_iou, spare):
        """Pairs detections by overlap; only those scoring `sure` or more need a partner."""

        def alike(w, g):
            if (w["class"], w["class_id"]) != (g.get("class"), g.get("class_id")):
                return False
            if abs(w["confidence"] - g["confidence"]) > confidence or (box_iou(w, g) < iou and box_gap(w, g) > 2):
                return False
            if "points" not in w or not g.get("points"):
                return "points" not in w
            a, b = vertices(w["points"]), vertices(g["points"])
            return set_iou(filled(a), filled(b)) >= mask_iou or outline_distance(a, b) <= 3

        rest, faults = list(got), []
        for w in sorted(want, key=lambda d: -d["confidence"]):
            partner = next((g for g in sorted(rest, key=lambda g: -box_iou(w, g)) if alike(w, g)), None)
            if partner:
                rest.remove(partner)
            elif w["confidence"] >= sure:
                faults.append("no match for " + describe(w))
        faults += ["unexpected " + describe(g) for g in rest if g["confidence"] >= sure]
        allowed = int(spare * sum(w["confidence"] >= sure for w in want))
        if len(faults) > allowed:
            raise Mismatch(f"{path}: {len(faults)} unpaired ({allowed} allowed): " + "; ".join(faults[:4]))
        if abs(len(got) - len(want)) > max(3, len(want) // 4):
            raise Mismatch(f"{path}: expected about {len(want)} detections, got {len(got)}")

    def image(self, want, got, path):
        if not isinstance(got, dict) or got.get("type") != "file" or not isinstance(got.get("value"), str):
            raise Mismatch(f'{path}: expected {{"type": "file", "value": ...}}, got {show(got)}')
        if os.path.isabs(got["value"]):
            raise Mismatch(f"{path}: {got['value']} is not relative to the output folder")
        try:
            actual = decode_png((self.output / got["value"]).read_bytes())
        except (OSError, ValueError, LookupError, struct.error, zlib.error) as error:
            raise Mismatch(f"{path}: cannot read {got['value']}: {error}") from error
        data = base64.b64decode(want["png"])
        expected = decode_png(data)
        if expected[:2] != actual[:2]:
            fault = f"expected a {expected[0]}x{expected[1]} image, got {actual[0]}x{actual[1]}"
        else:
            bad = differing_pixels(expected, actual, want["radius"], want["levels"])
            if len(bad) <= want["max_bad"]:
                return
            fault = f"{len(bad)} pixels differ ({want['max_bad']} allowed), the first at {bad[0]}"
        (self.output.parent / "expected.png").write_bytes(data)
        raise Mismatch(f"{path}: {got['value']}: {fault}")


def row_name(row):
    return f"{row['video']}#{row.get('frame_number')}" if "video" in row else str(row.get("image"))


def verify(case, status, stderr, output):
    """Raises Mismatch at the first difference between a finished run and the case."""
    expect, results = case["expect"], output / "results.jsonl"
    if status != expect["exit"]:
        raise Mismatch(f"exit status {status}, expected {expect['exit']}; stderr: {stderr.strip()[-400:]}")
    if status != 0:
        if not any(name in stderr for name in expect["stderr_names_one_of"]):
            raise Mismatch(f"stderr names none of {expect['stderr_names_one_of']}: {stderr.strip()[-400:]}")
        if results.exists() and results.read_bytes().strip():
            raise Mismatch("a refused definition still wrote rows")
        return
    try:
        rows = [json.loads(line) for line in results.read_text("utf-8").splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise Mismatch(f"cannot read results.jsonl: {error}") from error
    wanted, found = sorted(map(row_name, expect["rows"])), sorted(map(row_name, rows))
    if wanted != found:
        raise Mismatch(f"expected {len(wanted)} rows {show(wanted)}, got {len(found)} rows {show(found)}")
    by_name = {row_name(row): row for row in rows}
    match, tracks = {**DEFAULT_MATCH, **case.get("match", {})}, collections.defaultdict(Renaming)
    for row in expect["rows"]:
        name = row_name(row)
        Row(match, output, tracks[row.get("video", name)]).compare(row, by_name[name], f"[{name}]")


def execute(case, binary, folder, machine_type="cpu", timeout=300):
    """Lays the case out in `folder` and runs it. Returns (status, stderr, output folder)."""
    (folder / "workflow.json").write_text(json.dumps(case["workflow"], indent=2))
    for name, source in case["inputs"].items():
        (folder / "input" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(HERE / source, folder / "input" / name)
    command = [
        binary,
        "run",
        "--workflow",
        folder / "workflow.json",
        "--input",
        folder / "input" / case.get("input_file", ""),
        "--output",
        folder / "output",
        "--data-dir",
        folder / "data",
        "--models-dir",
        HERE / "models",
        "--machine-type",
        machine_type,
        *case.get("flags", []),
    ]
    if (HERE.parent / "models").is_dir():
        command += ["--models-dir", HERE.parent / "models"]
    if "params" in case:
        (folder / "params.json").write_text(json.dumps(case["params"]))
        command += ["--workflow-params", folder / "params.json"]
    (folder / "command.json").write_text(json.dumps(list(map(str, command))))
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    return done.returncode, done.stderr.decode(errors="replace"), folder / "output"


def run_case(case, args):
    """Returns None, or the first difference."""
    with tempfile.TemporaryDirectory(prefix="conformance-") as temporary:
        try:
            return verify(case, *execute(case, args.binary, Path(temporary), args.machine_type, args.timeout))
        except Mismatch as error:
            fault = str(error)
        except subprocess.TimeoutExpired:
            fault = f"still running after {args.timeout} s"
        except (OSError, TypeError, LookupError, ValueError, AttributeError) as error:
            fault = f"cannot run the case, or malformed results: {error!r}"
        if args.keep:
            shutil.copytree(temporary, args.keep / case["name"], dirs_exist_ok=True)
        return fault


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", required=True)
    parser.add_argument("--cases", type=Path, default=HERE / "cases")
    parser.add_argument("--group", action="append", help="run this group only; may be repeated")
    parser.add_argument("--only", action="append", metavar="NAME", help="run this case only; may be repeated")
    parser.add_argument("--machine-type", choices=["cpu", "gpu"], default="cpu")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    parser.add_argument("--timeout", type=int, default=300, help="seconds for one case")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="copy the files of each failed run here")
    args = parser.parse_args()
    args.binary = os.path.abspath(shutil.which(args.binary) or parser.error(f"{args.binary} is not an executable"))
    cases = [json.loads(path.read_text("utf-8")) for path in sorted(args.cases.glob("*.json"))]
    for field, chosen in (("group", args.group), ("name", args.only)):
        for unknown in set(chosen or ()) - {case[field] for case in cases}:
            parser.error(f"no case with {field} {unknown}")
        cases = [case for case in cases if not chosen or case[field] in chosen]
    if not cases:
        parser.error(f"no cases in {args.cases}")
    passed, total = collections.Counter(), collections.Counter(case["group"] for case in cases)
    with concurrent.futures.ThreadPoolExecutor(max(1, args.jobs)) as pool:
        for case, fault in zip(cases, pool.map(lambda case: run_case(case, args), cases), strict=False):
            if fault:
                print(f"FAIL {case['name']}\n    {fault}", flush=True)
            else:
                passed[case["group"]] += 1
    for group in sorted(total):
        print(f"{group:<10} {passed[group]}/{total[group]}")
    good = sum(passed.values())
    print(f"{good} passed, {len(cases) - good} failed")
    return 0 if good == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())

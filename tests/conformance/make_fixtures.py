"""Writes the tiny models and the synthetic media: make_fixtures.py CONFORMANCE_DIR (needs ffmpeg and zxing-cpp)."""

import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import onnx
import zxingcpp
from onnx import TensorProto, helper, numpy_helper

OUT = Path(sys.argv[1])
SIZE, GRID = 128, 32
NAMES = {0: "red", 1: "green", 2: "blue"}
SATURATION = 150  # a shape's own channel exceeds the other two by this much


class Graph:
    def __init__(self):
        self.nodes, self.weights = [], []

    def const(self, value, dtype=np.float32, name=None):
        self.weights.append(numpy_helper.from_array(np.asarray(value, dtype), name or f"w{len(self.weights)}"))
        return self.weights[-1].name

    def op(self, kind, *inputs, out=None, **attributes):
        out = out or f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [out], name=f"n{len(self.nodes)}", **attributes))
        return out

    def conv(self, x, weight, bias=None, pads=(0, 0, 0, 0), stride=1, out=None):
        weight = np.asarray(weight, np.float32)
        weight = weight[:, :, None, None] if weight.ndim == 2 else weight
        bias = np.broadcast_to(0 if bias is None else bias, len(weight))
        return self.op(
            "Conv",
            x,
            self.const(weight),
            self.const(bias),
            out=out,
            kernel_shape=weight.shape[2:],
            pads=pads,
            strides=(stride, stride),
            dilations=(1, 1),
            group=1,
        )

    def ramp(self, x, weight, low, high):
        """clip((weight . x - low) / (high - low), 0, 1) on three channels."""
        weight = np.asarray(weight) / (high - low)
        above = self.op("Relu", self.conv(x, -weight, high / (high - low)))
        return self.op("Relu", self.conv(above, -np.eye(3), 1))

    def pool(self, x, kernel, stride, pad=0):
        return self.op("MaxPool", x, kernel_shape=(kernel, kernel), strides=(stride, stride), pads=(pad,) * 4)

    def colour_masks(self):
        return self.ramp("images", (1.5 * np.eye(3) - 0.5) * 255 / SATURATION, 0.1, 0.9)

    def save(self, model_id, size, outputs, **metadata):
        def info(name, shape):
            return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape])

        graph = helper.make_graph(
            self.nodes,
            model_id,
            [info("images", [3, size, size])],
            [info(f"output{i}", s) for i, s in enumerate(outputs)],
            self.weights,
        )
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        helper.set_model_props(
            model, {k: str(v) for k, v in {"imgsz": [size, size], "names": NAMES, "batch": 1, **metadata}.items()}
        )
        onnx.checker.check_model(model, full_check=True)
        path = OUT / "models" / (model_id + ".onnx")
        path.parent.mkdir(parents=True, exist_ok=True)
        onnx.save(model, path)


def detector(model_id, task, grow=0, gains=(1, 1, 1)):
    """Each pixel of a shape estimates its four edges; masked max-pooling spreads the extremes over the shape."""
    g, eye = Graph(), np.eye(3)
    mask = g.colour_masks()
    inside = g.ramp(mask, eye, 0.55, 0.75)
    at = np.arange(SIZE)
    features = []
    for vertical in (False, True):
        for taps, origin in (([1, 1, 1, 0, 0], SIZE - 1 - at), ([0, 0, 1, 1, 1], at)):
            kernel = np.zeros((3, 3, 5, 5))
            for c in range(3):
                kernel[(c, c, slice(None), 2) if vertical else (c, c, 2, slice(None))] = taps
            shape = (1, 1, SIZE, 1) if vertical else (1, 1, 1, SIZE)
            features.append(g.op("Add", g.conv(mask, kernel, pads=(2,) * 4), g.const(origin.reshape(shape))))
    gate = g.op("Concat", *[inside] * 5, axis=1)
    state = g.pool(g.op("Mul", g.op("Concat", *features, "images", axis=1), gate), 4, 4)
    cells = g.pool(gate, 4, 4)
    for _ in range(16):
        state = g.op("Mul", g.pool(state, 5, 1, 2), cells)
    mean = eye[:, :, None, None] * np.ones((4, 4)) / 16
    core = g.ramp(g.conv(inside, mean, stride=4), eye, 0.95, 0.99)
    heads = []
    for c in range(3):
        # Rows over (SIZE - x1, x2, SIZE - y1, y2, brightness, 1).
        cx, cy = np.array([-0.5, 0.5, 0, 0, 0, SIZE / 2]), np.array([0, 0, -0.5, 0.5, 0, SIZE / 2])
        w, h = np.array([1.0, 1, 0, 0, 0, -SIZE]), np.array([0.0, 0, 1, 1, 0, -SIZE])
        one, zero = np.eye(6)[5], np.zeros(6)
        score = (np.array([0, 0, 0, 0, 255 * 0.006, 0.26 - 160 * 0.006]) + (w + h) * 0.18 / 256) * gains[c]

        def linear(rows, c=c):
            rows = np.array(rows)
            weight = np.zeros((len(rows), 15))
            weight[:, c::3] = rows[:, :5]
            return g.conv(state, weight, rows[:, 5])

        parts = [
            linear([cx, cy, w + grow * one, h + grow * one]),
            g.op("Mul", linear([score if k == c else zero for k in range(3)]), core),
        ]
        if task == "segment":
            parts.append(linear([one if k == c else zero for k in range(32)]))
        if task == "pose":
            parts.append(
                linear(
                    [cx, cy - h / 2, 0.9 * one, cx - w / 2, cy + h / 2, 0.7 * one, cx + w / 2, cy + h / 2, 0.3 * one]
                )
            )
        channels = {"detect": 7, "segment": 39, "pose": 16}[task]
        heads.append(g.op("Reshape", g.op("Concat", *parts, axis=1), g.const([-1, channels, GRID * GRID], np.int64)))
    g.op("Concat", *heads, axis=2, out="output0")
    outputs, extra = [[channels, 3 * GRID * GRID]], {}
    if task == "segment":
        g.conv(g.conv(mask, mean, stride=4), 12 * np.eye(32, 3), [-12 * 0.44] * 3 + [0] * 29, out="output1")
        outputs.append([32, GRID, GRID])
    if task == "pose":
        extra = {"kpt_shape": [3, 3], "kpt_names": {c: ["top", "left_foot", "right_foot"] for c in NAMES}}
    g.save(model_id, SIZE, outputs, task=task, stride=32, **extra)


def classifier(model_id):
    g = Graph()
    share = g.op("Flatten", g.op("GlobalAveragePool", g.colour_masks()), axis=1)
    logits = g.op("Gemm", share, g.const(4 * np.eye(4, 3)), g.const([0, -0.1, -0.2, 0.6]), transB=1)
    g.op("Softmax", logits, axis=1, out="output0")
    g.save(model_id, 64, [[4]], task="classify", stride=1, names={0: "warm", 1: "leafy", 2: "cool", 3: "plain"})


def embedder(model_id):
    """A classifier with a ResNet's names in its last layer, which reads the colours' shares and the mean colour."""
    g = Graph()
    features = g.op("Flatten", g.op("GlobalAveragePool", g.op("Concat", g.colour_masks(), "images", axis=1)), axis=1)
    weight = np.hstack([3 * np.eye(4, 3), np.eye(4, 3) - 0.25])
    logits = g.op(
        "Gemm", features, g.const(weight, name="fc.weight"), g.const([0, -0.1, -0.2, 0.6], name="fc.bias"), transB=1
    )
    g.op("Softmax", logits, axis=1, out="output0")
    g.save(model_id, 64, [[4]], task="classify", stride=1, names={0: "warm", 1: "leafy", 2: "cool", 3: "plain"})


def scene(width, height, shapes):
    """shapes: (class, brightness 160..250, form, x1, y1, x2, y2); the ground is a chequerboard of dark greys."""
    y, x = np.mgrid[:height, :width]
    image = np.repeat((40 + 24 * ((x // 16 + y // 16) % 2))[:, :, None], 3, 2).astype(np.uint8)
    for name, level, form, x1, y1, x2, y2 in shapes:
        u, v = (x + 0.5 - x1) / (x2 - x1), (y + 0.5 - y1) / (y2 - y1)
        area = (u > 0) & (u < 1) & (v > 0) & (v < 1)
        if form == "octagon":
            area &= abs(u - 0.5) + abs(v - 0.5) < 0.72
        if form == "ell":
            area &= (u < 0.5) | (v > 0.5)
        colour = [level - SATURATION] * 3
        colour["bgr".index(name[0])] = level
        image[area] = colour
    return image


def write(name, image):
    path = OUT / "media" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), image, [cv2.IMWRITE_PNG_COMPRESSION, 9] if name.endswith("png") else [])


def video(name, fps, frames, codec):
    height, width = frames[0].shape[:2]
    subprocess.run(
        [
            "ffmpeg",
            "-v",
            "error",
            "-y",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "bgr24",
            "-s",
            f"{width}x{height}",
            "-r",
            str(fps),
            "-i",
            "-",
            *codec,
            "-fflags",
            "+bitexact",
            str(OUT / "media" / name),
        ],
        input=b"".join(f.tobytes() for f in frames),
        check=True,
    )


detector("shapes/1", "detect")
detector("shapes/2", "detect", grow=4, gains=(0.85, 1.1, 0))
detector("shapes-seg/1", "segment")
detector("shapes-pose/1", "pose")
classifier("shapes-cls/1")
embedder("shapes-embed/1")
for folder in ("shapes-cls", "shapes-embed"):
    (OUT / "models" / folder / "1.json").write_text('{"resize_mode": "stretch"}\n')

write(
    "trio.png",
    scene(
        256,
        192,
        [
            ("red", 250, "box", 24, 40, 88, 88),
            ("green", 225, "octagon", 136, 32, 200, 96),
            ("blue", 200, "box", 72, 120, 152, 168),
        ],
    ),
)
write(
    "mixed.png",
    scene(
        256,
        192,
        [
            ("red", 250, "box", 16, 32, 56, 72),
            ("red", 205, "octagon", 176, 112, 232, 168),
            ("green", 235, "ell", 96, 24, 160, 88),
            ("green", 165, "box", 24, 128, 56, 160),
            ("blue", 220, "box", 200, 32, 232, 80),
            ("blue", 188, "box", 96, 128, 144, 160),
        ],
    ),
)
write(
    "nested.png",
    scene(
        256,
        192,
        [
            ("red", 245, "box", 16, 32, 128, 160),
            ("blue", 225, "box", 40, 56, 104, 128),
            ("green", 205, "box", 160, 48, 240, 144),
            ("blue", 195, "box", 184, 80, 216, 112),
        ],
    ),
)
write(
    "tall.png",
    scene(
        192,
        256,
        [
            ("blue", 245, "octagon", 32, 24, 96, 88),
            ("red", 215, "box", 112, 104, 168, 152),
            ("green", 195, "ell", 24, 168, 88, 232),
        ],
    ),
)
write(
    "edge.png",
    scene(
        256,
        192,
        [
            ("red", 240, "box", 0, 0, 48, 40),
            ("green", 215, "box", 208, 144, 256, 192),
            ("blue", 200, "box", 104, 72, 152, 120),
        ],
    ),
)
write("odd.png", scene(301, 173, [("green", 245, "box", 33, 41, 104, 97), ("blue", 210, "box", 187, 80, 262, 151)]))
write("small.png", scene(64, 48, [("red", 230, "box", 8, 8, 28, 30), ("blue", 200, "box", 38, 20, 58, 40)]))
write("empty.png", scene(256, 192, []))
write(
    "wide.png",
    scene(
        512,
        384,
        [
            ("red", 250, "box", 40, 40, 88, 80),
            ("green", 238, "box", 216, 48, 248, 96),
            ("blue", 226, "octagon", 376, 40, 440, 104),
            ("red", 214, "box", 232, 216, 296, 248),
            ("blue", 204, "ell", 56, 264, 120, 328),
            ("green", 194, "box", 424, 288, 480, 344),
            ("green", 244, "box", 112, 152, 152, 184),
        ],
    ),
)
write(
    "strip.png",
    scene(
        640,
        256,
        [
            ("blue", 248, "box", 32, 48, 80, 96),
            ("red", 232, "box", 216, 152, 280, 200),
            ("green", 216, "octagon", 320, 40, 376, 96),
            ("blue", 202, "box", 432, 160, 480, 208),
            ("red", 192, "ell", 552, 48, 616, 112),
        ],
    ),
)
write(
    "ribbon.png",
    scene(
        10240,
        40,
        [
            ("red", 245, "box", 80, 8, 112, 32),
            ("green", 220, "box", 5200, 8, 5236, 32),
            ("blue", 200, "box", 9872, 8, 9900, 32),
        ],
    ),
)
gradient = np.dstack(np.broadcast_arrays(np.arange(96)[None, :] + 60, np.arange(64)[:, None] * 2 + 40, 120)).astype(
    np.uint8
)
gradient[12:30, 10:34], gradient[36:56, 52:84], gradient[8, 60], gradient[46, 66] = (
    (20, 30, 25),
    (215, 225, 230),
    250,
    5,
)
write("gradient.png", gradient)


def labels(width, height, codes):
    """codes: (format, text, pixels per module, bar height or 0, x, y) on white."""
    image = np.full((height, width), 255, np.uint8)
    for form, text, module, bars, x, y in codes:
        code = np.array(zxingcpp.write_barcode(getattr(zxingcpp.BarcodeFormat, form), text, quiet_zone=0))
        code = np.repeat(code[:1], bars, 0).repeat(module, 1) if bars else code.repeat(module, 0).repeat(module, 1)
        image[y : y + code.shape[0], x : x + code.shape[1]] = code
    return image


write("label.png", labels(320, 192, [("EAN13", "4006381333931", 2, 64, 64, 56)]))
write("parcel.png", labels(448, 320, [("Code128", "BOX-0042", 2, 56, 48, 32), ("QRCode", "dock 7", 4, 0, 288, 176)]))
write("crate.png", labels(384, 320, [("Code39", "LOT77", 2, 48, 80, 224), ("EAN8", "96385074", 3, 72, 56, 40)]))


def crossing(i):
    shapes = [
        ("red", 245, "box", 8 + 8 * i, 16, 56 + 8 * i, 56),
        ("blue", 225, "box", 200 - 6 * i, 136, 248 - 6 * i, 176),
    ]
    if i >= 6 and i not in (12, 13):
        shapes.append(("green", 208, "box", 40 + 4 * i, 76, 80 + 4 * i, 116))
    return scene(256, 192, shapes)


def falling(i):
    shapes = [("green", 240, "box", 32, 8 + 6 * i, 80, 56 + 6 * i)] if i >= 2 else []
    if 4 <= i < 14:
        shapes.append(("red", 215, "box", 160, 152 - 8 * i, 216, 208 - 8 * i))
    return scene(256, 192, shapes)


def blinking(i):
    """Blue shows for one frame and later stays; red misses one frame and green two, each while it passes x = 100."""
    shapes = [("red", 245, "box", 40 + 8 * i, 8, 96 + 8 * i, 56)] * (i != 4)
    shapes += [("green", 220, "box", 52 + 4 * i, 72, 100 + 4 * i, 120)] * (i >= 3 and i not in (6, 7))
    return scene(256, 192, shapes + [("blue", 205, "box", 192, 136, 240, 184)] * (i == 1 or i >= 7))


LOSSLESS = ["-c:v", "ffv1", "-pix_fmt", "bgr0"]
video("crossing.mkv", 10, [crossing(i) for i in range(20)], LOSSLESS)
video("falling.mkv", 20, [falling(i) for i in range(18)], LOSSLESS)
video("blinking.mkv", 10, [blinking(i) for i in range(11)], LOSSLESS)
video(
    "crossing.mp4",
    30,
    [crossing(i) for i in range(18)],
    ["-c:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "6", "-g", "8"],
)

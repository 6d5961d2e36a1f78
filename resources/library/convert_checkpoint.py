"""Exports a checkpoint to ONNX with its publisher's package, or a folder of published weights with ours.

Framemill starts this with a socket for standard input, on which it hears each stage, and "done" at the end.
"""

# The system's Python may be older than the project's.
from __future__ import annotations

import argparse
import ctypes
import importlib
import importlib.util
import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import types
import zipfile
from pathlib import Path, PureWindowsPath
from unittest.mock import MagicMock

REQUIREMENTS = {
    "ultralytics": ["ultralytics>=8.3,<9", "onnx", "onnxslim", "onnxruntime"],
    # It sets PyTorch no upper bound, but calls torch.jit.script, which 2.16 no longer has.
    "rfdetr": ["rfdetr[onnx]>=1.11,<2", "torch<2.14"],
    "yolov5": ["torch<2.14", "onnx"],
    "networks": ["numpy", "onnx>=1.16,<2", "safetensors", "tokenizers>=0.20,<1"],
}


def tell(message: str) -> None:
    """As a Channel of engine/base/os/process.h takes it: a list of one string."""
    text = message.encode()
    os.write(sys.stdin.fileno(), struct.pack("<QQ", 1, len(text)) + text)


def die_with_parent() -> None:
    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def run(*command: str | Path) -> None:
    status = subprocess.call(command, stdin=subprocess.DEVNULL, preexec_fn=die_with_parent)
    if status != 0:
        sys.exit(f"`{' '.join(map(str, command))}` ended with status {status}.")


def has_its_packages(python: Path) -> bool:
    """An environment loses them when the Python that made it is removed, or replaced by another version."""
    return python.exists() and subprocess.call([python, "-I", "-c", "import pip"], stdin=subprocess.DEVNULL) == 0


def prepare(environment: Path, exporter: str) -> Path:
    """Gives the interpreter of an environment that has the exporter."""
    python, record = environment / "bin" / "python", environment / "requirements.txt"
    requirements = "\n".join(REQUIREMENTS[exporter])
    if record.exists() and record.read_text() == requirements and has_its_packages(python):
        return python
    what, wait = ("the converter", "a minute") if exporter == "networks" else (exporter, "some minutes")
    tell(f"Installing {what} into {environment}. This is done once, and takes {wait}.")
    run(sys.executable, "-m", "venv", "--clear", environment)
    # Isolated like the export, or pip would leave out what it finds on PYTHONPATH. A cache would outlast the folder.
    pip: list[str | Path] = [python, "-I", "-m", "pip", "--no-input", "--no-cache-dir"]
    run(*pip, "install", *REQUIREMENTS[exporter])
    if exporter == "ultralytics":
        # It asks for the OpenCV that needs a desktop's libraries, which a server lacks.
        run(*pip, "uninstall", "--yes", "opencv-python")
        run(*pip, "install", "--force-reinstall", "--no-deps", "opencv-python-headless")
    if exporter == "yolov5":
        # Only its layers are wanted. What else it asks for is for training, and partly gone.
        run(*pip, "install", "--no-deps", "yolov5==7.0.14")
    record.write_text(requirements)
    return python


def published_side(checkpoint: Path) -> int | None:
    """The size at which MegaDetector runs a checkpoint. It is in a file of the archive, not in the pickle."""
    if not zipfile.is_zipfile(checkpoint):
        return None
    with zipfile.ZipFile(checkpoint) as archive:
        notes = [name for name in archive.namelist() if name.endswith("/megadetector_info.json")]
        return json.loads(archive.read(notes[0])).get("image_size") if notes else None


def export_ultralytics(checkpoint: Path, network: Path) -> None:
    # It is not to install, report or remember anything.
    os.environ.update(YOLO_AUTOINSTALL="false", YOLO_OFFLINE="true", YOLO_CONFIG_DIR=str(network.parent))
    from ultralytics import YOLO

    # It writes beside the checkpoint, and picks the architecture by that one's name.
    copy = shutil.copyfile(checkpoint, network.with_name("checkpoint.pt"))
    size = {"imgsz": side} if (side := published_side(checkpoint)) else {}
    Path(YOLO(copy).export(format="onnx", device="cpu", **size)).rename(network)


def import_yolov5_layers() -> None:
    """Under the names that its repository's checkpoints have for them, and without its tools."""
    found = importlib.util.find_spec("yolov5")
    if not found or not found.submodule_search_locations:
        sys.exit("This Python lacks the package yolov5.")
    package = sys.modules["yolov5"] = types.ModuleType("yolov5")
    package.__path__ = list(found.submodule_search_locations)
    tools = ["yolov5.utils", *(f"yolov5.utils.{file.stem}" for file in Path(package.__path__[0]).glob("utils/*.py"))]
    absent = [name for name in ("cv2", "pandas", "PIL", "requests") if not importlib.util.find_spec(name)]
    sys.modules.update({name: MagicMock() for name in tools + absent})
    for name in ("models", "models.common", "models.experimental", "models.yolo"):
        sys.modules[name] = importlib.import_module(f"yolov5.{name}")
    # PyTorch looks whether it has them.
    for name in absent:
        del sys.modules[name]


def export_yolov5(checkpoint: Path, network: Path) -> None:
    import onnx
    import torch

    import_yolov5_layers()
    # One that was trained on Windows holds paths that Python makes only there.
    for name in ("pathlib", Path.__module__):
        vars(sys.modules[name])["WindowsPath"] = PureWindowsPath
    content = torch.load(checkpoint, map_location="cpu", weights_only=False)
    model = (content.get("ema") or content["model"]).float().eval()
    for layer in model.modules():
        if isinstance(layer, torch.nn.Upsample):
            layer.recompute_scale_factor = None  # Older versions of PyTorch saved none.
    head = model.model[-1]
    # Its grids are those of the last batch of training, and older ones are buffers.
    del head.anchor_grid
    head.grid, head.anchor_grid = [torch.empty(0)] * head.nl, [torch.empty(0)] * head.nl
    head.inplace, head.export = False, True

    stride = int(max(model.stride))
    side = published_side(checkpoint) or (content.get("opt") or {}).get("imgsz") or 20 * stride
    picture = torch.zeros(1, 3, side, side)
    with torch.no_grad():
        outputs = [f"output{index}" for index in range(len(model(picture)))]
        torch.onnx.export(
            model,
            (picture,),
            str(network),
            input_names=["images"],
            output_names=outputs,
            opset_version=17,
            dynamo=False,
        )
    exported = onnx.load(network)
    onnx.helper.set_model_props(exported, {"stride": str(stride), "names": repr(model.names)})
    onnx.save(exported, network)


def with_model_name(checkpoint: Path, copy: Path) -> Path:
    """The weights that go to and from Roboflow name no variant, but their arguments tell it."""
    import torch
    from rfdetr import config

    content = torch.load(checkpoint, map_location="cpu", weights_only=False)
    if content.get("model_name") or not content.get("args"):
        return checkpoint
    arguments = content["args"] if isinstance(content["args"], dict) else vars(content["args"])
    traits = ("encoder", "hidden_dim", "patch_size", "num_windows", "dec_layers", "segmentation_head", "resolution")
    fitting = [
        name.removesuffix("Config")
        for name, variant in vars(config).items()
        if name.startswith("RFDETR")
        and name.endswith("Config")
        and all(variant.model_fields[trait].default == arguments.get(trait, False) for trait in traits)
    ]
    if len(fitting) != 1:
        return checkpoint
    torch.save({**content, "model_name": fitting[0]}, copy)
    return copy


def export_rfdetr(checkpoint: Path, network: Path) -> None:
    import onnx
    from rfdetr import RFDETR

    named = with_model_name(checkpoint, network.with_name("checkpoint.pt"))
    model = RFDETR.from_checkpoint(named, trust_checkpoint=True, device="cpu")
    Path(model.export(output_dir=str(network.parent / "export"), verbose=False)).rename(network)

    logits = next(output for output in onnx.load(network).graph.output if output.name == "labels")
    slots, names = logits.type.tensor_type.shape.dim[-1].dim_value, model.class_names
    if (slots, len(names), names[:1]) == (91, 80, ["person"]):
        settings: dict[str, object] = {"class_names": "coco-91"}
    elif slots == len(names) + 1:
        settings = {"class_names": [*names, "__background__"], "removed_classes": ["__background__"]}
    else:
        settings = {"class_names": names} if slots == len(names) else {}
    network.with_suffix(".json").write_text(json.dumps(settings))


def export_networks(source: Path, manifest: Path) -> None:
    """The folder is named after its architecture."""
    sys.path.insert(0, str(Path(__file__).parent))
    importlib.import_module(f"framemill_networks.{source.name.replace('-', '_')}").convert(source, manifest.parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exporter", choices=REQUIREMENTS)
    for name in ("checkpoint", "network", "log", "--environment"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()

    die_with_parent()
    with given.log.open("ab") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    os.chdir(given.network.parent)
    if given.environment:
        python = prepare(given.environment, given.exporter)
        os.execv(python, [python, "-I", __file__, given.exporter, given.checkpoint, given.network, given.log])

    tell("Converting the weights." if given.exporter == "networks" else f"Exporting with {given.exporter}.")
    exporters = {
        "ultralytics": export_ultralytics,
        "yolov5": export_yolov5,
        "rfdetr": export_rfdetr,
        "networks": export_networks,
    }
    exporters[given.exporter](given.checkpoint, given.network)
    tell("done")


if __name__ == "__main__":
    main()

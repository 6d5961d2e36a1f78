"""Exports each family of models with its publisher's exporter, holds Framemill's GPU to ONNX Runtime on the file, and
times it beside eager PyTorch in FP16. Without a GPU it only exports and checks.

Needs torch, transformers, timm, ultralytics and rfdetr, and `framemill` and `network_benchmark` in PATH.
DETR and ResNet-18 have real weights; the others have seeded random ones, unless --weights holds a checkpoint.
"""

import argparse
import contextlib
import json
import multiprocessing
import os
import re
import subprocess
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.synchronize import Barrier, Lock
from pathlib import Path
from typing import Any

import numpy
import onnxruntime
import torch
from torchvision.io import decode_image


@dataclass
class Place:
    folder: Path
    weights: Path
    photo: Path

    def picture(self, side: int) -> torch.Tensor:
        return torch.nn.functional.interpolate(decode_image(str(self.photo))[None] / 255, (side, side), mode="area")

    def repository(self, name: str) -> str:
        local = self.weights / name.split("/")[1]
        return str(local) if local.exists() else name


@dataclass
class Export:
    module: torch.nn.Module
    file: Path
    side: int
    batch: int


def enliven(module: torch.nn.Module, picture: torch.Tensor, forward: Callable[[torch.Tensor], Any]) -> None:
    """Fresh weights let the signal die out, and an output that ignores its input would agree with anything."""
    norms = [layer for layer in module.modules() if isinstance(layer, torch.nn.BatchNorm2d)]
    module.eval()
    with torch.no_grad():
        for weight in module.parameters():
            if weight.dim() > 1 and not weight.any():
                weight.normal_(std=0.1 / weight[0].numel() ** 0.5)
        for norm in norms:
            # Away from the bend of the activation, where a random network would amplify every rounding.
            norm.weight.fill_(0.5)
            norm.bias.fill_(0.5)
            norm.momentum = 1.0
            norm.train()
        forward(picture)
    module.eval()


def ultralytics(architecture: str, place: Place, side: int = 640, batch_size: int = 64, **options: Any) -> Export:
    from ultralytics import RTDETR, YOLO

    checkpoint = place.weights / f"{architecture}.pt"
    kind = RTDETR if architecture.startswith("rtdetr") else YOLO
    model = kind(str(checkpoint) if checkpoint.exists() else f"{architecture}.yaml")
    if not checkpoint.exists():
        enliven(model.model, place.picture(side), model.model)
    model.model.pt_path = str(place.folder / "model.pt")
    file = Path(model.export(format="onnx", imgsz=side, device="cpu", **options))
    return Export(model.model.fuse(), file, side, batch_size)


def rf_detr(name: str, place: Place) -> Export:
    import rfdetr

    model = getattr(rfdetr, name)(pretrain_weights=None, device="cpu")
    module, side = model.model.model, model.model.resolution
    enliven(module, place.picture(side), module)
    file = Path(model.export(output_dir=str(place.folder), verbose=False))
    module.export()
    return Export(module, file, side, 32)


def export_detector(module: Any, place: Place, side: int) -> Export:
    """As optimum does, which has no release for this transformers."""

    class Outputs(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = module

        def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
            result = self.model(pixel_values=pixels)
            return result.logits, result.pred_boxes

    file, wrapped = place.folder / "model.onnx", Outputs().eval()
    names = {"input_names": ["pixel_values"], "output_names": ["logits", "pred_boxes"]}
    torch.onnx.export(wrapped, (place.picture(side),), file, opset_version=17, dynamo=False, **names)
    module.config.save_pretrained(place.folder)
    return Export(wrapped, file, side, 16)


def detr(place: Place) -> Export:
    from transformers import DetrForObjectDetection

    module = DetrForObjectDetection.from_pretrained(place.repository("facebook/detr-resnet-50"), dtype=torch.float32)
    return export_detector(module, place, 800)


def resnet(place: Place) -> Export:
    """By PyTorch's newer exporter, with a dynamic batch and the weights in a file of their own."""
    import timm

    source = place.repository("timm/resnet18.a1_in1k")
    module = timm.create_model(("local-dir:" if Path(source).exists() else "hf-hub:") + source, pretrained=True).eval()
    file, pair = place.folder / "model.onnx", place.picture(224).repeat(2, 1, 1, 1)
    torch.onnx.export(module, (pair,), file, dynamo=True, external_data=True, dynamic_shapes=[{0: "batch"}])
    file.with_suffix(".json").write_text('{"class_names": "imagenet", "crop_fraction": 0.95}')
    return Export(module, file, 224, 64)


FAMILIES: dict[str, Callable[[Place], Export]] = {
    "yolov8n": partial(ultralytics, "yolov8n"),
    "yolov8n-nms": partial(ultralytics, "yolov8n", nms=True),
    "yolov8n-batch-4": partial(ultralytics, "yolov8n", batch=4),
    "yolov8n-fp16": partial(ultralytics, "yolov8n", quantize=16),
    "yolov8n-cls": partial(ultralytics, "yolov8n-cls", side=224),
    "yolo11n-seg-dynamic": partial(ultralytics, "yolo11n-seg", dynamic=True),
    "yolo11n-seg-nms": partial(ultralytics, "yolo11n-seg", nms=True),
    "yolo11n-obb": partial(ultralytics, "yolo11n-obb"),
    "yolov10n": partial(ultralytics, "yolov10n", nms=False),
    "yolo26n-seg": partial(ultralytics, "yolo26n-seg", nms=False),
    "yolo26n-pose": partial(ultralytics, "yolo26n-pose", nms=False),
    "rtdetr-l": partial(ultralytics, "rtdetr-l", batch_size=16),
    "rf-detr-nano": partial(rf_detr, "RFDETRNano"),
    "rf-detr-seg-nano": partial(rf_detr, "RFDETRSegNano"),
    "detr-resnet-50": detr,
    "resnet18": resnet,
}


def eager_rate(export: Export, repeats: int) -> float:
    module = export.module.cuda().half().eval()
    pictures = torch.rand(export.batch, 3, export.side, export.side, device="cuda", dtype=torch.half)
    with torch.inference_mode():
        module(pictures)
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(repeats):
            module(pictures)
        torch.cuda.synchronize()
    return repeats * export.batch / (time.perf_counter() - start)


def output_of(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    return result.stdout or result.stderr


def speeds(export: Export) -> str:
    ours = output_of("network_benchmark", export.file, export.side, export.batch)
    rate = re.search(r"(\d+) images/s", ours)
    return f"batch {export.batch}: {rate[1] if rate else ours} images/s, eager {eager_rate(export, 10):.0f}"


def relative_error(ours: numpy.ndarray, theirs: numpy.ndarray) -> numpy.ndarray:
    """For each row, with each column scaled to its own size, so that scores count beside coordinates."""
    scale = numpy.sqrt((theirs**2).mean(axis=0 if len(theirs) > 1 else None)) + 1e-12
    return numpy.sqrt((((ours - theirs) / scale) ** 2).mean(axis=-1))


def differences(file: Path, tensors: Path) -> Iterator[str]:
    """The median row's relative error in each output. Near ties reorder a list of objects, so its rows are paired."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    session = onnxruntime.InferenceSession(file, options)
    [port] = session.get_inputs()
    batch = port.shape[0] if isinstance(port.shape[0], int) else 1
    picture = numpy.load(tensors / "input.npy").repeat(batch, 0).astype("f2" if "16" in port.type else "f4")
    order = None
    for index, output in enumerate(session.run(None, {port.name: picture})):
        ours, theirs = numpy.load(tensors / f"output{index}.npy")[0], output[0].astype("f4")
        if ours.shape != theirs.shape:
            yield "(suppression is cut off)"
            continue
        ours, theirs = (each.reshape(len(each) if each.ndim > 1 else 1, -1) for each in (ours, theirs))
        if index == 0 and 100 <= len(ours) <= 300 and ours.shape[1] < 1000:
            scale = theirs.std(axis=0) + 1e-12
            order = (((ours[None] - theirs[:, None]) / scale) ** 2).sum(axis=-1).argmin(axis=1)
        if order is not None and len(order) == len(ours):
            ours = ours[order]
        elif 1 < len(ours) < ours.shape[1]:
            ours, theirs = ours.T, theirs.T
        yield f"{numpy.median(relative_error(ours, theirs)):.1e}"


def agreement(export: Export, photo: Path) -> str:
    folder = export.file.parent
    text = output_of("framemill", "models", "check", export.file, photo, "--json", "--save-tensors", folder)
    if not text.startswith("{"):
        return text
    (folder / "check.json").write_text(text)
    check = json.loads(text)
    twin = ", ".join(f"{output['difference']:.1e}" for output in check["outputs"])
    reference = ", ".join(differences(export.file, folder))
    return f"differs from ONNX Runtime by {reference}, from FP32 layers by {twin}; first fault: {check['first_fault']}"


def examine(name: str, place: Place, exported: Barrier, timed: Barrier, turn: Lock) -> None:
    """All export at once; then each is timed on a quiet machine; then all are checked at once."""
    place.folder.mkdir(parents=True, exist_ok=True)
    report = os.fdopen(os.dup(1), "w", buffering=1)
    with (place.folder / "log.txt").open("w") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)

    @contextlib.contextmanager
    def reporting_failure() -> Iterator[None]:
        try:
            yield
        except Exception:
            print(f"{name} failed: {traceback.format_exc(limit=-2)}", file=report)

    torch.manual_seed(0)
    torch.set_num_threads(1)
    has_gpu, export = torch.cuda.is_available(), None
    with reporting_failure():
        export = FAMILIES[name](place)
        if has_gpu:
            eager_rate(export, 1)
    exported.wait()
    with turn, reporting_failure():
        if export and has_gpu:
            print(f"{name}, {speeds(export)}", file=report)
    timed.wait()
    with reporting_failure():
        if export:
            print(f"{name} {agreement(export, place.photo)}", file=report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the exports go")
    parser.add_argument("photo", type=Path)
    parser.add_argument("--weights", type=Path, default=Path(), help="holds yolov8n.pt, detr-resnet-50/ and the like")
    parser.add_argument("--only", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    given = parser.parse_args()

    context = multiprocessing.get_context("fork")
    shared = context.Barrier(len(given.only)), context.Barrier(len(given.only)), context.Lock()
    places = {name: Place(given.folder / name, given.weights, given.photo) for name in given.only}
    workers = [context.Process(target=examine, args=(name, place, *shared)) for name, place in places.items()]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()


if __name__ == "__main__":
    main()

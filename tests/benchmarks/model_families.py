"""Exports each family of models with its publisher's exporter, holds Framemill's GPU to ONNX Runtime on the file, and
times it beside eager PyTorch in FP16. Without a GPU it only exports and checks.

Needs torch, transformers, timm, ultralytics, rfdetr, yolov5, yolox and pydfine (a packaged port of the D-FINE authors'
code), and `framemill` and `network_benchmark` in PATH.
DETR and ResNet-18 have real weights; the others have seeded random ones, unless --weights holds a checkpoint.
"""

import argparse
import contextlib
import copy
import importlib.util
import json
import multiprocessing
import os
import re
import subprocess
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing.synchronize import Barrier, Lock
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock, patch

import numpy
import onnxruntime
import torch
from packaging.version import parse as parse_version
from torchvision.io import decode_image

# PyTorch's older exporter, which the publishers' scripts were written for.
trace = partial(torch.onnx.export, dynamo=False)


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


@torch.no_grad()
def yolov5(architecture: str, place: Place) -> Export:
    # The package's own start-up wants libraries that are gone, and the exporter needs none of them.
    [folder] = importlib.util.find_spec("yolov5").submodule_search_locations
    sys.modules["yolov5"] = types.ModuleType("yolov5")
    sys.modules["yolov5"].__path__ = [folder]
    sys.modules["pkg_resources"] = MagicMock(parse_version=parse_version)
    from yolov5 import export
    from yolov5.models.yolo import DetectionModel

    module = DetectionModel(f"{folder}/models/{architecture}.yaml")
    module.names = {index: f"class {index}" for index in range(80)}
    enliven(module, place.picture(640), module)
    head = module.fuse().model[-1]
    head.inplace, head.export = False, True
    module(place.picture(640))  # makes the grids
    with patch.object(export, "check_requirements"), patch.object(torch.onnx, "export", trace):
        file, _ = export.export_onnx(module, place.picture(640), place.folder / "model.pt", 17, False, False)
    return Export(module, file, 640, 64)


@torch.no_grad()
def yolox(place: Place, decodes: bool = False) -> Export:
    """YOLOX-S, by the steps of its `tools/export_onnx.py`, which no longer starts with today's PyTorch."""
    from yolox.exp import Exp
    from yolox.models.network_blocks import SiLU
    from yolox.utils import fuse_model, replace_module

    experiment = Exp()
    experiment.depth, experiment.width = 0.33, 0.5
    module, picture, file = experiment.get_model(), 255 * place.picture(640), place.folder / "model.onnx"
    enliven(module, picture, module)
    module.head.decode_in_inference = decodes
    exported = replace_module(copy.deepcopy(module), torch.nn.SiLU, SiLU)
    trace(exported, picture, file, input_names=["images"], output_names=["output"], opset_version=11)
    return Export(fuse_model(module), file, 640, 64)


def d_fine(place: Place, **options: Any) -> Export:
    """D-FINE-S, as its authors export it: with the choice of the best objects inside."""
    from dfine import DFINEConfig
    from dfine.backends.native.dfine import DFINE
    from dfine.backends.native.postprocessor import DFINEPostProcessor
    from dfine.export.onnx import export_onnx

    config = DFINEConfig.preset("s", backbone_pretrained=False)
    module = DFINE.from_config(config)
    enliven(module, place.picture(640), module)
    file = export_onnx(module, DFINEPostProcessor.from_config(config), place.folder / "model.onnx", **options)
    return Export(module.deploy(), file, 640, 32)


def rf_detr(name: str, place: Place, **options: Any) -> Export:
    import rfdetr

    model = getattr(rfdetr, name)(pretrain_weights=None, device="cpu")
    module, side = model.model.model, model.model.resolution
    enliven(module, place.picture(side), module)
    file = Path(model.export(output_dir=str(place.folder), verbose=False, **options))
    module.export()
    return Export(module, file, side, 32)


def export_detector(module: Any, place: Place, side: int, batch: int) -> Export:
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
    trace(wrapped, (place.picture(side).repeat(batch, 1, 1, 1),), file, opset_version=17, **names)
    module.config.save_pretrained(place.folder)
    return Export(wrapped, file, side, 16)


def detr(place: Place, batch: int = 1) -> Export:
    from transformers import DetrForObjectDetection

    module = DetrForObjectDetection.from_pretrained(place.repository("facebook/detr-resnet-50"), dtype=torch.float32)
    return export_detector(module, place, 800, batch)


def transformers_detector(name: str, place: Place, side: int = 640, batch: int = 1, **settings: Any) -> Export:
    import transformers

    config = getattr(transformers, f"{name}Config")(num_labels=80, **settings)
    module = getattr(transformers, f"{name}ForObjectDetection")(config)
    enliven(module, place.picture(side), module)
    (place.folder / "model.json").write_text('{"normalization": [[0, 0, 0], [1, 1, 1]]}')
    return export_detector(module, place, side, batch)


def classifier(architecture: str, place: Place, batch: int = 1) -> Export:
    import timm

    module, file = timm.create_model(architecture), place.folder / "model.onnx"
    enliven(module, place.picture(224).repeat(2, 1, 1, 1) * torch.rand(2, 1, 224, 224), module)
    trace(module, place.picture(224).repeat(batch, 1, 1, 1), file, opset_version=17)
    return Export(module, file, 224, 64)


def resnet(place: Place) -> Export:
    """By PyTorch's newer exporter, with a dynamic batch and the weights in a file of their own."""
    import timm

    source = place.repository("timm/resnet18.a1_in1k")
    module = timm.create_model(("local-dir:" if Path(source).exists() else "hf-hub:") + source, pretrained=True).eval()
    file, pair = place.folder / "model.onnx", place.picture(224).repeat(2, 1, 1, 1)
    torch.onnx.export(module, (pair,), file, dynamo=True, external_data=True, dynamic_shapes=[{0: "batch"}])
    file.with_suffix(".json").write_text('{"class_names": "imagenet", "crop_fraction": 0.95}')
    return Export(module, file, 224, 64)


YOLOS_TINY = {"hidden_size": 192, "num_attention_heads": 3, "intermediate_size": 768}

FAMILIES: dict[str, Callable[[Place], Export]] = {
    "yolov5s": partial(yolov5, "yolov5s"),
    "yolov5n-seg": partial(yolov5, "segment/yolov5n-seg"),
    "yolox-s": yolox,
    "yolox-s-decoded": partial(yolox, decodes=True),
    "yolov8n": partial(ultralytics, "yolov8n"),
    "yolov8n-nms": partial(ultralytics, "yolov8n", nms=True),
    "yolov8n-nms-batch-3": partial(ultralytics, "yolov8n", nms=True, batch=3),
    "yolov8n-nms-dynamic": partial(ultralytics, "yolov8n", nms=True, batch=3, dynamic=True),
    "yolov8n-batch-4": partial(ultralytics, "yolov8n", batch=4),
    "yolov8n-fp16": partial(ultralytics, "yolov8n", quantize=16),
    "yolov8n-cls": partial(ultralytics, "yolov8n-cls", side=224),
    "yolov8n-obb-nms": partial(ultralytics, "yolov8n-obb", nms=True),
    "yolov8n-obb-nms-dynamic": partial(ultralytics, "yolov8n-obb", nms=True, batch=2, dynamic=True),
    "yolo11n-seg-dynamic": partial(ultralytics, "yolo11n-seg", dynamic=True),
    "yolo11n-seg-nms": partial(ultralytics, "yolo11n-seg", nms=True),
    "yolo11n-pose-nms-batch-2": partial(ultralytics, "yolo11n-pose", nms=True, batch=2),
    "yolo11n-obb": partial(ultralytics, "yolo11n-obb"),
    "yolov10n": partial(ultralytics, "yolov10n", nms=False),
    "yolo26n-seg": partial(ultralytics, "yolo26n-seg", nms=False),
    "yolo26n-pose": partial(ultralytics, "yolo26n-pose", nms=False),
    "yolo26n-obb-batch-2": partial(ultralytics, "yolo26n-obb", nms=False, batch=2),
    "rtdetr-l": partial(ultralytics, "rtdetr-l", batch_size=16),
    "rtdetr-l-batch-2": partial(ultralytics, "rtdetr-l", batch_size=16, batch=2),
    "d-fine-s": d_fine,
    "d-fine-s-batch-2": partial(d_fine, batch=2, dynamic=False),
    "rf-detr-nano": partial(rf_detr, "RFDETRNano"),
    "rf-detr-seg-nano": partial(rf_detr, "RFDETRSegNano"),
    "rf-detr-seg-nano-batch-2": partial(rf_detr, "RFDETRSegNano", batch_size=2),
    "detr-resnet-50": detr,
    "detr-resnet-50-batch-2": partial(detr, batch=2),
    "transformers-d-fine": partial(transformers_detector, "DFine", freeze_backbone_batch_norms=False),
    "transformers-rt-detr": partial(transformers_detector, "RTDetrV2", freeze_backbone_batch_norms=False),
    "transformers-yolos-tiny": partial(transformers_detector, "Yolos", side=512, **YOLOS_TINY),
    "resnet18": resnet,
    "efficientnet-b0": partial(classifier, "efficientnet_b0"),
    "convnext-atto": partial(classifier, "convnext_atto"),
    "vit-tiny-batch-3": partial(classifier, "vit_tiny_patch16_224", batch=3),
}
# The rest are other exports of the same modules.
TIMED_IN_PYTORCH = {name for name in FAMILIES if not re.search("-(nms|batch|fp16|decoded)", name)} | {
    "vit-tiny-batch-3"
}


def in_half(module: torch.nn.Module, device: str) -> torch.nn.Module:
    """Also the tensors that D-FINE keeps as plain attributes."""
    for layer in module.modules():
        for name, value in vars(layer).items():
            if torch.is_tensor(value) and value.is_floating_point():
                setattr(layer, name, value.to(device, torch.half))
    return module.to(device, torch.half).eval()


def eager_rate(export: Export, repeats: int) -> float:
    module = in_half(export.module, "cuda")
    pictures = torch.rand(export.batch, 3, export.side, export.side, device="cuda", dtype=torch.half)
    with torch.inference_mode():
        for _ in range(3):
            module(pictures)
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(repeats):
            module(pictures)
        torch.cuda.synchronize()
    seconds = time.perf_counter() - start
    torch.cuda.empty_cache()
    return repeats * export.batch / seconds


def output_of(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    return result.stdout or result.stderr


def speeds(export: Export, with_eager: bool) -> str:
    ours = output_of("network_benchmark", export.file, export.side, export.batch)
    rate = re.search(r"(\d+) images/s", ours)
    eager = f", eager {eager_rate(export, 10):.0f}" if with_eager else ""
    return f"batch {export.batch}: {rate[1] if rate else ours} images/s{eager}"


def relative_error(ours: numpy.ndarray, theirs: numpy.ndarray) -> numpy.ndarray:
    """For each row, with each column scaled to its own size, so that scores count beside coordinates."""
    scale = numpy.sqrt((theirs**2).mean(axis=0 if len(theirs) > 1 else None)) + 1e-12
    return numpy.sqrt((((ours - theirs) / scale) ** 2).mean(axis=-1))


def outputs_of_both(file: Path, tensors: Path) -> list[tuple[numpy.ndarray, numpy.ndarray]]:
    """Ours and ONNX Runtime's, for the picture that `models check` saved."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    session = onnxruntime.InferenceSession(file, options)
    port, *others = session.get_inputs()
    batch = port.shape[0] if isinstance(port.shape[0], int) else 1
    picture = numpy.load(tensors / "input.npy").repeat(batch, 0).astype("f2" if "16" in port.type else "f4")
    sizes = {other.name: numpy.array([picture.shape[:1:-1]] * batch) for other in others}
    theirs = [output[0].astype("f4") for output in session.run(None, {port.name: picture, **sizes})]
    ours = [numpy.load(tensors / f"output{index}.npy")[0] for index in range(len(theirs))]
    if sizes:  # D-FINE's labels, boxes and scores are one list
        return [(numpy.column_stack(ours), numpy.column_stack(theirs))]
    return list(zip(ours, theirs, strict=True))


def differences(file: Path, tensors: Path) -> Iterator[str]:
    """The median row's relative error in each output. Near ties reorder a list of objects, so its rows are paired."""
    order, pairs = None, outputs_of_both(file, tensors)
    # Boxes tell the rows apart best.
    for index, (ours, theirs) in enumerate(sorted(pairs, key=lambda pair: pair[0].shape[-1] != 4)):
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
        if has_gpu and name in TIMED_IN_PYTORCH:
            eager_rate(export, 1)
    exported.wait()
    with turn, reporting_failure():
        if export and has_gpu:
            print(f"{name}, {speeds(export, name in TIMED_IN_PYTORCH)}", file=report)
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

"""The detector: a small feature pyramid that predicts one box and its class scores for each 8 x 8 pixels."""

from __future__ import annotations

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional
from vehicles import CLASSES

INPUT_SIZE = 640
STRIDE = 8
USUAL_SIZE = 32  # Of a box, in pixels.


def layer(inputs: int, outputs: int, stride: int = 1, window: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, window, stride, window // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def cell_centres(size: int, device: torch.device) -> Tensor:
    """[2, cells]: x and y in pixels, row by row."""
    steps = (torch.arange(size // STRIDE, device=device) + 0.5) * STRIDE
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy")).flatten(1)


class Detector(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 8, 2), layer(8, 16, 2), layer(16, 32, 2), layer(32, 32))
        self.middle = nn.Sequential(layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 2), layer(64, 64), layer(64, 48, window=1))
        self.merge = nn.Sequential(layer(48, 48), layer(48, 32, window=1))
        self.head = nn.Sequential(layer(32, 32), nn.Conv2d(32, 4 + len(CLASSES), 1))
        nn.init.constant_(self.head[-1].bias[4:], -4.5)  # Nearly every cell is empty.

    def forward(self, images: Tensor, centres: Tensor) -> tuple[Tensor, Tensor]:
        """From RGB in 0 to 1: boxes [batch, centre x y width height, cells], and logits [batch, classes, cells]."""
        fine = self.fine(images)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        cells = self.head(fine + functional.interpolate(middle, scale_factor=2)).flatten(2)
        offsets, sizes, logits = cells.split([2, 2, len(CLASSES)], 1)
        return torch.cat([centres + offsets * STRIDE, sizes.exp() * USUAL_SIZE], 1), logits


class Exported(nn.Module):  # type: ignore[misc]
    """With one output, laid out as YOLOv8's is."""

    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.detector = detector
        self.centres = cell_centres(INPUT_SIZE, torch.device("cpu"))

    def forward(self, images: Tensor) -> Tensor:
        boxes, logits = self.detector(images, self.centres)
        return torch.cat([boxes, logits.sigmoid()], 1)


def export(detector: Detector, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        Exported(detector.cpu()).eval(),
        torch.zeros(1, 3, INPUT_SIZE, INPUT_SIZE),
        path,
        input_names=["images"],
        output_names=["detections"],
        dynamic_axes={"images": {0: "batch"}, "detections": {0: "batch"}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    _, rows, columns = model.graph.output[0].type.tensor_type.shape.dim
    rows.dim_value, columns.dim_value = 4 + len(CLASSES), (INPUT_SIZE // STRIDE) ** 2
    metadata = {
        "description": "Framemill's demonstration model. It knows drawn scenes only, not photographs.",
        "task": "detect",
        "imgsz": str([INPUT_SIZE, INPUT_SIZE]),
        "names": str(dict(enumerate(CLASSES))),
    }
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, path)

"""Makes this folder's files: tiny models of seeded random weights, in the forms in which the real ones are
published, and what their publishers' code gives for them. It needs torch, transformers, clip and ultralytics."""

import gzip
import json
import zipfile
from pathlib import Path

import clip
import cv2
import numpy as np
import torch
import torchvision
import transformers
import yaml
from PIL import Image
from safetensors.torch import save_file
from ultralytics import YOLOWorld
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import WorldModel
from ultralytics.utils import ROOT

HERE = Path(__file__).parent
MEDIA = HERE.parents[1] / "conformance/media"
TEXTS = ["red square", "The Driver’s  2 Seats", "버스"]
BOXES = [[20, 30, 110, 120], [300, 100, 480, 370]]
MERGES = ["r e</w>", "r e", "re d</w>", "t h", "th e</w>", "s e", "a t", "se at", "' s</w>", "s q", "u a", "sq ua"]


def randomise(model):
    """So that every weight counts, also those that training would begin at 0 or 1."""
    for name, tensor in model.named_parameters():
        if tensor.dim() > 1 and "dfl" not in name:
            tensor.normal_(0, tensor[0].numel() ** -0.5)
            tensor.copy_(tensor.to(torch.float8_e5m2))  # Few values make small files.
        elif "dfl" not in name:
            tensor.add_(0.2 * torch.randn_like(tensor))
    return model.half().float().eval()


def settle(model, side):
    """Sets the batch normalisations, without which a picture would fade on its way through."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1
    pictures = np.stack([picture(name).resize((side, side)) for name in ("odd.png", "tall.png", "gradient.png")])
    model.train()(torch.from_numpy(pictures).permute(0, 3, 1, 2) / 255 + 0.3 * torch.randn(3, 3, side, side))
    model.half().float().eval()


def picture(name):
    return Image.open(MEDIA / name).convert("RGB")


def record_sam2():
    trunk = {
        "hidden_size": 8,
        "embed_dim_per_stage": [8, 16, 32, 40],
        "blocks_per_stage": [1, 1, 3, 1],
        "num_attention_heads_per_stage": [1, 2, 2, 1],
        "window_size_per_stage": [8, 4, 6, 3],
        "global_attention_blocks": [3],
    }
    sizes = {"backbone_channel_list": [40, 32, 16, 8], "backbone_feature_sizes": [[32, 32], [16, 16], [8, 8]]}
    config = transformers.Sam2Config(
        vision_config={"backbone_config": trunk, "fpn_hidden_size": 32, **sizes},
        prompt_encoder_config={"hidden_size": 32, "image_size": 128},
        mask_decoder_config={"hidden_size": 32, "mlp_dim": 16, "num_attention_heads": 2, "iou_head_hidden_dim": 16},
        image_size=128,
    )
    model = randomise(transformers.Sam2Model(config))
    model.vision_encoder.backbone.pos_embed.mul_(8)
    # So steep that the single proposal is a stable one.
    model.mask_decoder.output_hypernetworks_mlps[0].proj_out.weight.mul_(64)
    # They are one matrix in the published models.
    model.prompt_encoder.shared_embedding = model.shared_image_embedding
    weights = {name: tensor.half() for name, tensor in model.state_dict().items()}
    save_file(weights, HERE / "sam2.safetensors")
    (HERE / "sam2.json").write_text(json.dumps(config.to_dict()))
    image = picture("wide.png")
    inputs = transformers.Sam2ImageProcessor(size={"height": 128, "width": 128})(image, return_tensors="pt")

    def outlined(box, multimask):
        scale = torch.tensor([128 / image.width, 128 / image.height] * 2)
        prompt = {"input_boxes": (torch.tensor(box) * scale)[None, None]} if box else {}
        output = model(inputs["pixel_values"], multimask_output=multimask, **prompt)
        best = output.iou_scores.argmax()
        logits = torch.nn.functional.interpolate(output.pred_masks[0, :, [best]], image.size[::-1], mode="bilinear")
        outlines = cv2.findContours((logits[0, 0] > 0).byte().numpy(), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        outlines = [outline[:, 0] for outline in outlines if cv2.contourArea(outline) > 200]
        pieces = [[*map(int, line.min(0)), *map(int, line.max(0)), cv2.contourArea(line)] for line in outlines]
        return {"quality": float(output.iou_scores.max()), "pieces": pieces}

    return {
        "best": [outlined(box, True) for box in BOXES],
        "single": [outlined(box, False) for box in BOXES],
        "foreground": [outlined(None, True)],
    }


def tiny_tokenizer():
    (HERE / "vocabulary.txt.gz").write_bytes(gzip.compress("\n".join(["#version", *MERGES]).encode(), mtime=0))
    clip.clip._tokenizer = clip.simple_tokenizer.SimpleTokenizer(HERE / "vocabulary.txt.gz")


def record_clip(name, side, layers, width, patch):
    model = randomise(clip.model.CLIP(16, side, layers, width, patch, 24, 514 + len(MERGES), 64, 1, 1))
    settle(model.visual, side)
    tokens = clip.tokenize(TEXTS, 24)
    pictures = torch.stack([clip.clip._transform(side)(picture(name)) for name in ("odd.png", "tall.png")])
    found = {"pictures": model.encode_image(pictures).tolist(), "texts": model.encode_text(tokens).tolist()}
    torch.jit.trace(model, (pictures, tokens), check_trace=False).half().save(HERE / name)
    # Without the code that the tracer wrote, which is the publisher's.
    keep_only_data(HERE / name)
    return found


def keep_only_data(file):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist() if "/data" in name}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def record_yolo_world(texts):
    layout = yaml.safe_load((ROOT / "cfg/models/v8/yolov8-worldv2.yaml").read_text())
    layout |= {"scales": {"n": [0.1, 0.125, 128]}, "scale": "n", "nc": 3}
    for layer in layout["head"]:
        if layer[2] == "C2fAttn":
            layer[3] = [1024, 512, 2]
    model = WorldModel(layout, nc=3, verbose=False)
    head = model.model[-1]
    for layer in model.modules():
        if hasattr(layer, "gl"):
            layer.nh, layer.hc, layer.gl = 2, 4, torch.nn.Linear(16, 8)
            layer.bias = torch.nn.Parameter(torch.zeros(2))
    for level in range(3):
        head.cv2[level] = torch.nn.Sequential(Conv(16, 8, 3), Conv(8, 8, 3), torch.nn.Conv2d(8, 64, 1))
        head.cv3[level][-1], head.cv4[level].norm = torch.nn.Conv2d(16, 16, 1), torch.nn.BatchNorm2d(16)
    model = randomise(model)
    model.txt_feats, model.names = torch.nn.functional.normalize(torch.tensor([texts]), dim=2), dict(enumerate(TEXTS))
    settle(model, 320)
    for contrast in head.cv4:
        contrast.bias.fill_(-4)
    model.yaml = {"yaml_file": "tiny-world.yaml"}
    torch.save({"model": model.half(), "train_args": {}}, HERE / "tiny-world.pt")
    predictor, found = YOLOWorld(HERE / "tiny-world.pt"), {}
    keep_only_data(HERE / "tiny-world.pt")
    predictor.model.txt_feats = torch.nn.functional.normalize(torch.tensor([texts]), dim=2)
    for name in ("odd.png", "tall.png"):
        boxes = predictor.predict(picture(name), conf=0.005, verbose=False)[0].boxes
        boxes = boxes[torchvision.ops.box_area(boxes.xyxy) > 0]
        kept = boxes.data[torchvision.ops.batched_nms(boxes.xyxy, boxes.conf, boxes.cls, 0.3)]
        found[name] = np.round(kept[:5].double().numpy(), 5).tolist()
    return found


def main():
    torch.manual_seed(1)
    torch.set_grad_enabled(False)
    tiny_tokenizer()
    expected = {"texts": TEXTS, "boxes": BOXES, "sam2": record_sam2()}
    expected["ViT-B-16"] = record_clip("transformer.pt", 24, 1, 64, 8)
    expected["RN50"] = record_clip("residual.pt", 64, (1, 1, 1, 1), 2, None)
    expected["yolo_world"] = record_yolo_world(expected["ViT-B-16"]["texts"])
    (HERE / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()

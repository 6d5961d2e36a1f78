"""Holds SAM 2, CLIP and YOLO-World to their publishers' code, and on a GPU times them beside eager PyTorch in FP16.

It needs the converter's packages, the publishers' (sam2, clip, ultralytics), and `framemill` and `network_benchmark`
in PATH. FOLDER/weights/ID holds a model's files, named as in the catalogue. CLIP and YOLO-World get seeded random
weights where there are none. SAM 2 outlines what DETECTOR finds in PHOTOS.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
import torchvision
from PIL import Image, ImageOps

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "resources/library"))
from framemill_networks import openai_clip as clip_networks  # noqa: E402
from framemill_networks import sam2 as sam2_networks  # noqa: E402
from framemill_networks import yolo_world as yolo_world_networks  # noqa: E402

TEXTS = ["person", "Driver’s  Seat", "a photo of 12 seals, asleep!", "Straßenbahn &amp; 버스", "boat"]
SAM2_CONFIGS = {"hiera_tiny": "t", "hiera_small": "s", "hiera_b_plus": "b+", "hiera_large": "l"}
# From the names of Meta's package to those of its files for transformers.
SAM2_NAMES = [
    (r"image_encoder\.trunk", "vision_encoder.backbone"),
    (r"image_encoder\.(neck\.convs\.\d)\.conv", r"vision_encoder.\1"),
    (r"patch_embed\.proj", "patch_embed.projection"),
    (r"^sam_", ""),
    (r"\.norm(\d|_final)", r".layer_norm\1"),
    (r"\.out_proj", ".o_proj"),
    (r"layers\.0\.(weight|bias)", r"proj_in.\1"),
    (r"(mlp\.)layers\.1|layers\.2(?=\.weight|\.bias)", r"\1proj_out"),
    (r"layers\.1\.(weight|bias)", r"layers.0.\1"),
    (r"output_upscaling\.0", "upscale_conv1"),
    (r"output_upscaling\.1", "upscale_layer_norm"),
    (r"output_upscaling\.3", "upscale_conv2"),
    (r"no_mem_embed", "no_memory_embedding"),
    (r"prompt_encoder\.pe_layer.*", "shared_image_embedding.positional_embedding"),
]
# The length of an embedding, the picture's side, layers, width and patch, and the text's context, words and layers.
CLIP_SHAPES = {
    "ViT-B-32": (512, 224, 12, 768, 32, 77, 49408, 512, 8, 12),
    "ViT-B-16": (512, 224, 12, 768, 16, 77, 49408, 512, 8, 12),
    "ViT-L-14": (768, 224, 24, 1024, 14, 77, 49408, 768, 12, 12),
    "RN50": (1024, 224, (3, 4, 6, 3), 64, None, 77, 49408, 512, 8, 12),
}


class Trial:
    def __init__(self, given, model):
        self.given, self.id, self.version = given, model, model.split("/")[1]
        self.weights, self.converted = given.folder / "weights" / model, given.folder / "models" / model
        self.photos = sorted(given.photos.glob("*.jp*g"))
        self.weights.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(0)

    def convert(self, module):
        if not (self.converted / "framemill-model.json").exists():
            self.converted.mkdir(parents=True, exist_ok=True)
            module.convert(self.weights, self.converted)

    def rows(self, steps, outputs):
        """By photo."""
        folder = self.given.folder / "runs" / self.given.machine / self.id
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        definition = {
            "version": "1.0",
            "inputs": [{"type": "WorkflowImage", "name": "image"}],
            "steps": steps,
            "outputs": [
                {"type": "JsonField", "name": name, "selector": f"$steps.{path}"} for name, path in outputs.items()
            ],
        }
        (folder / "workflow.json").write_text(json.dumps(definition))
        command = ["framemill", "run", "--workflow", folder / "workflow.json", "--input", self.given.photos]
        command += ["--output", folder / "out", "--data-dir", folder / "data", "--machine-type", self.given.machine]
        command += ["--models-dir", self.given.folder / "models"]
        command += ["--model", f"detector={self.given.detector}"] if "sam2" in self.id else []
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0 or "on the CPU" in run.stderr and self.given.machine == "gpu":
            print(run.stderr)
        rows = {row["image"]: row for row in map(json.loads, (folder / "out/results.jsonl").read_text().splitlines())}
        return [rows[photo.name] for photo in self.photos]

    def race(self, batch, rivals):
        """`rivals` has, for networks of the set, a function that does a batch in PyTorch."""
        ours = subprocess.check_output(["network_benchmark", self.converted, "0", str(batch)], text=True)
        for name, rival in rivals.items():
            times = []
            for _ in range(25):
                start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
                start.record()
                rival()
                end.record()
                times.append((start, end))
            torch.cuda.synchronize()
            theirs = 1000 * batch / np.median([start.elapsed_time(end) for start, end in times[5:]])
            rate = re.search(rf"{name}, batch \d+: (\d+)", ours)[1]
            print(f"{self.id} {name}, batch {batch}: {rate} a second; eager PyTorch {theirs:.0f}")


def step(kind, name, **fields):
    return {"type": f"roboflow_core/{kind}", "name": name, "images": "$inputs.image", **fields}


def upright(photo):
    return ImageOps.exif_transpose(Image.open(photo)).convert("RGB")


def corners(row):
    return [
        row[centre] + sign * row[side] / 2 for sign in (-1, 1) for centre, side in (("x", "width"), ("y", "height"))
    ]


def publishers_sam2(trial):
    from safetensors.torch import load_file
    from sam2.build_sam import build_sam2

    model = build_sam2(f"configs/sam2.1/sam2.1_hiera_{SAM2_CONFIGS[trial.version]}.yaml", device="cpu")
    published = load_file(trial.weights / "model.safetensors")
    for index, row in enumerate(published["prompt_encoder.point_embed.weight"]):
        published[f"prompt_encoder.point_embeddings.{index}.weight"] = row[None]
    for name, tensor in model.state_dict().items():
        if name.startswith(("image_encoder", "sam_", "no_mem_embed")) and "mask_downscaling" not in name:
            for pattern, replacement in SAM2_NAMES:
                name = re.sub(pattern, replacement, name)
            tensor.copy_(published[name])
    return model


def filled(outlines, shape):
    mask = np.zeros(shape, np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [np.array(outline, np.int32)], 1)
    return mask > 0


def overlaps_of_masks(masks, qualities, rows):
    """A prompt's pieces follow each other, and share its quality. The publisher's are cut as Roboflow does it."""
    groups = {}
    for row in rows:
        groups.setdefault(row["confidence"], []).append([(point["x"], point["y"]) for point in row["points"]])
    ours, overlaps = iter(groups.values()), []
    for proposals, quality in zip(
        masks.reshape(-1, *masks.shape[-3:]), qualities.reshape(-1, masks.shape[-3]), strict=True
    ):
        best = proposals[quality.argmax()].astype(np.uint8)
        outlines = cv2.findContours(best, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        theirs = filled([outline for outline in outlines if len(outline) >= 3], best.shape)
        if theirs.any():
            mask = filled(next(ours, []), best.shape)
            overlaps.append((mask & theirs).sum() / (mask | theirs).sum())
    return overlaps


def try_sam2(trial):
    from sam2.sam2_image_predictor import SAM2ImagePredictor

    trial.convert(sam2_networks)
    model = publishers_sam2(trial).to(trial.given.device)
    steps = [step("roboflow_object_detection_model@v2", "boxes", model_id="detector", max_detections=12)]
    kinds = {"best": True, "single": False}
    for name, multimask in kinds.items():
        settings = {"boxes": "$steps.boxes.predictions", "version": trial.version, "multimask_output": multimask}
        steps.append(step("segment_anything@v1", name, **settings))
    predictor, overlaps = SAM2ImagePredictor(model), {name: [] for name in kinds}
    rows = trial.rows(steps, {name: f"{name}.predictions" for name in ("boxes", *kinds)})
    for photo, row in zip(trial.photos, rows, strict=True):
        predictor.set_image(upright(photo))
        boxes = np.array([corners(found) for found in row["boxes"]["predictions"]])
        prompt = {"box": boxes} if len(boxes) else {"point_coords": np.zeros((1, 2)), "point_labels": np.array([-1])}
        for name, multimask in kinds.items():
            masks, qualities, _ = predictor.predict(**prompt, multimask_output=multimask)
            overlaps[name] += overlaps_of_masks(masks, qualities, row[name]["predictions"])
    for name, found in overlaps.items():
        print(f"{trial.id}, {name}: mean IoU {np.mean(found):.4f}, least {min(found):.4f}, over {len(found)} masks")
    if trial.given.machine == "gpu":
        race_sam2(trial, model.half(), predictor)


def race_sam2(trial, model, predictor):
    pictures = torch.randn(8, 3, 1024, 1024, device="cuda").half()
    trial.race(8, {"encoder": lambda: model.forward_image(pictures)})
    features = [part.half() for part in (predictor._features["image_embed"], *predictor._features["high_res_feats"])]
    places = torch.randn_like(features[0])
    dense = model.sam_prompt_encoder.no_mask_embed.weight.reshape(1, -1, 1, 1)
    for batch in (8, 32):
        prompts = torch.randn(batch, 3, 256, device="cuda").half()
        arguments = (features[0], places, prompts, dense, True, True, features[1:])
        trial.race(batch, {"decoder": lambda arguments=arguments: model.sam_mask_decoder(*arguments)})


def settle_normalisation(model, *inputs):
    """Random layers then keep their numbers near 1, as trained ones do."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1
            layer.weight.uniform_(0.2, 0.6)
            layer.bias.normal_(0.5, 0.2)
    model.train()(*inputs)
    model.eval()


def sample_pictures(trial, side):
    pictures = [np.array(upright(photo).resize((side, side))) for photo in trial.photos[:3]]
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2) / 255


def publishers_clip(trial, version):
    import clip

    file = trial.weights / "clip.pt"
    if not file.exists():
        model = clip.model.CLIP(*CLIP_SHAPES[version]).eval()
        for name, tensor in model.named_parameters():
            if name.endswith("bias") or "ln_" in name:
                tensor.add_(0.1 * torch.randn_like(tensor))
        if version.startswith("RN"):
            settle_normalisation(model.visual, sample_pictures(trial, 224) * 4 - 2)
        # OpenAI publishes TorchScript, in FP16.
        torch.jit.trace(model, (torch.zeros(1, 3, 224, 224), clip.tokenize("a")), check_trace=False).half().save(file)
    shutil.copyfile(clip.simple_tokenizer.default_bpe(), trial.weights / "vocabulary.txt.gz")
    return clip.load(str(file), device="cpu")


def try_clip(trial):
    import clip

    model, prepare = publishers_clip(trial, trial.version)
    trial.convert(clip_networks)
    steps = [step("clip_comparison@v2", "compare", classes=TEXTS, version=trial.version)]
    for name, data in (("picture", "$inputs.image"), ("text", TEXTS[2])):
        steps.append({"type": "roboflow_core/clip@v1", "name": name, "data": data, "version": trial.version})
    rows = trial.rows(
        steps, {"cosines": "compare.similarities", "picture": "picture.embedding", "text": "text.embedding"}
    )
    model, device = model.to(trial.given.device), trial.given.device
    pictures = model.encode_image(torch.stack([prepare(upright(photo)) for photo in trial.photos]).to(device)).cpu()
    texts = model.encode_text(clip.tokenize(TEXTS).to(device)).cpu()
    ours = {name: torch.tensor([row[name] for row in rows]) for name in ("cosines", "picture", "text")}
    errors = [
        ((ours[name] - theirs).norm(dim=1) / theirs.norm(dim=-1)).max()
        for name, theirs in (("picture", pictures), ("text", texts[2]))
    ]
    cosines = (ours["cosines"] - torch.cosine_similarity(pictures[:, None], texts[None], dim=2)).abs().max()
    print(f"{trial.id}: errors {errors[0]:.1e} (pictures), {errors[1]:.1e} (text); cosines within {cosines:.1e}")
    if trial.given.machine == "gpu":
        clip.model.convert_weights(model)
        batch, tokens = torch.randn(64, 3, 224, 224, device="cuda").half(), clip.tokenize(["a seal"] * 64).cuda()
        trial.race(64, {"image": lambda: model.encode_image(batch), "text": lambda: model.encode_text(tokens)})


def random_yolo_world(trial):
    from ultralytics.nn.tasks import WorldModel

    model = WorldModel(f"yolov8{trial.version[-1]}-worldv2.yaml", verbose=False)
    model.txt_feats = torch.nn.functional.normalize(model.txt_feats[:, :8], dim=-1)
    model.model[-1].nc = 8
    for name, tensor in model.named_parameters():
        if name.endswith("attn.gl.weight"):
            tensor.mul_(60)
        elif name.endswith("attn.bias"):
            tensor.normal_()
    for distances, contrast in zip(model.model[-1].cv2, model.model[-1].cv4, strict=True):
        distances[-1].weight.mul_(10)
        contrast.logit_scale.fill_(1)
        contrast.bias.fill_(-6)
    settle_normalisation(model, sample_pictures(trial, 320))
    for contrast in model.model[-1].cv4:
        contrast.norm.bias.mul_(0.1)
    torch.save({"model": model.half(), "train_args": {}}, trial.weights / "detector.pt")


def try_yolo_world(trial):
    import clip
    from ultralytics import YOLOWorld

    loaded = publishers_clip(trial, "ViT-B-32")
    clip.load = lambda *arguments, load=clip.load, **options: (
        loaded if "download_root" in options else load(*arguments, **options)
    )
    if not (trial.weights / "detector.pt").exists():
        random_yolo_world(trial)
    trial.convert(yolo_world_networks)
    model = YOLOWorld(trial.weights / "detector.pt")
    model.set_classes(list(TEXTS))
    threshold = 0.05
    steps = [step("yolo_world_model@v1", "find", class_names=TEXTS, version=trial.version, confidence=threshold)]
    theirs, ours, differences = 0, 0, []
    for photo, row in zip(trial.photos, trial.rows(steps, {"found": "find.predictions"}), strict=True):
        boxes = model.predict(upright(photo), conf=threshold, device=trial.given.device, verbose=False)[0].boxes.cpu()
        boxes = boxes[torchvision.ops.box_area(boxes.xyxy) > 0]
        boxes = boxes[torchvision.ops.batched_nms(boxes.xyxy, boxes.conf, boxes.cls, 0.3)]
        found = row["found"]["predictions"]
        theirs, ours = theirs + len(boxes), ours + len(found)
        for each in found if len(boxes) else []:
            overlaps = torchvision.ops.box_iou(torch.tensor([corners(each)]), boxes.xyxy)[0] * (
                boxes.cls == each["class_id"]
            )
            if overlaps.max() > 0.95:
                differences.append(abs(float(boxes.conf[overlaps.argmax()]) - each["confidence"]))
    print(f"{trial.id}: {len(differences)} of {ours} boxes are among their {theirs}, within {max(differences):.1e}")
    if trial.given.machine == "gpu":
        network = YOLOWorld(trial.weights / "detector.pt").model.fuse(verbose=False).half().cuda()
        batch, names = torch.rand(32, 3, 640, 640, device="cuda").half(), torch.randn(1, 8, 512, device="cuda").half()
        network.model[-1].nc, network.model[-1].shape = 8, None
        trial.race(32, {"detector": lambda: network.predict(batch, txt_feats=names)})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("photos", type=Path)
    parser.add_argument("models", nargs="+", help="such as sam2/hiera_tiny, clip/ViT-B-32 or yolo_world/v2-s")
    parser.add_argument("--detector", type=Path)
    parser.add_argument("--machine", choices=["cpu", "gpu"], default="cpu")
    given = parser.parse_args()
    given.device = "cuda" if given.machine == "gpu" else "cpu"
    torch.set_grad_enabled(False)
    torch.backends.cudnn.allow_tf32 = False
    for model in given.models:
        {"sam2": try_sam2, "clip": try_clip, "yolo_world": try_yolo_world}[model.split("/")[0]](Trial(given, model))


if __name__ == "__main__":
    main()

"""Seeded labels and detections that are hard to score alike. Run this with pycocotools to print its mAPs."""

import contextlib
import io
import random
import sys

CLASSES = ("car", "bus", "boat", "unfound", "unlabelled")
SIDE = 600
# Pictures, objects in each, the step of all coordinates, different confidences, and crowds in each picture.
SCENES = {
    "plain": (20, 10, 0.25, 1000, 0),
    "tied confidences": (20, 10, 0.25, 4, 0),
    "tied overlaps": (10, 60, 10, 10, 0),
    "crowds": (20, 15, 2, 20, 3),
    "dense": (3, 900, 1, 100, 1),
}


def scene(seed, pictures, objects, step, confidences, crowds):
    """COCO labels, whose ids are not in the order of the names, and COCO results."""
    uniform = random.Random(seed).random

    def pick(count):
        return int(uniform() * count)

    def length(least, most):
        return step * round((least + uniform() * (most - least)) / step)

    def anywhere(least=20, most=50):
        return [length(0, SIDE - most), length(0, SIDE - most), length(least, most), length(least, most)]

    def near(bbox):
        return [value + length(-6, 6) for value in bbox]

    images, annotations, results = [], [], []
    for number in sorted(range(pictures), key=lambda _: uniform()):
        image_id = 7 * len(images) + 1
        images.append({"id": image_id, "file_name": f"{number}.png", "width": SIDE, "height": SIDE})
        labelled = [(pick(4), anywhere(), 0) for _ in range(objects if number else 0)]
        labelled += [(category, near(bbox), 0) for category, bbox, _ in labelled if pick(4) == 0]
        found = [(category, near(bbox)) for category, bbox, _ in labelled for _ in range(pick(3)) if category != 3]
        found += [((0, 1, 2, 4)[pick(4)], anywhere()) for _ in range(objects // 2)]
        for category, bbox, crowd in [(pick(3), anywhere(150, 300), 1) for _ in range(crowds)] + labelled:
            place = {"image_id": image_id, "category_id": category, "bbox": bbox, "area": bbox[2] * bbox[3]}
            annotations.append({"id": len(annotations) + 1, "iscrowd": crowd, **place})
        for category, bbox in found:
            score = (1 + pick(confidences)) / confidences
            results.append({"image_id": image_id, "category_id": category, "bbox": bbox, "score": score})
    categories = [{"id": number, "name": name} for number, name in enumerate(CLASSES)]
    return {"info": {}, "images": images[::-1], "annotations": annotations, "categories": categories}, results


def pycocotools_scores(labels, results, most_detections=sys.maxsize):
    """mAP50 and mAP of all classes, and then the mAP of each of the first three."""
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    with contextlib.redirect_stdout(io.StringIO()):
        truth = COCO()
        truth.dataset = labels
        truth.createIndex()
        evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
        evaluation.params.maxDets = [most_detections]
        evaluation.evaluate()
        evaluation.accumulate()
    precision = evaluation.eval["precision"][..., 0, 0]
    parts = (precision[0], precision, *(precision[..., category] for category in range(3)))
    return [float(part[part >= 0].mean()) for part in parts]


if __name__ == "__main__":
    for name, settings in SCENES.items():
        print(f'    "{name}": {tuple(round(value, 7) for value in pycocotools_scores(*scene(1, *settings)))},')

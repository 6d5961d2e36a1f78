"""Between sv.Detections and the rows of engine/blocks/python/exchange_rows.cpp, which describes them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

KEYPOINT_KEYS = ("keypoints_class_id", "keypoints_class_name", "keypoints_confidence", "keypoints_xy")
RECORD_KEYS = (
    "image_dimensions",
    "parent_id",
    "parent_coordinates",
    "parent_dimensions",
    "root_parent_id",
    "root_parent_coordinates",
    "root_parent_dimensions",
)
OWN_KEYS = {"class_name", "detection_id", "prediction_type", "inference_id", *RECORD_KEYS, *KEYPOINT_KEYS}
NO_RECORD = [[0, 0], "", [0, 0], [0, 0], "", [0, 0], [0, 0]]


def _column(cells: list[Any]) -> Any:
    """Of one type and shape if the cells are, and otherwise of objects."""
    if len({isinstance(cell, str) for cell in cells}) == 1:
        try:
            return np.array(cells)
        except ValueError:
            cells = [np.array(cell) if isinstance(cell, list) else cell for cell in cells]
    column = np.empty(len(cells), object)
    for place, cell in enumerate(cells):
        column[place] = cell
    return column


def _dense_masks(masks: tuple[Any, ...], dimensions: Any, blobs: list[bytes]) -> Any:
    height, width = dimensions.max(axis=0)
    if height == 0:
        width, height = np.max([(mask[0] + mask[2], mask[1] + mask[3]) for mask in masks if mask], axis=0)
    # The system gives memory only to the pages that are written to.
    dense = np.zeros((len(masks), height, width), bool)
    for plane, mask in zip(dense, masks, strict=True):
        if not mask or mask[2] * mask[3] == 0:
            continue
        x, y, across, down, blob = mask
        words = np.frombuffer(blobs[blob], np.uint8).reshape(down, -1)
        bits = np.unpackbits(words, axis=1, count=across, bitorder="little")[max(-y, 0) :, max(-x, 0) :]
        window = plane[max(y, 0) :, max(x, 0) :][: bits.shape[0], : bits.shape[1]]
        window[:] = bits[: window.shape[0], : window.shape[1]]
    return dense


def _keypoint_columns(rows: tuple[Any, ...]) -> dict[str, Any]:
    longest = max(len(points or ()) for points in rows)
    padded = [(points or []) + [[0, "", 0.0, [0.0, 0.0]]] * (longest - len(points or ())) for points in rows]
    columns: list[Any] = [
        np.array([[point[place] for point in points] for points in padded], kind)
        for place, kind in enumerate((int, object, np.float32, np.float32))
    ]
    columns[-1] = columns[-1].reshape(len(rows), longest, 2)
    return dict(zip(KEYPOINT_KEYS, columns, strict=True))


def from_rows(rows: list[Any], blobs: list[bytes]) -> Any:
    import supervision as sv

    boxes, scores, classes, names, ids, tracks, records, masks, points, attached = (
        zip(*rows, strict=True) if rows else [()] * 10
    )
    data = {"class_name": np.array(names, str), "detection_id": np.array(ids, str)}
    for place, key in enumerate(RECORD_KEYS):
        cells = [(record or NO_RECORD)[place] for record in records]
        data[key] = np.array(cells, str) if key.endswith("_id") else np.array(cells, int).reshape(-1, 2)
    has_points = any(each is not None for each in points)
    task = "instance-segmentation" if any(masks) else "keypoint-detection" if has_points else "object-detection"
    data["prediction_type"] = np.array([task] * len(rows), str)
    data["inference_id"] = np.array([""] * len(rows), str)
    if has_points:
        data |= _keypoint_columns(points)
    for key in dict.fromkeys(key for row in attached for key in row):
        data[key] = _column([row.get(key) for row in attached])
    is_tracked = any(track is not None for track in tracks)
    return sv.Detections(
        xyxy=np.array(boxes, float).reshape(-1, 4),
        mask=_dense_masks(masks, data["image_dimensions"], blobs) if any(masks) else None,
        confidence=np.array(scores, float),
        class_id=np.array(classes, int),
        tracker_id=np.array([-1 if track is None else track for track in tracks], int) if is_tracked else None,
        data=data,
    )


def _plain(cell: Any) -> Any:
    """What is attached to a row outlives the call, so it can refer to no picture."""
    if isinstance(cell, np.ndarray | np.generic):
        cell = cell.tolist()
    if isinstance(cell, list | tuple):
        return [_plain(each) for each in cell]
    if isinstance(cell, dict):
        return {"dict": [part for key, each in cell.items() for part in (str(key), _plain(each))]}
    if isinstance(cell, float) and not math.isfinite(cell):
        return {"float": str(cell)}
    return cell if cell is None or isinstance(cell, int | float | str) else str(cell)


def _packed_mask(plane: Any, blobs: list[bytes]) -> list[int]:
    lines = np.flatnonzero(plane.any(axis=1))
    top, bottom = (int(lines[0]), int(lines[-1]) + 1) if len(lines) else (0, 0)
    columns = np.flatnonzero(plane[top:bottom].any(axis=0))
    left, right = (int(columns[0]), int(columns[-1]) + 1) if len(columns) else (0, 0)
    bits = np.pad(plane[top:bottom, left:right] != 0, ((0, 0), (0, (left - right) % 32)))
    blobs.append(np.packbits(bits, axis=1, bitorder="little").tobytes())
    return [left, top, right - left, bottom - top, len(blobs) - 1]


def _record(cells: dict[str, Any]) -> list[Any] | None:
    if "image_dimensions" not in cells and "parent_id" not in cells:
        return None
    size, parent = cells.get("image_dimensions", [0, 0])[:2], str(cells.get("parent_id", ""))
    defaults = (size, parent, [0, 0], size, parent, [0, 0], size)
    given = [cells.get(key, default) for key, default in zip(RECORD_KEYS, defaults, strict=True)]
    record = [[int(cell[0]), int(cell[1])] if isinstance(cell, list | tuple) else str(cell) for cell in given]
    return None if record == NO_RECORD else record


def _keypoints(cells: dict[str, Any]) -> list[Any] | None:
    if "keypoints_xy" not in cells:
        return None
    count = len(cells["keypoints_xy"])
    defaults = (range(count), map(str, range(count)), [1.0] * count, ())
    columns = [cells.get(key, default) for key, default in zip(KEYPOINT_KEYS, defaults, strict=True)]
    return [
        [int(number), str(name), float(score), [float(place[0]), float(place[1])]]
        for number, name, score, place in zip(*columns, strict=False)
        if name or score  # The others are padding.
    ]


def to_rows(found: Any, blobs: list[bytes]) -> list[Any]:
    def listed(column: Any, kind: type, default: Any) -> list[Any]:
        return [default] * len(found) if column is None else list(np.asarray(column).astype(kind).tolist())

    boxes, scores = listed(found.xyxy, float, None), listed(found.confidence, float, 1.0)
    if not (np.isfinite(boxes).all() and np.isfinite(scores).all()):
        raise ValueError("A box or a confidence is not a finite number.")
    classes, tracks = listed(found.class_id, int, -1), listed(found.tracker_id, int, None)
    data = {key: column.tolist() if isinstance(column, np.ndarray) else column for key, column in found.data.items()}
    for key, column in data.items():
        if len(column) != len(found):
            raise ValueError(f"There are {len(found)} detections, but their data has {len(column)} of '{key}'.")
    rows = []
    for place, box in enumerate(boxes):
        cells = {key: column[place] for key, column in data.items()}
        cells |= {key: cell.tolist() for key, cell in cells.items() if isinstance(cell, np.ndarray)}
        names = str(cells.get("class_name", "")), str(cells.get("detection_id", ""))
        mask = None if found.mask is None else _packed_mask(found.mask[place], blobs)
        attached = _plain({key: cell for key, cell in cells.items() if key not in OWN_KEYS and cell is not None})
        rest = tracks[place], _record(cells), mask, _keypoints(cells), attached
        rows.append([box, scores[place], classes[place], *names, *rest])
    return rows

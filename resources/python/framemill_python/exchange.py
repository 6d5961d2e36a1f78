"""The values of one request and its answer. engine/blocks/python/exchange.h describes their form."""

from __future__ import annotations

import dataclasses
import enum
import json
import math
import sys
import threading
import uuid
import weakref
from collections import deque
from collections.abc import ItemsView, KeysView, ValuesView
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

import numpy as np

from . import detections
from .entities import (
    Batch,
    ImageParentMetadata,
    OriginCoordinatesSystem,
    RemotePixels,
    VideoMetadata,
    WorkflowImageData,
)
from .link import Link

EPOCH = datetime.fromtimestamp(0, timezone.utc)
# A set in which a model found nothing still tells the size of its image.
SEARCHED_SIZES = "searched_sizes"
MICROSECOND = timedelta(microseconds=1)


def _microseconds(time: datetime) -> int:
    return (time.astimezone(timezone.utc) - EPOCH) // MICROSECOND


def _origin(metadata: ImageParentMetadata) -> list[Any]:
    assert metadata.origin_coordinates is not None
    x, y, width, height = map(int, dataclasses.astuple(metadata.origin_coordinates))
    return [str(metadata.parent_id), [x, y], [height, width]]


class Exchange:
    def __init__(self, link: Link, blobs: list[bytes]) -> None:
        self._link: Link | None = link
        self._lock = threading.Lock()  # A block may read pictures on threads of its own.
        self._given = blobs
        self._images: weakref.WeakSet[WorkflowImageData] = weakref.WeakSet()
        self._pictures = 0
        self.blobs: list[bytes] = []

    def unpack(self, text: bytes) -> Any:
        return json.loads(text, object_hook=self._untagged)

    def keep_pixels(self) -> None:
        """Fetches those of the images that a block has held on to."""
        for image in list(self._images):
            _ = image.numpy_image

    def close(self) -> None:
        with self._lock:
            self._link = None

    def _fetch(self, remote: RemotePixels) -> Any:
        pixels = np.empty(remote.shape, np.uint8)
        with self._lock:
            if self._link is None:
                raise RuntimeError("This image is of an earlier call. Keep its numpy_image instead.")
            self._link.fetch_pixels(remote.handle, pixels.reshape(-1).data)
        return pixels

    def _untagged(self, tagged: dict[str, Any]) -> Any:
        ((tag, content),) = tagged.items()
        match tag:
            case "dict":
                return dict(zip(content[::2], content[1::2], strict=True))
            case "float":
                return float(content)
            case "bytes":
                return self._given[content]
            case "time":
                return EPOCH + content * MICROSECOND
            case "video":
                return VideoMetadata(**content)
            case "nothing":
                empty = detections.from_rows([], [])
                empty.metadata[SEARCHED_SIZES] = content
                return empty
            case "detections":
                return detections.from_rows(content, self._given)
        return self._image(*content)

    def _image(self, handle: int, channels: int, record: list[Any], video: VideoMetadata) -> WorkflowImageData:
        def metadata(name: str, corner: list[int], size: list[int]) -> ImageParentMetadata:
            # A whole picture has no coordinates of its own, and so takes those of other pixels put in its place.
            is_whole = record[1] == record[4] and corner == [0, 0] and size == record[0]
            return ImageParentMetadata(name, None if is_whole else OriginCoordinatesSystem(*corner, *size[::-1]))

        pixels = RemotePixels(handle, (*record[0], 3) if channels == 3 else tuple(record[0]), self._fetch)
        image = WorkflowImageData(metadata(*record[1:4]), metadata(*record[4:]), None, None, pixels, video)
        self._images.add(image)
        return image

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and np.isfinite(value).all():
            return value.tolist()
        if isinstance(value, np.ndarray | np.generic):
            return self.pack(value.tolist())
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or isinstance(value, int | float | str):
            return value
        if isinstance(value, dict):
            return {"dict": [part for key, each in value.items() for part in (self._key(key), self.pack(each))]}
        if isinstance(
            value, list | tuple | set | frozenset | range | deque | Batch | KeysView | ValuesView | ItemsView
        ):
            return [self.pack(each) for each in value]
        if isinstance(value, bytes | bytearray):
            self.blobs.append(bytes(value))
            return {"bytes": len(self.blobs) - 1}
        return self._pack_object(value)

    def _key(self, key: Any) -> str:
        key = key.item() if isinstance(key, np.generic) else key
        return json.dumps(key) if key is None or isinstance(key, int | float) else str(key)

    def _pack_object(self, value: Any) -> Any:
        if isinstance(value, WorkflowImageData):
            return self._pack_image(value)
        if isinstance(value, datetime):
            return {"time": _microseconds(value)}
        if isinstance(value, VideoMetadata):
            frame = [str(value.video_identifier), int(value.frame_number), float(value.fps or 30)]
            return {"video": [*frame, _microseconds(value.frame_timestamp), bool(value.comes_from_video_file)]}
        if isinstance(value, enum.Enum):
            return self.pack(value.value)
        if isinstance(value, uuid.UUID | date | time):
            return str(value)
        if "supervision" in sys.modules and isinstance(value, sys.modules["supervision"].Detections):
            if len(value) == 0 and SEARCHED_SIZES in value.metadata:
                return {"nothing": value.metadata[SEARCHED_SIZES]}
            return {"detections": detections.to_rows(value, self.blobs)}
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            return self.pack({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
        raise TypeError(f"A {type(value).__name__} cannot leave a block. Give numbers, text, lists or dicts.")

    def _pack_image(self, image: WorkflowImageData) -> Any:
        if isinstance(image._numpy_image, RemotePixels) and image in self._images:
            return {"same": image._numpy_image.handle}
        pixels = np.ascontiguousarray(image.numpy_image)
        if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (1,), (3,)) or not pixels.size:
            raise TypeError(
                f"An image must be of uint8, in BGR or grey, and not empty. This is {pixels.dtype} {pixels.shape}."
            )
        height, width = pixels.shape[:2]
        assert self._link is not None
        self._link.give_pixels(pixels.reshape(-1).data, width, height, pixels.size // (width * height))
        self._pictures += 1
        record = [[height, width], *_origin(image.parent_metadata), *_origin(image.workflow_root_ancestor_metadata)]
        return {"image": [self._pictures - 1, record, self.pack(image._video_metadata)]}

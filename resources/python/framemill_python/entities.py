"""The classes that Roboflow gives to custom blocks, with the names and arguments that their code uses."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Generic, TypeVar

Element = TypeVar("Element")
Index = tuple[int, ...]


class Batch(Generic[Element]):
    def __init__(self, content: list[Element], indices: list[Index] | None = None) -> None:
        self._content = content
        self._indices = [(place,) for place in range(len(content))] if indices is None else indices

    @classmethod
    def init(cls, content: list[Element], indices: list[Index]) -> Batch[Element]:
        return cls(content, indices)

    @property
    def indices(self) -> list[Index]:
        return list(self._indices)

    def __len__(self) -> int:
        return len(self._content)

    def __getitem__(self, place: int) -> Element:
        return self._content[place]

    def __iter__(self) -> Iterator[Element]:
        return iter(self._content)

    def iter_with_indices(self) -> Iterator[tuple[Index, Element]]:
        return zip(self._indices, self._content, strict=True)

    def remove_by_indices(self, indices_to_remove: set[Index]) -> Batch[Element]:
        kept = [pair for pair in self.iter_with_indices() if pair[0] not in indices_to_remove]
        return Batch([element for _, element in kept], [index for index, _ in kept])


@dataclass(frozen=True)
class OriginCoordinatesSystem:
    left_top_x: int
    left_top_y: int
    origin_width: int
    origin_height: int


@dataclass(frozen=True)
class ImageParentMetadata:
    parent_id: str
    origin_coordinates: OriginCoordinatesSystem | None = None


@dataclass
class VideoMetadata:
    video_identifier: str
    frame_number: int
    frame_timestamp: datetime
    fps: float | None = None
    measured_fps: float | None = None
    comes_from_video_file: bool | None = None
    total_frames: int | None = None


@dataclass(frozen=True)
class RemotePixels:
    """Pixels that the engine holds, perhaps on the GPU, until a block reads them."""

    handle: int
    shape: tuple[int, ...]
    fetch: Callable[[RemotePixels], Any]


class WorkflowImageData:
    def __init__(
        self,
        parent_metadata: ImageParentMetadata,
        workflow_root_ancestor_metadata: ImageParentMetadata | None = None,
        image_reference: str | None = None,
        base64_image: str | None = None,
        numpy_image: Any = None,
        video_metadata: VideoMetadata | None = None,
    ) -> None:
        if numpy_image is None and not base64_image and not image_reference:
            raise ValueError("An image needs numpy_image, base64_image or image_reference.")
        self._parent_metadata = parent_metadata
        self._workflow_root_ancestor_metadata = workflow_root_ancestor_metadata or parent_metadata
        self._image_reference = image_reference
        self._base64_image = base64_image
        self._numpy_image = numpy_image
        self._video_metadata = video_metadata

    @classmethod
    def copy_and_replace(cls, origin_image_data: WorkflowImageData, **changes: Any) -> WorkflowImageData:
        kept = ["parent_metadata", "workflow_root_ancestor_metadata", "video_metadata"]
        if not changes.keys() & {"numpy_image", "base64_image", "image_reference"}:
            changes["numpy_image"] = origin_image_data.numpy_image
        return cls(**{name: getattr(origin_image_data, "_" + name) for name in kept} | changes)

    @classmethod
    def create_crop(
        cls,
        origin_image_data: WorkflowImageData,
        crop_identifier: str,
        cropped_image: Any,
        offset_x: int,
        offset_y: int,
        preserve_video_metadata: bool = False,
    ) -> WorkflowImageData:
        height, width = origin_image_data._shape[:2]
        root = origin_image_data.workflow_root_ancestor_metadata
        place = root.origin_coordinates
        assert place is not None
        moved = replace(place, left_top_x=place.left_top_x + offset_x, left_top_y=place.left_top_y + offset_y)
        video = origin_image_data._video_metadata if preserve_video_metadata else None
        return cls(
            ImageParentMetadata(crop_identifier, OriginCoordinatesSystem(offset_x, offset_y, width, height)),
            replace(root, origin_coordinates=moved),
            numpy_image=cropped_image,
            video_metadata=video and replace(video, video_identifier=f"{video.video_identifier} | {crop_identifier}"),
        )

    @property
    def _shape(self) -> tuple[int, ...]:
        shape: tuple[int, ...] = (self.numpy_image if self._numpy_image is None else self._numpy_image).shape
        return shape

    def _placed(self, metadata: ImageParentMetadata) -> ImageParentMetadata:
        if metadata.origin_coordinates is not None:
            return metadata
        height, width = self._shape[:2]
        return replace(metadata, origin_coordinates=OriginCoordinatesSystem(0, 0, width, height))

    @property
    def parent_metadata(self) -> ImageParentMetadata:
        return self._placed(self._parent_metadata)

    @property
    def workflow_root_ancestor_metadata(self) -> ImageParentMetadata:
        return self._placed(self._workflow_root_ancestor_metadata)

    @property
    def video_metadata(self) -> VideoMetadata:
        return self._video_metadata or VideoMetadata(self._parent_metadata.parent_id, 0, datetime.now(), 30)

    @property
    def numpy_image(self) -> Any:
        if isinstance(self._numpy_image, RemotePixels):
            self._numpy_image = self._numpy_image.fetch(self._numpy_image)
        elif self._numpy_image is None:
            import cv2
            import numpy as np

            encoded = base64.b64decode(self._base64_image) if self._base64_image else None
            stored = np.frombuffer(encoded, np.uint8) if encoded else np.fromfile(str(self._image_reference), np.uint8)
            self._numpy_image = cv2.imdecode(stored, cv2.IMREAD_COLOR)
        return self._numpy_image

    @property
    def base64_image(self) -> str:
        if not self._base64_image:
            import cv2

            encoded = cv2.imencode(".jpg", self.numpy_image, [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
            self._base64_image = base64.b64encode(encoded.tobytes()).decode()
        return self._base64_image

    def to_inference_format(self, numpy_preferred: bool = False) -> dict[str, Any]:
        if numpy_preferred:
            return {"type": "numpy_object", "value": self.numpy_image}
        return {"type": "base64", "value": self.base64_image}

    def __getstate__(self) -> dict[str, Any]:
        """A copy must not depend on the call in which it was made."""
        return self.__dict__ | {"_numpy_image": self.numpy_image}

add_library(framemill_vision SHARED
  box_index.cpp
  detections.cpp
  geometry.cpp
  image.cpp
  mask.cpp
  mask_outline.cpp
  mask_overlap.cpp
  mask_pieces.cpp
  mask_rings.cpp
  mosaic.cpp
  overlap_filter.cpp
  pixels.cpp
  run_lengths.cpp
  slice_grid.cpp
  transform.cpp
)
target_link_libraries(framemill_vision PUBLIC framemill_base opencv_core opencv_imgproc)

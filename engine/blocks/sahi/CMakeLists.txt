framemill_add_blocks(
  detections_stitch
  image_slicer
  seam_stitch
)
target_sources(framemill_blocks PRIVATE
  pieces.cpp
  seams.cpp
  stitching.cpp
)

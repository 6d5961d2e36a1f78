framemill_add_blocks(
  detections_stitch
  image_slicer
)

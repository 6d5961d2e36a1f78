framemill_add_blocks(
  image_slicer
)

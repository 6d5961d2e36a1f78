target_sources(framemill_blocks PRIVATE crop_rect.cpp)

framemill_add_blocks(
  dynamic_crop
  image_preprocessing
  static_crop
)

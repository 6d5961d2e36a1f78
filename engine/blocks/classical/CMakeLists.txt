target_sources(framemill_blocks PRIVATE image_filter.cpp)

framemill_add_blocks(
  basic_filters
)

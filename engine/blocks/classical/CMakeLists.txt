target_sources(framemill_blocks PRIVATE
  background_model.cpp
  edge_map.cpp
  features.cpp
  image_filter.cpp
  levels.cpp
  viewfinder.cpp
)
target_link_libraries(framemill_blocks PRIVATE opencv_calib3d opencv_features2d ${CMAKE_DL_LIBS})

# OpenCV's QR reader pulls in some 60 more libraries, so it is loaded only by the Workflows that use it.
add_library(framemill_qr MODULE qr_reader.cpp)
target_link_libraries(framemill_qr PRIVATE opencv_objdetect)
add_dependencies(framemill_blocks framemill_qr)

framemill_add_blocks(
  auto_rotate_on_edges
  basic_filters
  camera_focus
  color_blocks
  contrast_filters
  mask_edge_snap
  motion_blocks
  qr_code_detector
  shape_blocks
  sift_blocks
  stitch_images
)

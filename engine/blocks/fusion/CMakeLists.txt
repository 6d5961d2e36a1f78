framemill_add_blocks(
  buffer
  detections_classes_replacement
  detections_consensus
  detections_difference
  detections_list_rollup
  detections_nearest_neighbor
  frame_delay
  image_stack
  overlap_analysis
)
target_link_libraries(framemill_blocks PRIVATE framemill_media)

target_sources(framemill_blocks PRIVATE crop_rect.cpp qr_codewords.cpp qr_symbol.cpp rotation.cpp shapes.cpp text_lines.cpp)

framemill_add_blocks(
  bounding_rect
  camera_calibration
  detection_offset
  detections_combine
  detections_merge
  distance_measurement
  dynamic_crop
  dynamic_zone
  geotag_detection
  image_preprocessing
  per_class_confidence_filter
  perspective_correction
  qr_code_generator
  remove_doubles
  size_measurement
  static_crop
  stitch_ocr_detections
)

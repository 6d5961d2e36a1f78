target_sources(framemill_blocks PRIVATE model_fields.cpp versioned_model.cpp)

framemill_add_blocks(
  classification_models
  clip
  detection_models
  embedding_model
  segment_anything
  semantic_segmentation_model
  yolo_world_model
)

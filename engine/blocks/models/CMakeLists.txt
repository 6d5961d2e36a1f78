target_sources(framemill_blocks PRIVATE model_fields.cpp)

framemill_add_blocks(
  classification_models
  detection_models
  embedding_model
  semantic_segmentation_model
)

add_library(framemill_inference SHARED
  adjusted_model.cpp
  class_regions.cpp
  class_scores.cpp
  coco_names.cpp
  cpu_model.cpp
  cpu_pool.cpp
  imagenet_names.cpp
  layout_recognition.cpp
  model_aliases.cpp
  model_files.cpp
  model_outputs.cpp
  model_settings.cpp
  model_spec.cpp
  model_store.cpp
  onnx_session.cpp
  placement.cpp
  settings_sources.cpp
)
target_link_libraries(framemill_inference
  PUBLIC framemill_vision
  PRIVATE framemill_cpu_kernels framemill_onnx nlohmann_json::nlohmann_json onnxruntime)

find_package(Protobuf CONFIG REQUIRED GLOBAL)
find_package(yaml-cpp REQUIRED)

add_library(framemill_models SHARED
  gpu.cpp
  model_aliases.cpp
  model_files.cpp
  model_store.cpp
  network_set.cpp
  compiler/arena.cpp
  compiler/arithmetic_rules.cpp
  compiler/compile.cpp
  compiler/convolution_rules.cpp
  compiler/fixed_batch.cpp
  compiler/fusion.cpp
  compiler/graph_passes.cpp
  compiler/interpreter.cpp
  compiler/layer_check.cpp
  compiler/layout_rules.cpp
  compiler/lowering.cpp
  compiler/plan.cpp
  compiler/product_rules.cpp
  compiler/quantization.cpp
  compiler/sampling_rules.cpp
  compiler/split.cpp
  compiler/view.cpp
  compiler/wide_pixels.cpp
  heads/adjusted_model.cpp
  heads/architectures.cpp
  heads/class_names.cpp
  heads/class_regions.cpp
  heads/class_scores.cpp
  heads/clip.cpp
  heads/coco_names.cpp
  heads/embedding.cpp
  heads/imagenet_names.cpp
  heads/layout_recognition.cpp
  heads/migrations/changed_readings.cpp
  heads/model_outputs.cpp
  heads/model_settings.cpp
  heads/model_spec.cpp
  heads/picture_model.cpp
  heads/placement.cpp
  heads/preprocessing.cpp
  heads/query_keypoints.cpp
  heads/sam2.cpp
  heads/settings_sources.cpp
  heads/text_encoder.cpp
  heads/trial.cpp
  heads/yolo_world.cpp
  library/catalogue.cpp
  library/checkpoint.cpp
  library/conversion.cpp
  library/hub.cpp
  library/inspection.cpp
  library/library_folder.cpp
  library/model_archive.cpp
  library/model_check.cpp
  library/model_download.cpp
  library/model_library.cpp
  library/name_lists.cpp
  library/setting_values.cpp
  migrations/names_file.cpp
  networks/cpu_network.cpp
  networks/cpu_pool.cpp
  networks/host_batch.cpp
  networks/network.cpp
  networks/network_spec.cpp
  networks/split_network.cpp
  networks/standby.cpp
  networks/tensor.cpp
  networks/yardstick.cpp
  onnx/graph_reader.cpp
  onnx/model_file.cpp
  onnx/part.cpp
  onnx/suppression.cpp
  onnx/tensor_reader.cpp
  onnx/wire.proto
)
protobuf_generate(TARGET framemill_models IMPORT_DIRS ${PROJECT_SOURCE_DIR} PROTOC_OUT_DIR ${PROJECT_BINARY_DIR})
target_include_directories(framemill_models SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(framemill_models
  PUBLIC framemill_media
  PRIVATE framemill_cpu_kernels LibArchive::LibArchive onnxruntime protobuf::libprotobuf-lite yaml-cpp::yaml-cpp
    ${CMAKE_DL_LIBS})
set_source_files_properties(compiler/interpreter.cpp PROPERTIES COMPILE_OPTIONS -O3)

# The catalogue becomes a string literal, and each script a line {"name", "text"}.
set(source ${PROJECT_SOURCE_DIR}/resources/library)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*.py)
set(scripts)
foreach(name catalogue.json ${names})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source}/${name})
  file(READ ${source}/${name} text)
  if(name STREQUAL catalogue.json)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"file(@text@)file\"\n" @ONLY)
  else()
    string(APPEND scripts "{\"${name}\", R\"file(${text})file\"},\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT conversion_scripts.inc CONTENT "@scripts@" @ONLY)
target_include_directories(framemill_models PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

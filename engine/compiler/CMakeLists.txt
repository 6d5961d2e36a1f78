add_library(framemill_compiler SHARED
  arena.cpp
  arithmetic_rules.cpp
  compile.cpp
  convolution_rules.cpp
  fixed_batch.cpp
  fusion.cpp
  graph_passes.cpp
  interpreter.cpp
  layer_check.cpp
  layout_rules.cpp
  lowering.cpp
  plan.cpp
  product_rules.cpp
  sampling_rules.cpp
  view.cpp
  wide_pixels.cpp
)
target_link_libraries(framemill_compiler PUBLIC framemill_onnx)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS -O3)

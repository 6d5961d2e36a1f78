add_library(framemill_compiler SHARED
  arena.cpp
  arithmetic_rules.cpp
  compile.cpp
  convolution_rules.cpp
  fusion.cpp
  graph_passes.cpp
  interpreter.cpp
  layout_rules.cpp
  lowering.cpp
  plan.cpp
  product_rules.cpp
  sampling_rules.cpp
  view.cpp
  wide_pixels.cpp
)
target_link_libraries(framemill_compiler PUBLIC framemill_onnx)
# These files share most of their templates, so together they compile in a third of the time.
set_target_properties(framemill_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
set_source_files_properties(interpreter.cpp PROPERTIES COMPILE_OPTIONS -fvect-cost-model=dynamic)

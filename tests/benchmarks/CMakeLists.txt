if(FRAMEMILL_CUDA)
  add_executable(limits_benchmark limits_benchmark.cpp)
  target_link_libraries(limits_benchmark PRIVATE framemill_cuda framemill_plan onnxruntime PkgConfig::ffmpeg)
  add_executable(network_benchmark network_benchmark.cpp)
  target_link_libraries(network_benchmark PRIVATE framemill_cuda framemill_test_networks)
  add_dependencies(commands_tests network_benchmark)
  add_executable(top_k_benchmark top_k_benchmark.cpp)
  target_link_libraries(top_k_benchmark PRIVATE framemill_cuda)
endif()

add_executable(objects_benchmark objects_benchmark.cpp)
target_link_libraries(objects_benchmark PRIVATE framemill_results)

add_executable(stitch_benchmark stitch_benchmark.cpp)
target_link_libraries(stitch_benchmark PRIVATE framemill_test_blocks)

add_executable(tracking_benchmark tracking_benchmark.cpp ../blocks/traffic.cpp)
target_link_libraries(tracking_benchmark PRIVATE framemill_test_blocks)

find_package(Qt6 REQUIRED COMPONENTS Widgets)
add_executable(window_benchmark window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE framemill_ui)
framemill_build_quickly(window_benchmark)
add_dependencies(window_benchmark framemill)

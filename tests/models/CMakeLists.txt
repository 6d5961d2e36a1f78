add_library(framemill_test_models STATIC model_builder.cpp)
target_link_libraries(framemill_test_models PUBLIC framemill_models PRIVATE protobuf::libprotobuf-lite)
framemill_build_quickly(framemill_test_models)

add_library(framemill_test_networks STATIC reference.cpp sample_networks.cpp)
target_link_libraries(framemill_test_networks PUBLIC framemill_test_models PRIVATE onnxruntime)
set_source_files_properties(sample_networks.cpp PROPERTIES COMPILE_OPTIONS "-O0;-U_FORTIFY_SOURCE")

framemill_add_test(
  SOURCES
    compiler_test.cpp
    cpu_model_test.cpp
    exporters_test.cpp
    model_store_test.cpp
    network_set_test.cpp
    onnx_reader_test.cpp
    publishers_test.cpp
  LIBRARIES framemill_cpu_kernels framemill_test_networks opencv_imgcodecs)

find_package(Protobuf CONFIG REQUIRED)

add_library(framemill_onnx_wire SHARED wire.proto)
protobuf_generate(TARGET framemill_onnx_wire IMPORT_DIRS ${PROJECT_SOURCE_DIR} PROTOC_OUT_DIR ${PROJECT_BINARY_DIR})
target_include_directories(framemill_onnx_wire SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(framemill_onnx_wire PUBLIC protobuf::libprotobuf-lite)

add_library(framemill_onnx SHARED graph_reader.cpp model_file.cpp suppression.cpp tensor_reader.cpp)
target_link_libraries(framemill_onnx PUBLIC framemill_base PRIVATE framemill_onnx_wire fmt::fmt)

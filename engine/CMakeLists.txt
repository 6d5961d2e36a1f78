# One library per folder; each depends only on those above it.
add_subdirectory(base)
add_subdirectory(vision)
add_subdirectory(onnx)
add_subdirectory(gpu)
add_subdirectory(workflow)
add_subdirectory(blocks)
add_subdirectory(inference)
add_subdirectory(cuda)

# Only tests and benchmarks link this; the program loads it through openGpu().
add_library(framemill_cuda SHARED
  batch_context.cpp
  cuda_gpu.cpp
  cuda_network.cpp
  device_pictures.cpp
  device_pixels.cpp
  jpeg_encoder.cpp
  layer_stepper.cpp
  media_hardware.cpp
  network_program.cpp
  network_runner.cpp
  page_locked_matrix.cpp
)
target_link_libraries(framemill_cuda
  PUBLIC framemill_models CUDA::cudart
  PRIVATE framemill_kernels CUDA::nvjpeg)
set_target_properties(framemill_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

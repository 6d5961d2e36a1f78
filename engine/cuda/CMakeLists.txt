# Only tests and benchmarks link this; the program loads it through openGpu().
add_library(framemill_cuda SHARED
  batch_context.cpp
  cuda_gpu.cpp
  cuda_network.cpp
  device_pictures.cpp
  device_pixels.cpp
  layer_stepper.cpp
  media_hardware.cpp
  network_program.cpp
  network_runner.cpp
)
target_link_libraries(framemill_cuda
  PUBLIC framemill_models CUDA::cudart
  PRIVATE framemill_kernels)
set_target_properties(framemill_cuda PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

# Each of these skips itself where there is no GPU.
framemill_add_test(
  SOURCES
    cuda_model_test.cpp
    decoders_test.cpp
    device_pixels_test.cpp
    network_test.cpp
    model_kernels_test.cpp
    top_k_test.cpp
  LIBRARIES
    framemill_cpu_kernels
    framemill_cuda
    framemill_test_networks
    framemill_test_models
    opencv_imgcodecs
    framemill_test_samples
)

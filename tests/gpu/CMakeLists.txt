# Each of these skips itself where there is no GPU.
framemill_add_test(
  SOURCES
    device_pixels_test.cpp
    network_test.cpp
  LIBRARIES
    framemill_cuda
    framemill_test_networks
)

# Linked into the CUDA module only, so that one copy of the CUDA runtime serves the process.
add_library(framemill_kernels OBJECT
  cuda_check.cpp
  device_probe.cu
)
target_link_libraries(framemill_kernels PUBLIC framemill_base CUDA::cudart)
set_target_properties(framemill_kernels PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

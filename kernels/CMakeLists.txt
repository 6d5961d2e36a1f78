# The kernels' CPU twins, which need no CUDA.
add_library(framemill_cpu_kernels STATIC
  instance_masks_cpu.cpp
  jpeg/decoder_cpu.cpp
  jpeg/huffman.cpp
  jpeg/preparation.cpp
  network_input_cpu.cpp
  select_objects_cpu.cpp
  top_k_cpu.cpp
)
target_link_libraries(framemill_cpu_kernels PRIVATE framemill_base opencv_core opencv_imgproc)
target_compile_options(framemill_cpu_kernels PRIVATE -O3)
# By itself, so that it is linked into the CUDA module, where users' programs look for it.
set_source_files_properties(top_k_cpu.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT FRAMEMILL_CUDA)
  return()
endif()

# Linked into the CUDA module only, so that one copy of the CUDA runtime serves the process.
add_library(framemill_kernels OBJECT
  copy_output.cu
  cuda_check.cpp
  device_probe.cu
  upright_bgr.cu
  jpeg/decoder.cpp
  jpeg/kernels.cu
  network/attention.cu
  network/convolution_layout.cpp
  network/depthwise_convolution.cu
  network/element_kernels.cu
  network/hopper_convolution.cu
  network/hopper_design.cpp
  network/hopper_launch.cpp
  network/launch.cpp
  network/matrix_product.cu
  network/packed_weights.cu
  network/portable_convolution.cu
  network/portable_design.cpp
  network/portable_launch.cpp
  network/row_kernels.cu
)
target_link_libraries(framemill_kernels PUBLIC framemill_base CUDA::cudart)
set_target_properties(framemill_kernels PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

# These do not fuse multiplications and additions, so that they round as their CPU twins do.
set(twinned_kernels area_resize.cu instance_masks.cu network_input.cu select_objects.cu top_k.cu)
target_sources(framemill_kernels PRIVATE ${twinned_kernels})
set_source_files_properties(${twinned_kernels} PROPERTIES COMPILE_OPTIONS --fmad=false)
target_link_libraries(framemill_kernels PUBLIC framemill_cpu_kernels)

install(FILES top_k.h DESTINATION include/framemill)

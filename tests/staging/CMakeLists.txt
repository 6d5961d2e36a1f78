framemill_add_python_tests(batches jobs mishaps network secrets)

if(TARGET framemill_cuda)
  add_library(broken_gpu MODULE broken_gpu.cpp)
  target_link_libraries(broken_gpu PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(staging_tests broken_gpu)
  set_property(TEST staging/mishaps APPEND PROPERTY ENVIRONMENT FRAMEMILL_BROKEN_GPU=$<TARGET_FILE:broken_gpu>)
endif()

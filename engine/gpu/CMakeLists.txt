add_library(framemill_gpu SHARED gpu.cpp)
target_link_libraries(framemill_gpu PUBLIC framemill_vision PRIVATE ${CMAKE_DL_LIBS})

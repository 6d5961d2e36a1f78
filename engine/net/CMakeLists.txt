add_library(framemill_net SHARED http.cpp)
target_link_libraries(framemill_net PUBLIC framemill_base PRIVATE ${CMAKE_DL_LIBS})

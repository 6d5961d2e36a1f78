find_package(Qt6 REQUIRED COMPONENTS Test)

# Builds the program <folder>_tests from this folder's files. Each *_test.cpp is one test for ctest, and
# `<folder>_tests NAME [Qt Test's options]` runs NAME_test.cpp alone.
function(framemill_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "" "" "SOURCES;LIBRARIES")
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  add_executable(${folder}_tests ${ARG_SOURCES})
  target_link_libraries(${folder}_tests PRIVATE framemill_test_main ${ARG_LIBRARIES})
  # Tests spend their time in the libraries; optimising them would only slow the build.
  target_compile_options(${folder}_tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0;-U_FORTIFY_SOURCE>")
  set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
  foreach(source IN LISTS ARG_SOURCES)
    if(source MATCHES "([a-z0-9_]+)_test\\.cpp$")
      add_test(NAME ${folder}/${CMAKE_MATCH_1} COMMAND ${folder}_tests ${CMAKE_MATCH_1})
      set_tests_properties(${folder}/${CMAKE_MATCH_1} PROPERTIES
        SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z0-9_:]+::initTestCase" TIMEOUT 600)
    endif()
  endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(vision)
add_subdirectory(onnx)
add_subdirectory(compiler)
add_subdirectory(workflow)
add_subdirectory(query)
add_subdirectory(blocks)
add_subdirectory(inference)
add_subdirectory(media)
add_subdirectory(commands)
add_subdirectory(gpu)
add_subdirectory(benchmarks)

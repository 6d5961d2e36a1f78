add_library(framemill_test_main STATIC test.cpp test_main.cpp)
# By itself, so that a program with a main() of its own can leave it out.
set_source_files_properties(test_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(framemill_test_main PUBLIC Qt6::Test framemill_base)
target_compile_definitions(framemill_test_main PRIVATE FRAMEMILL_TEST_DATA="${PROJECT_SOURCE_DIR}/tests")
framemill_build_quickly(framemill_test_main)

add_library(framemill_test_blocks STATIC block_runner.cpp)
target_link_libraries(framemill_test_blocks PUBLIC framemill_blocks)

add_library(framemill_test_main STATIC test.cpp test_main.cpp)
target_link_libraries(framemill_test_main PUBLIC Qt6::Test framemill_base)
target_compile_definitions(framemill_test_main PRIVATE FRAMEMILL_TEST_DATA="${PROJECT_SOURCE_DIR}/tests")

add_library(framemill_test_blocks STATIC block_runner.cpp)
target_link_libraries(framemill_test_blocks PUBLIC framemill_blocks)

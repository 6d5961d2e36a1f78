framemill_add_test(
  SOURCES
    compiler_test.cpp
    editing_test.cpp
    executor_test.cpp
    query_test.cpp
    roles_test.cpp
    shapes_test.cpp
    toy_blocks.cpp
    values_test.cpp
  LIBRARIES framemill_plan framemill_test_blocks)

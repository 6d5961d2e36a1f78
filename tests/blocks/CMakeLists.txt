framemill_add_test(
  SOURCES
    sahi_test.cpp
  LIBRARIES
    framemill_test_blocks
)

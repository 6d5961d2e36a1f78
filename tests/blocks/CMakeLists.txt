framemill_add_test(
  SOURCES
    recorded_test.cpp
    models_and_crops_test.cpp
    sahi_test.cpp
  LIBRARIES
    framemill_test_blocks
)

framemill_add_test(SOURCES image_test.cpp mask_test.cpp LIBRARIES framemill_vision)

framemill_add_test(SOURCES text_test.cpp)

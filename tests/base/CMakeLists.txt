framemill_add_test(SOURCES json_test.cpp text_test.cpp)

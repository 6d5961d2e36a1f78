framemill_add_test(SOURCES plan_test.cpp LIBRARIES framemill_plan)

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_custom_target(releases_tests DEPENDS framemill job_faults)
add_test(NAME releases/stored COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/stored_test.py)
set_tests_properties(releases/stored PROPERTIES TIMEOUT 600
  ENVIRONMENT "FRAMEMILL=$<TARGET_FILE:framemill>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/commands")

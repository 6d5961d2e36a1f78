find_package(Python3 REQUIRED COMPONENTS Interpreter)

framemill_add_test(SOURCES result_set_test.cpp ../jobs/job_site.cpp LIBRARIES framemill_export)
add_dependencies(export_tests framemill)

foreach(name coordinates formats places_and_times safety)
  add_test(NAME export/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(export/${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "FRAMEMILL=$<TARGET_FILE:framemill>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/commands")
endforeach()

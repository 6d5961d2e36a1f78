find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_custom_target(staging_tests DEPENDS framemill)
foreach(name batches jobs network)
  add_test(NAME staging/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(staging/${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "FRAMEMILL=$<TARGET_FILE:framemill>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/commands")
endforeach()

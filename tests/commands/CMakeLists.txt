find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_custom_target(commands_tests DEPENDS framemill)
foreach(name plan templates workflows_and_blocks)
  add_test(NAME commands/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(commands/${name} PROPERTIES ENVIRONMENT FRAMEMILL=$<TARGET_FILE:framemill> TIMEOUT 600)
endforeach()

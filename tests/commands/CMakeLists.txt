find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_custom_target(commands_tests DEPENDS framemill framemill-gui)
foreach(name bench hard_inputs installation limits models plan templates workflows_and_blocks)
  add_test(NAME commands/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(commands/${name} PROPERTIES ENVIRONMENT FRAMEMILL=$<TARGET_FILE:framemill> TIMEOUT 600)
endforeach()

foreach(group classical core invalid query sahi transform video visual)
  add_test(NAME commands/conformance_${group}
           COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/conformance/check.py
                   --binary $<TARGET_FILE:framemill> --group ${group} --jobs 2)
endforeach()

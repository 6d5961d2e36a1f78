framemill_add_python_tests(bench compare foundation hard_inputs inner_workflows installation language_models limits models plan python_blocks templates workflows_and_blocks)
add_dependencies(commands_tests framemill-gui)

foreach(group classical core invalid python query recent sahi transform video visual)
  add_test(NAME commands/conformance_${group}
           COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/conformance/check.py
                   --binary $<TARGET_FILE:framemill> --group ${group} --jobs 2)
endforeach()

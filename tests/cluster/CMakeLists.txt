find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_custom_target(cluster_tests DEPENDS framemill job_faults)
set(environment FRAMEMILL=$<TARGET_FILE:framemill> FRAMEMILL_FAULTS=$<TARGET_FILE:job_faults>
                PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/commands)
foreach(name shards slurm)
  add_test(NAME cluster/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(cluster/${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

add_library(mixed_driver MODULE mixed_driver.cpp)
add_executable(default_gpus default_gpus.cpp)
target_link_libraries(default_gpus PRIVATE framemill_jobs)

add_custom_target(cluster_tests DEPENDS default_gpus framemill job_faults mixed_driver)
set(environment FRAMEMILL=$<TARGET_FILE:framemill> FRAMEMILL_FAULTS=$<TARGET_FILE:job_faults>
                FRAMEMILL_DRIVER=$<TARGET_FILE:mixed_driver> FRAMEMILL_DEFAULT_GPUS=$<TARGET_FILE:default_gpus>
                PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/commands)
foreach(name shards slurm)
  add_test(NAME cluster/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(cluster/${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

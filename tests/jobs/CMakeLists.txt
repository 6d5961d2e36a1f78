add_library(job_faults MODULE faults.cpp)
target_link_libraries(job_faults PRIVATE ${CMAKE_DL_LIBS})
target_compile_options(job_faults PRIVATE -O0 -U_FORTIFY_SOURCE)

add_library(framemill_test_jobs STATIC job_site.cpp)
target_link_libraries(framemill_test_jobs PUBLIC framemill_jobs framemill_test_main)
framemill_build_quickly(framemill_test_jobs)

framemill_add_test(
  SOURCES control_test.cpp example_test.cpp options_test.cpp parts_test.cpp recovery_test.cpp run_test.cpp
          saved_video_test.cpp
  LIBRARIES framemill_test_jobs)
framemill_add_python_tests(inputs provenance)
add_dependencies(jobs_tests framemill job_faults)
# It starts several hundred jobs, and thousands in a soak. Its cost has it start first.
set_tests_properties(jobs/recovery PROPERTIES COST 1000 TIMEOUT 7200 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=7200000)

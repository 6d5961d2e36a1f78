framemill_add_test(SOURCES result_index_test.cpp ../jobs/job_site.cpp LIBRARIES framemill_browse)
add_dependencies(browse_tests framemill)

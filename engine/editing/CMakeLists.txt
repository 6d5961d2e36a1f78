add_library(framemill_editing SHARED
  json_values.cpp
  saved_workflows.cpp
)
target_link_libraries(framemill_editing PUBLIC framemill_blocks PRIVATE framemill_jobs)
# Nothing here is hot, and optimising it would only slow the build.
target_compile_options(framemill_editing PRIVATE -O0 -U_FORTIFY_SOURCE)

add_library(framemill_browse SHARED
  indexed_input.cpp
  job_workflow.cpp
  result_index.cpp
  selection.cpp
)
target_link_libraries(framemill_browse PUBLIC framemill_export PRIVATE framemill_plan)

add_library(framemill_editing SHARED
  graph_layout.cpp
  json_values.cpp
  review.cpp
  saved_workflows.cpp
  wiring.cpp
  workflow_draft.cpp
)
target_link_libraries(framemill_editing PUBLIC framemill_blocks framemill_library)
# Nothing here is hot, and optimising it would only slow the build.
target_compile_options(framemill_editing PRIVATE -O0 -U_FORTIFY_SOURCE)

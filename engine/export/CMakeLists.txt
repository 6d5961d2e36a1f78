find_package(simdjson REQUIRED)

add_library(framemill_export SHARED
  result_row.cpp
  result_set.cpp
  row_parser.cpp
  run_lengths.cpp
)
target_link_libraries(framemill_export PUBLIC framemill_jobs PRIVATE simdjson::simdjson)

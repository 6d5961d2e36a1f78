find_package(simdjson REQUIRED)

add_library(framemill_export SHARED
  csv_file.cpp
  draft.cpp
  export.cpp
  export_run.cpp
  formats/coco.cpp
  formats/geojson.cpp
  formats/intervals.cpp
  formats/megadetector.cpp
  formats/pictures.cpp
  formats/rows.cpp
  formats/tables.cpp
  formats/yolo.cpp
  input_mapping.cpp
  input_reader.cpp
  locator.cpp
  projection.cpp
  result_row.cpp
  result_set.cpp
  row_parser.cpp
  run_lengths.cpp
  survey.cpp
)
target_link_libraries(framemill_export
  PUBLIC framemill_jobs
  PRIVATE framemill_blocks framemill_staging opencv_core simdjson::simdjson ${UTF8PROC_LIBRARY} ${CMAKE_DL_LIBS})

find_package(yaml-cpp REQUIRED)
find_library(PROJ_LIBRARY proj REQUIRED)

add_library(framemill_results SHARED
  csv.cpp
  doubt.cpp
  doubt_reader.cpp
  folded_name.cpp
  input_reader.cpp
  locator.cpp
  output_folder.cpp
  output_names.cpp
  projection.cpp
  result_row.cpp
  result_set.cpp
  row_parser.cpp
  row_reader.cpp
  run_lengths.cpp
  seen_files.cpp
  transform_file.cpp
  transform_record.cpp
  browse/indexed_input.cpp
  browse/result_index.cpp
  browse/selection.cpp
  evaluation/class_matcher.cpp
  evaluation/coco_labels.cpp
  evaluation/evaluation.cpp
  evaluation/job_pictures.cpp
  evaluation/labels.cpp
  evaluation/pairing.cpp
  evaluation/scoring.cpp
  evaluation/yolo_description.cpp
  evaluation/yolo_labels.cpp
  export/camera_clocks.cpp
  export/clock_setting.cpp
  export/draft.cpp
  export/export.cpp
  export/export_run.cpp
  export/survey.cpp
  export/formats/coco.cpp
  export/formats/geojson.cpp
  export/formats/intervals.cpp
  export/formats/megadetector.cpp
  export/formats/pictures.cpp
  export/formats/rows.cpp
  export/formats/tables.cpp
  export/formats/yolo.cpp
  migrations/described_positions.cpp
)
target_link_libraries(framemill_results
  PUBLIC framemill_blocks
  PRIVATE ${PROJ_LIBRARY} ${UTF8PROC_LIBRARY} yaml-cpp::yaml-cpp)

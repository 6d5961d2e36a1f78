find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)

add_library(framemill_results SHARED
  cache_file.cpp
  camera_times.cpp
  class_colors.cpp
  clock_setting.cpp
  csv.cpp
  doubt.cpp
  doubt_reader.cpp
  final_classes.cpp
  folded_name.cpp
  input_header.cpp
  input_reader.cpp
  job_report.cpp
  locator.cpp
  made_by.cpp
  natural_order.cpp
  output_folder.cpp
  output_names.cpp
  result_row.cpp
  result_set.cpp
  row_parser.cpp
  row_reader.cpp
  seen_files.cpp
  transform_file.cpp
  transform_record.cpp
  wording.cpp
  browse/index_cache.cpp
  browse/indexed_input.cpp
  browse/result_index.cpp
  browse/selection.cpp
  corrections/corrected_row.cpp
  corrections/journal.cpp
  corrections/matching.cpp
  evaluation/checked_labels.cpp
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
  export/chart_figure.cpp
  export/digest.cpp
  export/draft.cpp
  export/export.cpp
  export/export_run.cpp
  export/exported_objects.cpp
  export/figure_parts.cpp
  export/map_figure.cpp
  export/markup.cpp
  export/method.cpp
  export/object_sheets.cpp
  export/preview.cpp
  export/sample_figures.cpp
  export/scene_figures.cpp
  export/sheet.cpp
  export/survey.cpp
  export/workbook.cpp
  export/formats/coco.cpp
  export/formats/intervals.cpp
  export/formats/maps.cpp
  export/formats/megadetector.cpp
  export/formats/objects.cpp
  export/formats/pictures.cpp
  export/formats/report.cpp
  export/formats/rows.cpp
  export/formats/tables.cpp
  export/formats/yolo.cpp
  migrations/described_positions.cpp
  objects/crossing_memory.cpp
  objects/cuts.cpp
  objects/events.cpp
  objects/ground.cpp
  objects/map_objects.cpp
  objects/map_relation.cpp
  objects/moved_scopes.cpp
  objects/object_maker.cpp
  objects/object_reader.cpp
  objects/objects.cpp
  objects/overlaps.cpp
  objects/pairing.cpp
  objects/recordings.cpp
  objects/recounter.cpp
  objects/review.cpp
  objects/setup.cpp
  objects/sightings.cpp
  objects/sightings_cache.cpp
  objects/tracks.cpp
  objects/workflow_shapes.cpp
  summary/filter.cpp
  summary/table.cpp
  summary/timeline.cpp
  summary/totals.cpp
  summary/trust.cpp
)
target_link_libraries(framemill_results
  PUBLIC framemill_blocks
  PRIVATE ${UTF8PROC_LIBRARY} pugixml::pugixml yaml-cpp::yaml-cpp)

# Only this context, so that other new text builds nothing here again.
set(korean ${PROJECT_SOURCE_DIR}/translations/framemill_ko.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${korean})
file(READ ${korean} text)
string(FIND "${text}" "<name>report</name>" start)
string(SUBSTRING "${text}" ${start} -1 text)
string(FIND "${text}" "</context>" length)
string(SUBSTRING "${text}" 0 ${length} text)
file(CONFIGURE OUTPUT korean_report.inc CONTENT "R\"file(<context>@text@</context>)file\"\n" @ONLY)
target_include_directories(framemill_results PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

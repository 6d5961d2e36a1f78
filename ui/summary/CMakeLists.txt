target_sources(framemill_ui PRIVATE
  class_merger.cpp
  count_table.cpp
  counting_form.cpp
  figure_row.cpp
  map_sheet.cpp
  map_view.cpp
  road_form.cpp
  summary_counts.cpp
  summary_view.cpp
  time_chart.cpp
  track_view.cpp
)

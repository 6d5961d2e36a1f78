target_sources(framemill_ui PRIVATE
  bar_slider.cpp
  clock_fields.cpp
  detail_panel.cpp
  export_panel.cpp
  export_progress.cpp
  filter_panel.cpp
  lists.cpp
  result_feed.cpp
  results_page.cpp
  scene.cpp
  scene_view.cpp
  serial_task.cpp
  thumbnail_grid.cpp
  thumbnails.cpp
  video_controls.cpp
  viewer.cpp
)

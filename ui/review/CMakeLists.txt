target_sources(framemill_ui PRIVATE
  correction_bar.cpp
  crop_grid.cpp
  crops.cpp
  review_list.cpp
  review_model.cpp
  review_view.cpp
  verdict_panel.cpp
)

target_sources(framemill_ui PRIVATE
  overlays.cpp
  picture.cpp
  picture_view.cpp
)

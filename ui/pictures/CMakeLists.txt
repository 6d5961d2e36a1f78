target_sources(framemill_ui PRIVATE
  overlays.cpp
  picture.cpp
  picture_view.cpp
  shape_editor.cpp
  shape_painting.cpp
  shape_view.cpp
)

target_sources(framemill_ui PRIVATE
  flat_style.cpp
  flat_style_metrics.cpp
  icons.cpp
  shapes.cpp
  theme.cpp
)

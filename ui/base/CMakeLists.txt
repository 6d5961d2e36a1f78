target_sources(framemill_ui PRIVATE
  background.cpp
  text.cpp
)

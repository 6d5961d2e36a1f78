target_sources(framemill_ui PRIVATE
  background.cpp
  messages.cpp
  text.cpp
)

target_sources(framemill_ui PRIVATE
  background.cpp
  known_sentences.cpp
  messages.cpp
  text.cpp
)

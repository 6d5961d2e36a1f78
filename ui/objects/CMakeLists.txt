target_sources(framemill_ui PRIVATE
  filter_bar.cpp
  object_desk.cpp
  object_feed.cpp
  object_words.cpp
)

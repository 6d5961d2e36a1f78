target_sources(framemill_ui PRIVATE
  settings_page.cpp
)

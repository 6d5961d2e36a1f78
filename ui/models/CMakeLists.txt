target_sources(framemill_ui PRIVATE
  models_page.cpp
)

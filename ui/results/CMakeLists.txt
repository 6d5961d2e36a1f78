target_sources(framemill_ui PRIVATE
  results_page.cpp
)

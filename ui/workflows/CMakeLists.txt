target_sources(framemill_ui PRIVATE
  workflows_page.cpp
)

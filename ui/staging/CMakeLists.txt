target_sources(framemill_ui PRIVATE
  staging_page.cpp
)

target_sources(framemill_ui PRIVATE
  batch_model.cpp
  staging_page.cpp
)

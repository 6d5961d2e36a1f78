target_sources(framemill_ui PRIVATE
  new_job_page.cpp
)

target_sources(framemill_ui PRIVATE
  job_page.cpp
  jobs_page.cpp
)

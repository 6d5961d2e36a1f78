target_sources(framemill_ui PRIVATE
  job_charts.cpp
  job_commands.cpp
  job_details.cpp
  job_filter.cpp
  job_overview.cpp
  job_page.cpp
  job_records.cpp
  job_row.cpp
  job_words.cpp
  jobs_page.cpp
  restart_form.cpp
  stop_notice.cpp
  welcome.cpp
)

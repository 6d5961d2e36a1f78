target_sources(framemill_ui PRIVATE
  dialogs.cpp
  job_list_model.cpp
  job_tabs.cpp
  machine_meters.cpp
  page.cpp
  preferences.cpp
  problem_report.cpp
  shell.cpp
  sidebar.cpp
)

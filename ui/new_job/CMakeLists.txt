target_sources(framemill_ui PRIVATE
  advice_list.cpp
  compare_panel.cpp
  compared_view.cpp
  forecast_card.cpp
  form_row.cpp
  job_draft.cpp
  new_job_page.cpp
  obstacle_notice.cpp
  parameter_form.cpp
  preview_panel.cpp
  preview_view.cpp
  run_form.cpp
  shape_form.cpp
  slice_form.cpp
  source_form.cpp
)

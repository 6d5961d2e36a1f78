add_library(framemill_plan SHARED
  advice.cpp
  benchmark.cpp
  edits.cpp
  estimate.cpp
  input_survey.cpp
  job_workflow.cpp
  missing_models.cpp
  obstacles.cpp
  part_rates.cpp
  past_jobs.cpp
  plan.cpp
  plan_json.cpp
  review.cpp
  sample.cpp
  scratch_folder.cpp
  swapped_job.cpp
  trial.cpp
  work_count.cpp
  preview/outlook.cpp
  preview/shell_command.cpp
  preview/trial.cpp
)
target_link_libraries(framemill_plan PUBLIC framemill_jobs)
framemill_build_quickly(framemill_plan)

add_library(framemill_plan SHARED
  advice.cpp
  benchmark.cpp
  edits.cpp
  estimate.cpp
  input_survey.cpp
  part_rates.cpp
  past_jobs.cpp
  plan.cpp
  plan_json.cpp
  sample.cpp
  scratch_folder.cpp
  trial.cpp
  work_count.cpp
)
target_link_libraries(framemill_plan PUBLIC framemill_jobs PRIVATE framemill_gpu opencv_core)
# The time goes to the libraries that it calls; optimising it would only slow the build.
target_compile_options(framemill_plan PRIVATE -O0 -U_FORTIFY_SOURCE)

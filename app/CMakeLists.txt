find_package(CLI11 REQUIRED)

add_executable(framemill
  bench_command.cpp
  block_reference.cpp
  blocks_command.cpp
  checkup.cpp
  command.cpp
  command_line.cpp
  compare_command.cpp
  completion.cpp
  counting_command.cpp
  counting_display.cpp
  doctor_command.cpp
  evaluate_command.cpp
  export_command.cpp
  interruption.cpp
  job_display.cpp
  job_options.cpp
  main.cpp
  model_check_command.cpp
  model_fetching.cpp
  models_command.cpp
  object_options.cpp
  plan_command.cpp
  review_commands.cpp
  rf_cloud/batch_processing_command.cpp
  rf_cloud/data_staging_command.cpp
  rf_cloud/rf_cloud_command.cpp
  run_command.cpp
  shard_command.cpp
  summary_command.cpp
  summary_display.cpp
  terminal.cpp
  window_command.cpp
  workflows_command.cpp
)
target_link_libraries(framemill PRIVATE CLI11::CLI11 framemill_plan ${CMAKE_DL_LIBS})
framemill_build_quickly(framemill)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS FRAMEMILL_VERSION="${PROJECT_VERSION}")

# Loaded at run time, so nothing else would build it.
if(FRAMEMILL_CUDA)
  add_dependencies(framemill framemill_cuda)
endif()

add_executable(framemill-gui window_main.cpp)
target_link_libraries(framemill-gui PRIVATE framemill_ui)
framemill_build_quickly(framemill-gui)
target_compile_definitions(framemill-gui PRIVATE FRAMEMILL_VERSION="${PROJECT_VERSION}")
# The window's jobs run in the command line's program.
add_dependencies(framemill-gui framemill)

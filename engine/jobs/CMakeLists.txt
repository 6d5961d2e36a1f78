pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.51.3)

add_library(framemill_jobs SHARED
  example.cpp
  job.cpp
  job_inputs.cpp
  job_settings.cpp
  jobs.cpp
  notifications.cpp
  pipeline/admission.cpp
  pipeline/batch_runner.cpp
  pipeline/input_cursor.cpp
  pipeline/item_queue.cpp
  pipeline/item_source.cpp
  pipeline/pipeline.cpp
  pipeline/recorder.cpp
  pipeline/resource_plan.cpp
  pipeline/row_writer.cpp
  pipeline/saved_video.cpp
  pipeline/split_video_reader.cpp
  pipeline/start_up.cpp
  pipeline/video_lane.cpp
  prepared_job.cpp
  queue_order.cpp
  results/coordinates.cpp
  results/csv.cpp
  results/discarding.cpp
  results/export.cpp
  results/frame_trace.cpp
  results/json_text.cpp
  results/output_folder.cpp
  results/relocation.cpp
  runner/claim.cpp
  runner/crash_recovery.cpp
  runner/queue.cpp
  runner/supervisor.cpp
  runner/work_records.cpp
  runner/worker.cpp
  runner/worker_process.cpp
  shards/attempt.cpp
  shards/attempt_records.cpp
  shards/gpu_scheduler.cpp
  shards/manifest.cpp
  shards/merger.cpp
  shards/records.cpp
  shards/shard_task.cpp
  shards/sharded_run.cpp
  shards/shards.cpp
  shards/slurm_scheduler.cpp
  shards/splitting.cpp
  store/database.cpp
  store/job_store.cpp
  store/ledger.cpp
  store/ledger_listing.cpp
  store/ledger_shards.cpp
  store/schema.cpp
  system/disk_watch.cpp
  system/file.cpp
  system/file_lock.cpp
  system/folders.cpp
  system/gpu_choice.cpp
  system/interruption.cpp
  system/machine.cpp
  system/process.cpp
  system/usage.cpp
  time_left.cpp
  units.cpp
  watching.cpp
)
target_link_libraries(framemill_jobs
  PUBLIC framemill_inference framemill_media framemill_workflow
  PRIVATE framemill_blocks framemill_gpu framemill_net opencv_core PkgConfig::sqlite ${CMAKE_DL_LIBS})
set_source_files_properties(shards/manifest.cpp PROPERTIES COMPILE_DEFINITIONS FRAMEMILL_VERSION="${PROJECT_VERSION}")

# The build tree has the example where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/framemill)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/example ${PROJECT_BINARY_DIR}/share/framemill/example SYMBOLIC)

pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3>=3.51.3)

add_library(framemill_jobs SHARED
  batch.cpp
  class_check.cpp
  example.cpp
  job.cpp
  job_details.cpp
  job_editing.cpp
  job_inputs.cpp
  job_option.cpp
  job_outline.cpp
  job_settings.cpp
  jobs.cpp
  open_results.cpp
  patience.cpp
  prepared_job.cpp
  relocation.cpp
  saved_workflows.cpp
  secrets.cpp
  shards.cpp
  substitutes.cpp
  watching.cpp
  webhook.cpp
  migrations/changed_results.cpp
  migrations/earlier_templates.cpp
  pipeline/admission.cpp
  pipeline/answer_book.cpp
  pipeline/batch_runner.cpp
  pipeline/input_cursor.cpp
  pipeline/input_watch.cpp
  pipeline/item_queue.cpp
  pipeline/item_source.cpp
  pipeline/pipeline.cpp
  pipeline/recorder.cpp
  pipeline/replay.cpp
  pipeline/resource_plan.cpp
  pipeline/row_writer.cpp
  pipeline/saved_video.cpp
  pipeline/secret_mask.cpp
  pipeline/split_video_reader.cpp
  pipeline/start_up.cpp
  pipeline/video_encoders.cpp
  pipeline/video_lane.cpp
  runner/claim.cpp
  runner/examination.cpp
  runner/export_stage.cpp
  runner/input_changes.cpp
  runner/input_reader.cpp
  runner/notifier.cpp
  runner/queue.cpp
  runner/saved_files.cpp
  runner/supervisor.cpp
  runner/users_work.cpp
  runner/shards/attempt.cpp
  runner/shards/attempt_records.cpp
  runner/shards/chosen_models.cpp
  runner/shards/gpu_scheduler.cpp
  runner/shards/manifest.cpp
  runner/shards/merger.cpp
  runner/shards/records.cpp
  runner/shards/shard_task.cpp
  runner/shards/sharded_run.cpp
  runner/shards/slurm_scheduler.cpp
  runner/shards/splitting.cpp
  runner/worker/crash_recovery.cpp
  runner/worker/work_records.cpp
  runner/worker/worker.cpp
  runner/worker/worker_process.cpp
  staging/batch_export.cpp
  staging/batch_jobs.cpp
  staging/batches.cpp
  staging/ingest.cpp
  staging/overview.cpp
  store/batch_records.cpp
  store/data_folder.cpp
  store/database.cpp
  store/input_comparison.cpp
  store/job_record.cpp
  store/job_store.cpp
  store/ledger.cpp
  store/ledger_copy.cpp
  store/ledger_listing.cpp
  store/outbox.cpp
  store/renamed_folders.cpp
  store/schema.cpp
)
target_link_libraries(framemill_jobs PUBLIC framemill_results PRIVATE PkgConfig::sqlite ${CMAKE_DL_LIBS})
set_source_files_properties(store/job_record.cpp PROPERTIES COMPILE_DEFINITIONS FRAMEMILL_VERSION="${PROJECT_VERSION}")

# The build tree has the example where an installation has it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/framemill)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/example ${PROJECT_BINARY_DIR}/share/framemill/example SYMBOLIC)

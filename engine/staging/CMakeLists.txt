add_library(framemill_staging SHARED
  archive.cpp
  batch_export.cpp
  batch_jobs.cpp
  batches.cpp
  downloads.cpp
  ingest.cpp
  overview.cpp
)
target_link_libraries(framemill_staging PUBLIC framemill_jobs PRIVATE framemill_net ${CMAKE_DL_LIBS})

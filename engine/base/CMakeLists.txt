pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(framemill_base SHARED
  archive.cpp
  downloads.cpp
  files.cpp
  http.cpp
  ids.cpp
  json_text.cpp
  json_writer.cpp
  random.cpp
  sha256.cpp
  text.cpp
  text_file.cpp
  units.cpp
  os/disk_watch.cpp
  os/file.cpp
  os/file_lock.cpp
  os/folders.cpp
  os/gpu_choice.cpp
  os/interruption.cpp
  os/machine.cpp
  os/process.cpp
  os/shared_library.cpp
  os/usage.cpp
)
target_link_libraries(framemill_base
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::crypto PkgConfig::xxhash ${CMAKE_DL_LIBS})

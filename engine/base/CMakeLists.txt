find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED GLOBAL)
find_path(RAPIDJSON_INCLUDE rapidjson/reader.h REQUIRED)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(framemill_base SHARED
  archive.cpp
  cause.cpp
  csv_writer.cpp
  checksum.cpp
  downloads.cpp
  files.cpp
  http.cpp
  ids.cpp
  json.cpp
  json_writer.cpp
  md5.cpp
  random.cpp
  sha256.cpp
  text.cpp
  text_file.cpp
  units.cpp
  waits.cpp
  os/disk_watch.cpp
  os/file.cpp
  os/file_lock.cpp
  os/folders.cpp
  os/gpu_choice.cpp
  os/interruption.cpp
  os/machine.cpp
  os/process.cpp
  os/shared_library.cpp
  os/shared_memory.cpp
  os/suspension.cpp
  os/thread_clock.cpp
  os/usage.cpp
)
target_include_directories(framemill_base SYSTEM PRIVATE ${RAPIDJSON_INCLUDE})
target_link_libraries(framemill_base
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE CURL::libcurl ICU::uc LibArchive::LibArchive PkgConfig::crypto PkgConfig::xxhash ${CMAKE_DL_LIBS})

pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(framemill_base SHARED
  files.cpp
  ids.cpp
  json_writer.cpp
  sha256.cpp
  shared_library.cpp
  text.cpp
  text_file.cpp
)
target_link_libraries(framemill_base PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::crypto PkgConfig::xxhash)
target_link_libraries(framemill_base PRIVATE ${CMAKE_DL_LIBS})

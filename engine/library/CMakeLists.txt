add_library(framemill_library SHARED
  catalogue.cpp
  conversion.cpp
  hub.cpp
  inspection.cpp
  library_folder.cpp
  missing_models.cpp
  model_archive.cpp
  model_check.cpp
  model_download.cpp
  model_library.cpp
  setting_values.cpp
)
target_link_libraries(framemill_library
  PUBLIC framemill_jobs
  PRIVATE framemill_blocks framemill_compiler framemill_cpu_kernels framemill_net framemill_staging
          nlohmann_json::nlohmann_json opencv_core ${CMAKE_DL_LIBS})
# Nothing here is hot, and optimising it would only slow the build.
target_compile_options(framemill_library PRIVATE -O0 -U_FORTIFY_SOURCE)

# Each of these files becomes a string literal in <name>.inc.
foreach(name catalogue.json convert_checkpoint.py)
  set(path ${PROJECT_SOURCE_DIR}/resources/library/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"file(@text@)file\"\n" @ONLY)
endforeach()
target_include_directories(framemill_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

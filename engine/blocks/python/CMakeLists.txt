framemill_add_blocks(
  barcode_detector
  custom_blocks
)
target_sources(framemill_blocks PRIVATE
  exchange.cpp
  exchange_rows.cpp
  manifest.cpp
  python_process.cpp
  state_analysis.cpp
)
find_package(re2 REQUIRED GLOBAL)
target_link_libraries(framemill_blocks PRIVATE re2::re2)

# The Python side lies beside the library, here as when it is installed.
set(source ${PROJECT_SOURCE_DIR}/resources/python)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${source} ${source}/*.py)
foreach(file IN LISTS files)
  configure_file(${source}/${file} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/python/${file} COPYONLY)
endforeach()
install(DIRECTORY ${source} DESTINATION lib/framemill FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)

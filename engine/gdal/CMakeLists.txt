find_package(GDAL CONFIG REQUIRED)
find_library(PROJ_LIBRARY proj REQUIRED)

# Nothing links this: engine/media/gdal_module.cpp loads it.
add_library(framemill_gdal MODULE
  band_choice.cpp
  dataset.cpp
  features.cpp
  map_placing.cpp
  module.cpp
  tiff_damage.cpp
  tiff_layout.cpp
  tiff_raster.cpp
)
target_link_libraries(framemill_gdal PRIVATE framemill_media GDAL::GDAL ${PROJ_LIBRARY} ${TIFF_LIBRARY})
# Its loop over a row's bytes must be vectorised.
set_source_files_properties(tiff_damage.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
add_dependencies(framemill_results framemill_gdal)

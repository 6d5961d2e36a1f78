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
add_dependencies(framemill_results framemill_gdal)

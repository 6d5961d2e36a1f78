# What the blocks that draw or filter pictures share.
find_package(Freetype REQUIRED)
find_library(FONTCONFIG_LIBRARY fontconfig REQUIRED)
# Not by pkg-config, which would ask for GLib's headers too.
find_library(HARFBUZZ_LIBRARY harfbuzz REQUIRED)
find_path(HARFBUZZ_INCLUDE hb-ft.h PATH_SUFFIXES harfbuzz REQUIRED)

target_sources(framemill_blocks PRIVATE
  annotator.cpp
  canvas.cpp
  label.cpp
  lettering.cpp
  outline_font.cpp
  palette.cpp
)
set_source_files_properties(outline_font.cpp TARGET_DIRECTORY framemill_blocks PROPERTIES
  COMPILE_OPTIONS "-isystem${HARFBUZZ_INCLUDE};-isystem${FREETYPE_INCLUDE_DIR_ft2build}")
target_link_libraries(framemill_blocks PRIVATE ${FONTCONFIG_LIBRARY} ${FREETYPE_LIBRARIES} ${HARFBUZZ_LIBRARY})

pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET GLOBAL libavcodec libavformat libavutil libswscale)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(deflaters REQUIRED IMPORTED_TARGET libdeflate libisal)
find_package(JPEG REQUIRED)
find_package(pugixml REQUIRED)
find_library(TIFF_LIBRARY tiff REQUIRED)

add_library(framemill_media SHARED
  bands.cpp
  camera_pose.cpp
  capture_info.cpp
  chunks.cpp
  codec_support.cpp
  content_checksum.cpp
  exif.cpp
  ffmpeg.cpp
  fingerprint.cpp
  frame_colour.cpp
  frame_source.cpp
  gdal_module.cpp
  heif.cpp
  heif_source.cpp
  heif_xmp.cpp
  image_decoder.cpp
  image_encoder.cpp
  image_header.cpp
  input_listing.cpp
  jpeg.cpp
  map_sidecars.cpp
  media_file.cpp
  migrations/changed_decoding.cpp
  motion_jpeg.cpp
  nvdec_status.cpp
  photo_metadata.cpp
  png.cpp
  raster_pixels.cpp
  stretch.cpp
  time_text.cpp
  tone_mapping.cpp
  upright.cpp
  video_colours.cpp
  video_decoder.cpp
  video_decoder_pool.cpp
  video_file.cpp
  video_index.cpp
  video_reader.cpp
  video_start.cpp
  video_writer.cpp
  zlib_stream.cpp
)
target_link_libraries(framemill_media
  PUBLIC framemill_vision
  PRIVATE opencv_imgcodecs PkgConfig::exif PkgConfig::ffmpeg PkgConfig::deflaters JPEG::JPEG pugixml::pugixml
          ${TIFF_LIBRARY} ${CMAKE_DL_LIBS})
# Their loops over a row's bytes must be vectorised.
set_source_files_properties(png.cpp video_colours.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)

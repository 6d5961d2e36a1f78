add_library(framemill_test_samples STATIC jpeg_samples.cpp samples.cpp)
find_package(JPEG REQUIRED)
target_link_libraries(framemill_test_samples
  PUBLIC framemill_media framemill_test_main opencv_imgcodecs
  PRIVATE framemill_cpu_kernels JPEG::JPEG PkgConfig::ffmpeg)
framemill_build_quickly(framemill_test_samples)
add_dependencies(framemill_test_samples framemill_gdal)

framemill_add_test(
  SOURCES
    capture_info_test.cpp
    image_decoder_test.cpp
    input_listing_test.cpp
    jpeg_twin_test.cpp
    png_test.cpp
    raster_test.cpp
    video_reader_test.cpp
    video_writer_test.cpp
  LIBRARIES
    framemill_test_samples PkgConfig::ffmpeg ${TIFF_LIBRARY}
)

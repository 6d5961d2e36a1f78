add_library(framemill_fuzz_targets STATIC media_targets.cpp model_targets.cpp targets.cpp workflow_targets.cpp)
target_link_libraries(framemill_fuzz_targets
  PUBLIC framemill_test_blocks
  PRIVATE framemill_cpu_kernels framemill_results framemill_test_models opencv_imgcodecs)
target_compile_definitions(framemill_fuzz_targets PUBLIC FRAMEMILL_TEST_DATA="${PROJECT_SOURCE_DIR}/tests")
framemill_build_quickly(framemill_fuzz_targets)

framemill_add_test(SOURCES replay_test.cpp LIBRARIES framemill_fuzz_targets)

# Every build compiles these, so that they keep up with the engine. Only `./dev fuzz` links them.
add_library(framemill_fuzzer OBJECT fuzzer.cpp json_mutator.cpp)
target_link_libraries(framemill_fuzzer PUBLIC framemill_fuzz_targets ${CMAKE_DL_LIBS})

set(FRAMEMILL_LIBFUZZER "" CACHE FILEPATH "libFuzzer's archive; with it, this build is good for fuzzing only")
if(NOT FRAMEMILL_LIBFUZZER)
  return()
endif()

# Only these sources are instrumented.
set(FRAMEMILL_FUZZED_SOURCES
  "/(base/[a-z_0-9]+\\.|vision/|workflow/|models/(onnx|compiler)/|blocks/(flow|formatters)/)"
  "/models/heads/(layout_recognition|model_(outputs|settings|spec)|settings_sources)"
  "/media/(capture_info|chunks|exif|heif_source|photo_metadata|time_text|image_header|jpeg|media_file|stretch|upright)"
  "/results/(result_row|row_parser)"
  CACHE STRING "Regular expressions for the sources that are instrumented")
list(JOIN FRAMEMILL_FUZZED_SOURCES "|" fuzzed)
set(instrumenting -fsanitize=address,undefined -fno-sanitize-recover=all -fsanitize-coverage=trace-pc,trace-cmp
                  -D_GLIBCXX_ASSERTIONS -fno-omit-frame-pointer -O1 -g1 -w)
foreach(name cpu_kernels base vision media models workflow blocks results)
  get_target_property(folder framemill_${name} SOURCE_DIR)
  get_target_property(sources framemill_${name} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    if(source MATCHES "/engine(${fuzzed})|/kernels/jpeg/")
      set_source_files_properties(${source} TARGET_DIRECTORY framemill_${name}
                                  PROPERTIES COMPILE_OPTIONS "${instrumenting}")
    endif()
  endforeach()
  target_link_options(framemill_${name} PRIVATE LINKER:-z,undefs)
endforeach()

add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE framemill_fuzzer ${FRAMEMILL_LIBFUZZER})
# libFuzzer defines GCC's coverage hook only to refuse it. Ours comes first.
target_link_options(fuzzer PRIVATE -fsanitize=address,undefined -rdynamic LINKER:--allow-multiple-definition)

pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)

add_library(framemill_fuzz_targets STATIC
  block_targets.cpp
  job_targets.cpp
  media_targets.cpp
  model_targets.cpp
  photo_target.cpp
  results_targets.cpp
  targets.cpp
  workflow_targets.cpp
)
target_link_libraries(framemill_fuzz_targets
  PUBLIC framemill_test_blocks
  PRIVATE framemill_cpu_kernels framemill_jobs framemill_test_models opencv_imgcodecs PkgConfig::deflate)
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

# Only these sources are instrumented: regular expressions for their paths below engine/ or kernels/.
set(fuzzed_sources
  "base/(json|text|units)"
  "vision/"
  "jpeg/"
  "media/(bands|camera_pose|capture_info|chunks|exif|heif_|image_header|jpeg|map_sidecars|media_file|motion_jpeg)"
  "media/(photo_metadata|png|stretch|time_text|upright|video_(file|index|reader|start)|zlib_stream)"
  "models/(onnx/|compiler/|network_set|library/(checkpoint|model_archive|name_lists))"
  "models/heads/(class_names|layout_recognition|model_(outputs|settings|spec)|settings_sources)"
  "workflow/([a-z_]+\\.|query/)"
  "blocks/(flow/|formatters/|language/(answer_|chat)|python/(exchange|manifest|state_))"
  "results/([a-z_]+\\.|(browse|corrections|evaluation|migrations|objects|summary)/)"
  "jobs/(job_option|runner/shards/(manifest|records)|store/ledger(_copy)?\\.)")
list(JOIN fuzzed_sources "|" fuzzed_sources)
# The checks that are left out take long to compile, and what they find crashes anyway.
set(instrumenting
  -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=alignment,null,object-size,pointer-overflow,vptr
  -fno-sanitize-recover=all -fsanitize-coverage=trace-pc,trace-cmp -D_GLIBCXX_ASSERTIONS -fno-omit-frame-pointer
  -O1 -g1 -w)

# CMake compiles a source alone if it has options of its own. So the fuzzed sources of each unity group move into
# one generated source, which gets the options. The other groups stay as they are in every build.
function(framemill_instrument target fuzzed options)
  get_target_property(root ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root})
    if(source MATCHES "/(engine|kernels)/(${fuzzed})" AND source MATCHES "\\.cpp$")
      get_source_file_property(group ${source} TARGET_DIRECTORY ${target} UNITY_GROUP)
      list(APPEND groups ${group})
      string(APPEND text_${group} "#include \"${source}\"\n")
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    set(joined ${PROJECT_BINARY_DIR}/instrumented/${group}.cpp)
    file(CONFIGURE OUTPUT ${joined} CONTENT "${text_${group}}" @ONLY)
    target_sources(${target} PRIVATE ${joined})
    set_source_files_properties(${joined} TARGET_DIRECTORY ${target} PROPERTIES
      COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  target_link_options(${target} PRIVATE LINKER:-z,undefs)
endfunction()

# The groups are formed at the end of the top CMakeLists.txt.
foreach(name cpu_kernels base vision media models workflow blocks results jobs)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
    CALL framemill_instrument framemill_${name} [==[${fuzzed_sources}]==] [[${instrumenting}]])")
endforeach()

add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE framemill_fuzzer ${FRAMEMILL_LIBFUZZER})
# libFuzzer defines GCC's coverage hook only to refuse it. Ours comes first.
target_link_options(fuzzer PRIVATE -fsanitize=address,undefined -rdynamic LINKER:--allow-multiple-definition)

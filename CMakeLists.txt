cmake_minimum_required(VERSION 3.28)

project(framemill VERSION 0.2.0 LANGUAGES CXX)

# Before any package asks for threads. Qt sets it too, which would otherwise change the flags at the second
# configuration, and rebuild everything.
set(THREADS_PREFER_PTHREAD_FLAG ON)

find_program(NVCC nvcc)
if(NVCC OR CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
  set(has_nvcc ON)
endif()
option(FRAMEMILL_CUDA "Build the CUDA module, without which jobs run on the CPU alone" ${has_nvcc})

if(FRAMEMILL_CUDA AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  include(kernels/architectures.cmake)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader OUTPUT_VARIABLE cards ERROR_QUIET)
  framemill_architectures_for("${cards}" architectures)
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU generations to compile for")
endif()

if(FRAMEMILL_CUDA)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
else()
  message(NOTICE "Building for the CPU alone. For a GPU, put nvcc in PATH and pass -DFRAMEMILL_CUDA=ON.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Contraction is off so that results do not depend on where the compiler chose to fuse arithmetic.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CXX>:-march=x86-64-v2;-ffp-contract=off;-fno-semantic-interposition>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;--expt-relaxed-constexpr>")
add_link_options(LINKER:--no-undefined)
# The linker would drop libpthread from a program that only joins our threads. libstdc++ then takes that
# program to have one thread, and never wakes the one that it stops.
add_link_options(LINKER:--push-state,--no-as-needed,-lpthread,--pop-state)
include_directories(${PROJECT_SOURCE_DIR})

set(FRAMEMILL_SANITIZE "" CACHE STRING "GCC's sanitizers for the C++ code, such as address,undefined or thread")
if(FRAMEMILL_SANITIZE)
  # Instrumented code draws false warnings from GCC, so they are no errors here.
  set(sanitizing -fsanitize=${FRAMEMILL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1 -Wno-error)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitizing}>")
  add_link_options(-fsanitize=${FRAMEMILL_SANITIZE})
endif()

# A source that is compiled with others counts as a header, where a member of a private type draws a warning.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>")

option(FRAMEMILL_QUICK_BUILD "Leave the window, the command line and the planner unoptimised" OFF)

# For code that spends its time in the libraries that it calls.
function(framemill_build_quickly target)
  if(FRAMEMILL_QUICK_BUILD)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O0;-U_FORTIFY_SOURCE>")
  endif()
endfunction()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenCV REQUIRED COMPONENTS core imgproc imgcodecs)
find_library(ONNXRUNTIME_LIBRARY onnxruntime REQUIRED)
find_path(ONNXRUNTIME_INCLUDE onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime/core/session onnxruntime REQUIRED)
add_library(onnxruntime INTERFACE IMPORTED)
target_include_directories(onnxruntime INTERFACE ${ONNXRUNTIME_INCLUDE})
target_link_libraries(onnxruntime INTERFACE ${ONNXRUNTIME_LIBRARY})

# The headers that nearly every file reads, compiled once for all libraries that have the same flags.
function(framemill_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt Threads::Threads ${ARG_LIBRARIES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <mutex> <optional> <set> <span> <thread> <variant>
    <fmt/format.h> ${ARG_HEADERS})
endfunction()
# Without this, ccache passes over whatever uses one.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fpch-preprocess>")

add_subdirectory(kernels)
add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(translations)
add_subdirectory(app)
add_subdirectory(resources)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()

# The programs and libraries that these folders and those below them build.
function(framemill_find_targets result)
  set(found)
  foreach(folder IN LISTS ARGN)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    framemill_find_targets(below ${children})
    list(APPEND found ${targets} ${below})
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Only top-k is a public interface.
framemill_find_targets(shipped kernels engine ui app)
foreach(target IN LISTS shipped)
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/framemill;$ORIGIN")
    install(TARGETS ${target} RUNTIME DESTINATION bin LIBRARY DESTINATION lib/framemill)
  endif()
endforeach()

# Most of a file's time goes into headers and their templates, so the files of a folder are compiled together,
# a dozen at a time. They must not declare the same name twice, even in unnamed namespaces.
option(FRAMEMILL_UNITY_BUILD "Compile the files of a folder together" ON)
function(framemill_compile_by_folder target)
  get_target_property(root ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${root} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} folder)
    list(LENGTH seen_${folder} seen)
    list(APPEND seen_${folder} ${source})
    math(EXPR dozen "${seen} / 12")
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder}_${dozen})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
endfunction()

if(FRAMEMILL_UNITY_BUILD)
  framemill_find_targets(all ${PROJECT_SOURCE_DIR})
  foreach(target IN LISTS all)
    framemill_compile_by_folder(${target})
  endforeach()
endif()

#!/usr/bin/env bash
set -euo pipefail

# Every GPU of CUDA 13 that an x86-64 machine can hold. The last also leaves PTX, from which the driver
# compiles for later cards. Hopper's own instructions need 90a.
architectures="75-real;80-real;86-real;89-real;90a-real;100-real;103-real;120"

# The compilers are installed anew for each build, so their dates say nothing.
export CCACHE_COMPILERCHECK=content CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime

read -ra conda_arguments <<<"$CMAKE_ARGS"
cmake -S . -B build -G Ninja "${conda_arguments[@]}" -DBUILD_TESTING=OFF \
    -DFRAMEMILL_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES="$architectures" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_CUDA_COMPILER_LAUNCHER=ccache
cmake --build build --parallel "$CPU_COUNT"
cmake --install build --prefix "$PREFIX" --strip
rm -r build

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
# Past an error, so that one long run shows them all.
cmake --build build --parallel "$CPU_COUNT" -- -k 0
cmake --install build --prefix "$PREFIX" --strip
rm -r build

# Each of Noto's ten files has every CJK letter, so one saves users 160 MB.
install -D -m 644 -t "$PREFIX/fonts/framemill" "$BUILD_PREFIX/fonts/NotoSansCJKkr-VF.ttf"

licences_of() { echo "$(jq -r .extracted_package_dir "$1")/info/licenses"; }
licences=$PREFIX/share/framemill/licenses
# What is copied or compiled into the package brings its licence with it.
for record in "$BUILD_PREFIX"/conda-meta/font-ttf-noto-cjk-*.json "$PREFIX"/conda-meta/{cli11,rapidjson}-*.json; do
    install -D -m 644 -t "$licences/$(basename "$record" .json)" "$(licences_of "$record")"/*
done
# The licences of Qt and of GCC's libraries build on this text, which their packages lack.
install -m 644 -t "$licences" "$(licences_of "$BUILD_PREFIX"/conda-meta/ccache-*.json)/GPL-3.0.txt"

# Everything Framemill is built, checked and run with. ./dev makes this environment by itself.
name: framemill
channels: [conda-forge, nodefaults]
dependencies:
  # Compilers and build tools
  - gxx_linux-64 14.*
  - sysroot_linux-64 2.28.*
  - cmake
  - ninja
  - ccache
  - pkg-config
  # CUDA
  - cuda-version 13.0.*
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-driver-dev
  - libnvjpeg-dev
  # Libraries
  - qt6-main
  - libgl-devel
  - font-ttf-noto-cjk
  - freetype
  - harfbuzz
  - libopencv 4.*
  - ffmpeg=*=lgpl*
  - onnxruntime-cpp=*=*cpu*
  - libcurl
  - libsqlite >=3.51.3
  - libarchive
  - libprotobuf
  - libutf8proc
  - nlohmann_json
  - cli11
  - fmt
  - openssl
  - re2
  - simdjson
  - xxhash
  - zlib
  # Linters, and Python for the conformance checker
  - python
  - pip
  - clang-format 22.*
  - ruff
  - mypy
  - shellcheck
  - pip:
      - clang-tidy==22.*

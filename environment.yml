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
  - fontconfig
  - freetype
  - harfbuzz
  - icu
  - isa-l
  - libopencv 4.*
  - ffmpeg >=8.1 lgpl*
  - onnxruntime-cpp=*=*cpu*
  - libcurl
  - libdeflate
  - libexif
  - libgdal-core >=3.10
  # GDAL loads it, and its other build brings the GPL.
  - libspatialite=*=lgpl*
  - libsqlite >=3.51.3
  - libarchive=*=lgpl*
  - libprotobuf
  - libutf8proc
  - cli11
  - fmt
  - openssl
  - proj >=9.1,<10
  - pugixml
  - rapidjson >1.1.0
  - re2
  # PROJ takes any sqlite, and an old one would overwrite libsqlite's files.
  - sqlite >=3.51.3
  - xxhash
  - yaml-cpp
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

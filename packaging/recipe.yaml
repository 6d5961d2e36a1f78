# `./dev package` builds this. The program loads its CUDA module on demand, so one compilation gives both packages.
context:
  version: ${{ env.get("FRAMEMILL_VERSION") }}

recipe:
  name: framemill
  version: ${{ version }}

source:
  path: ..

build:
  number: 0

outputs:
  - staging:
      name: framemill-build
    build:
      script:
        file: build.sh
        env:
          CCACHE_DIR: ${{ env.get("CCACHE_DIR") }}
    requirements:
      build:
        - ${{ compiler("cxx") }}
        - ${{ compiler("cuda") }}
        - ${{ stdlib("c") }}
        - ccache
        - cmake
        - font-ttf-noto-cjk
        - jq
        - ninja
        - pkg-config
      host:
        - cuda-version ${{ cuda_compiler_version }}.*
        - cuda-cudart-dev
        - cuda-driver-dev
        - libnvjpeg-dev
        - cli11
        - ffmpeg >=8.1 lgpl*
        - fmt
        - fontconfig
        - freetype
        - harfbuzz
        - icu
        - isa-l
        - libarchive * lgpl*
        - libcurl
        - libdeflate
        - libexif
        - libgdal-core >=3.10
        - libgl-devel
        - libjpeg-turbo
        - libopencv 4.*
        - libprotobuf
        - libspatialite * lgpl*
        - libsqlite
        - libtiff
        - libutf8proc
        - onnxruntime-cpp * *cpu*
        - openssl
        - proj >=9.1,<10
        - pugixml
        - qt6-main
        - rapidjson >1.1.0
        - re2
        # PROJ takes any sqlite, and an old one would overwrite libsqlite's files.
        - sqlite >=3.51.3
        - xxhash
        - yaml-cpp
        - zlib

  - package:
      name: framemill-cpu
    inherit: framemill-build
    build:
      files:
        include: [bin/framemill*, fonts/framemill/**, lib/framemill/**, share/**]
        exclude: [lib/framemill/libframemill_cuda.so]
    requirements:
      # Beside those that the host libraries ask for themselves.
      run:
        # The other builds bring the GPL, and CUDA.
        - ffmpeg >=8.1 lgpl*
        - libarchive * lgpl*
        - libspatialite * lgpl*
        - onnxruntime-cpp * *cpu*
        - font-ttf-dejavu-sans-mono
        # It makes the environments of Python blocks and of the checkpoint converters.
        - python >=3.10,<3.15
        - sqlite >=3.51.3
      ignore_run_exports:
        by_name: [cuda-cudart, cuda-version, libnvjpeg]
    tests:
      - script: bash packaging/test.sh cpu
        files:
          source:
            - packaging/test.sh
            - tests/{commands,package,results,staging}/*.py
            - tests/conformance/{media,models}/**
        requirements:
          build: [python]
    about:
      summary: Runs Roboflow Workflows over folders of images and videos, on the CPU
      license: Apache-2.0
      license_file: LICENSE

  - package:
      name: framemill
    inherit:
      from: framemill-build
      run_exports: false
    build:
      files: [include/framemill/top_k.h, lib/framemill/libframemill_cuda.so]
    requirements:
      # The driver is not required, since a cluster's login node has none.
      run:
        - ${{ pin_subpackage("framemill-cpu", exact=True) }}
        - cuda-version >=${{ cuda_compiler_version }},<14
        - cuda-cudart
        - libnvjpeg
    tests:
      - script: bash packaging/test.sh gpu
        files:
          source:
            - packaging/test.sh
            - tests/{commands,package,results,staging}/*.py
            - tests/conformance/{media,models}/**
        requirements:
          build: [python, cuda-cuobjdump]
    about:
      summary: Runs Roboflow Workflows over folders of images and videos, on an NVIDIA GPU or the CPU
      license: Apache-2.0
      license_file: LICENSE

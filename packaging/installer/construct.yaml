# What constructor packs into the installer. make.sh runs it.
name: framemill
version: {{ environ['FRAMEMILL_VERSION'] }}
installer_type: sh
installer_filename: constructed.sh

channels:
  - {{ environ['FRAMEMILL_CHANNEL'] }}
  - conda-forge
# The installed records are not to name a folder of the machine that built them.
channels_remap:
  - src: {{ environ['FRAMEMILL_CHANNEL'] }}
    dest: file:///framemill

specs:
  - framemill =={{ environ['FRAMEMILL_VERSION'] }}
  # The checkpoint converters are tried with this one. While it stays, users' environments outlive an upgrade.
  - python 3.11.*
  # As in variants.yaml. Later libraries may want a later driver than the manual asks for.
  - cuda-version 13.0.*
virtual_specs:
  - __glibc >=2.28

# Other packages ask for these, but Framemill never loads them.
exclude:
  # For other hardware, or for Python programs
  - hdf5
  - intel-gmmlib
  - intel-media-driver
  - level-zero
  - libopenvino-intel-cpu-plugin
  - libopenvino-intel-gpu-plugin
  - libopenvino-intel-npu-plugin
  - numpy
  - tk
  # Under the GPL, or linked to what is
  - ld_impl_linux-64
  - readline
  - sqlite

batch_mode: true
check_path_spaces: false
register_envs: false
menu_packages: []  # post_install.sh adds the entry.
pre_install: pre_install.sh
post_install: post_install.sh
extra_files:
  - uninstall.sh

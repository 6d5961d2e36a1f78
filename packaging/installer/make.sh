#!/usr/bin/env bash
# Usage: make.sh CHANNEL FILE. Makes the installer FILE from the conda packages in the folder CHANNEL.
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
work=$(mktemp -d "$2.XXXXXX")
trap 'rm -rf "$work"' EXIT

# A cache of its own, since an older one would hold an earlier build of the same version.
FRAMEMILL_CHANNEL=file://$(realpath "$1") CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY=false CONDA_OVERRIDE_GLIBC=2.28 \
    constructor "$here" --conda-exe "$(command -v micromamba)" --cache-dir "$work/cache" --output-dir "$work"

# constructor's script finds its payload by a marker, so ours can stand before it.
sed -e "s/@VERSION@/$FRAMEMILL_VERSION/" \
    -e "s/@LINES@/$(wc -l <"$here/start.sh")/" \
    -e "s/@CHECKSUM@/$(cksum <"$work/constructed.sh")/" "$here/start.sh" | cat - "$work/constructed.sh" >"$2"
chmod +x "$2"

#!/usr/bin/env bash
# Usage: test.sh cpu|gpu. Checks the package that is installed in $PREFIX.
set -euo pipefail

# As from a desktop entry or a batch script: with nothing activated.
python=$(command -v python)
check() {
    env -i HOME="$PWD" PATH=/usr/bin:/bin PYTHONPATH=tests/commands:tests/results \
        FRAMEMILL="$PREFIX/bin/framemill" CUOBJDUMP="$(command -v cuobjdump)" "$python" -B "$@"
}

check tests/package/package_test.py EitherPackageTest "${1^}PackageTest"
# These use libcurl and libarchive.
check tests/staging/network_test.py -k test_downloads_run_side_by_side
check tests/staging/jobs_test.py -k test_export_batch_is_an_archive

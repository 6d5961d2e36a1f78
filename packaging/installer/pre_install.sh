#!/bin/sh
# Runs once all packages are unpacked in $PREFIX/pkgs, so a full disk leaves an earlier installation whole.
set -eu
cd "$PREFIX"

# This fails for each folder that holds a file of the user's, which is then kept.
xargs -0 rm -df -- <.framemill-files 2>/dev/null || true

# A package's recipe says where its sources are, and holds its patches.
for information in pkgs/*/info; do
    notices=share/framemill/licenses/$(basename "${information%/info}")
    mkdir -p "$notices"
    if [ -d "$information/licenses" ]; then cp -R "$information/licenses/." "$notices"; fi
    case $information in
    pkgs/framemill-*) ;;
    *) if [ -d "$information/recipe" ]; then cp -R "$information/recipe" "$notices"; fi ;;
    esac
done

# Listed before they are made, so that an installation that is cut off leaves nothing unknown. Folders come last.
{
    for information in pkgs/*/info; do
        package=${information%/info}
        find "$package" -mindepth 1 -path "$information" -prune -o -printf '%P\0'
        printf 'conda-meta/%s.json\0' "${package#pkgs/}"
    done
    find share/framemill/licenses -print0
    printf '%s\0' conda-meta uninstall.sh
} | LC_ALL=C sort -zru >.framemill-files

#!/bin/sh
# Removes Framemill. Only what the installer made goes, so jobs, models, Workflows and results stay.
set -eu

refuse() {
    printf '%s\n' "$@" >&2
    exit 2
}

folder=$(dirname "$(realpath "$0")")
cd "$folder"
[ -f .framemill-files ] || refuse "Framemill's installer did not make $folder, so nothing is removed."
[ -w . ] || refuse "You may not change $folder. Run this as the user who installed Framemill."
if find /proc/[0-9]*/exe -lname "$folder/bin/*" 2>/dev/null | grep -q .; then
    refuse "Framemill is running. Pause its jobs, close its window, and then run this again."
fi
case $* in
--yes) ;;
"")
    printf 'Remove Framemill from %s? Your jobs, models and results are kept. [y/N] ' "$folder"
    read -r answer || true
    case $answer in [yY] | [yY][eE][sS]) ;; *) refuse "Nothing was removed." ;; esac
    ;;
*) refuse "Usage: sh \"$folder/uninstall.sh\" [--yes]" ;;
esac

touch .framemill-links
while read -r link; do
    case $(readlink "$link") in "$folder"/*)
        rm "$link"
        if [ -e "$link.replaced" ]; then mv -T "$link.replaced" "$link"; fi
        ;;
    esac
done <.framemill-links

# What the libraries cache for themselves.
rm -rf .framemill-links var/cache/fontconfig lib/gdk-pixbuf-2.0/*/loaders.cache
find lib -name __pycache__ -prune -exec rm -r {} + 2>/dev/null || true
find var lib -type d -empty -delete 2>/dev/null || true
# This fails for each folder that holds a file of the user's, which is then kept.
xargs -0 rm -df -- <.framemill-files 2>/dev/null || true

echo "Framemill is removed. Your jobs, models and results were kept."
if [ "$(ls -A)" = .framemill-files ]; then
    rm -d .framemill-files "$folder"
else
    echo "$folder still holds files that the installer did not make."
fi

#!/bin/sh
# Installs Framemill. Run it with `sh FILE`.
#
# This part chooses and checks the folder. It runs on into the script that constructor made, which unpacks.
set -eu

version=@VERSION@
own_lines=@LINES@

refuse() {
    printf '%s\n' "$@" >&2
    exit 2
}

# The list of the installed files also marks a folder as ours.
is_ours() { [ -f "$1/.framemill-files" ]; }

folder=$HOME/.local/opt/framemill
if installed=$(readlink "$HOME/.local/bin/framemill") && is_ours "${installed%/bin/framemill}"; then
    folder=${installed%/bin/framemill}
fi

usage="Usage: sh \"$0\" [FOLDER]
Installs or upgrades Framemill $version for this user, in FOLDER or else in $folder."
case $#:${1:-} in
0:) ;;
1:-h | 1:--help) printf '%s\n' "$usage" && exit ;;
1:[!-]*) folder=$1 ;;
*) refuse "$usage" ;;
esac
folder=$(realpath -m -- "$folder")
choose_another="Name another folder: sh \"$0\" FOLDER"

[ "$(uname -sm)" = "Linux x86_64" ] || refuse "Framemill needs Linux on x86-64, and this is $(uname -sm)."
# The path is written into programs, and into settings of many formats, without any quoting.
if [ "$(printf %s "$folder" | LC_ALL=C tr -d 'A-Za-z0-9 /._+@()\200-\377-' | wc -c)" -gt 0 ]; then
    refuse "The path $folder may hold only letters, digits, spaces and . _ - + @ ( )" "$choose_another"
fi
[ "$(printf %s "$folder" | wc -c)" -le 200 ] || refuse "The path $folder is longer than 200 bytes." "$choose_another"
if [ -e "$folder" ] && ! is_ours "$folder" && [ -n "$(ls -A "$folder")" ]; then
    refuse "$folder holds other files, so Framemill is not installed there." "$choose_another"
fi
if find /proc/[0-9]*/exe -lname "$folder/bin/*" 2>/dev/null | grep -q .; then
    refuse "Framemill is running. Pause its jobs, close its window, and then run this again."
fi
if [ "$(tail -n +$((own_lines + 1)) "$0" | cksum)" != "@CHECKSUM@" ]; then
    refuse "$0 is damaged or incomplete. Download or copy it again."
fi
if ! mkdir -p "$folder" 2>/dev/null || [ ! -w "$folder" ]; then
    refuse "You may not write to $folder." "$choose_another"
fi
exec 9>>"$folder/.framemill-files"
flock --nonblock --conflict-exit-code 75 9 || [ $? != 75 ] || refuse "Framemill is being installed in $folder already."

remove_scaffolding() {
    (cd "$folder" && rm -rf pkgs install_tmp micromamba _conda preconda.tar.bz2 postconda.tar.bz2 \
        .nonadmin .messages.txt .installer.info conda-meta/history conda-meta/initial-state.explicit.txt)
}

finish() {
    status=$?
    case $status in
    0) ;;
    130) echo "The installation was stopped. Run it again to finish it." >&3 ;;
    *) printf 'Framemill could not be installed:\n%s\n' "$(tail -n 8 "$scratch/log")" >&3 ;;
    esac
    remove_scaffolding
    rm -rf "$scratch"
    if [ ! -s "$folder/.framemill-files" ]; then rm -df "$folder/.framemill-files" "$folder/conda-meta" "$folder"; fi
    exit "$status"
}

scratch=$(mktemp -d)
remove_scaffolding
echo "Installing Framemill $version in $folder ..."
# Users are told things on 3 and 4, which are their own error and output streams. The rest goes to the log.
exec 3>&2 4>&1 >"$scratch/log" 2>&1
trap finish EXIT
trap 'exit 130' HUP INT TERM

# micromamba is neither to read the settings of a user's own conda, nor to leave any.
export FRAMEMILL_HOME="$HOME" FRAMEMILL_SHARE="${XDG_DATA_HOME:-$HOME/.local/share}" HOME="$scratch"
# shellcheck disable=SC2046
unset XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME $(env | sed -En 's/^((CONDA|MAMBA)_\w+)=.*/\1/p')
set -- -u -p "$folder"

#!/bin/sh
# Adds the menu entry, the command and its completions to the user's home folder. start.sh sets the variables.
set -eu

"$PREFIX/bin/framemill" --version

# uninstall.sh removes the links that are listed here, and puts back what was in their place.
link() {
    mkdir -p "$(dirname "$2")" || return
    if [ "$(readlink "$2")" != "$PREFIX/$1" ]; then
        if [ -e "$2" ]; then
            mv --backup=numbered -T "$2" "$2.replaced" || return
            echo "There was a $2 already. It is now $2.replaced." >&4
        fi
        ln -sfT "$PREFIX/$1" "$2" || return
    fi
    printf '%s\n' "$2" >>"$PREFIX/.framemill-links"
}

link_or_warn() { link "$@" || echo "$2 could not be made. Framemill works without it." >&3; }

link_or_warn bin/framemill "$FRAMEMILL_HOME/.local/bin/framemill"
for file in applications/framemill.desktop bash-completion/completions/framemill \
    fish/vendor_completions.d/framemill.fish; do
    link_or_warn "share/$file" "$FRAMEMILL_SHARE/$file"
done

if [ "$(realpath -q "$(command -v framemill)")" = "$PREFIX/bin/framemill" ]; then
    program=framemill
else
    program="\"$PREFIX/bin/framemill\""
fi
cat >&4 <<TEXT
Framemill is installed. Open it from the menu of applications, and choose "Run the example".
To open it from here:  $program
To remove it:          sh "$PREFIX/uninstall.sh"
TEXT

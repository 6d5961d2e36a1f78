# shellcheck shell=bash
_framemill() {
    local candidates
    if ! candidates=$("${1/#\~/$HOME}" --internal-complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null); then
        # Where there are no candidates, bash offers the files itself.
        if [[ -n $candidates ]]; then
            compopt -o filenames
            candidates+=$'\n'$(compgen -f -- "$2")
        else
            compopt -o default
        fi
    fi
    mapfile -t COMPREPLY < <(printf %s "$candidates")
}
complete -F _framemill framemill

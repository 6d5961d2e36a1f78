# shellcheck shell=bash
_framemill() {
    mapfile -t COMPREPLY < <("$1" --internal-complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _framemill framemill

function __framemill_candidates
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token)
    set -l program (string replace --regex '^~/' "$HOME/" -- $words[1])
    set -l option (string match --regex -- '^--[^=]*=' "$typed")
    set -l candidates ($program --internal-complete $words[2..] "$typed" 2>/dev/null)
    or set -a candidates (__fish_complete_path (string replace --regex -- '^--[^=]*=' '' "$typed"))
    string join \n -- "$option"$candidates
end
complete --command framemill --no-files --arguments '(__framemill_candidates)'

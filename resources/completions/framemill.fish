function __framemill_candidates
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token)
    framemill --internal-complete $words[2..] "$typed" 2>/dev/null
end
complete --command framemill --arguments '(__framemill_candidates)'

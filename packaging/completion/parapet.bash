# shellcheck shell=bash
# Completion for parapet and parapet-server, which work out the words themselves.

_parapet() {
    local word _
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        if [[ $word == :files ]]; then compopt -o default; else COMPREPLY+=("$word"); fi
    done < <("${1/#\~\//$HOME/}" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}

complete -F _parapet parapet parapet-server

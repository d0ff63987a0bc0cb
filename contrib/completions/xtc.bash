# shellcheck shell=bash
# Completion for every command of xtc, installed under each one's name. Options and verbs come from
# the command's own --help, so they are never out of date. All else completes as a file.

_xtc_complete() {
    local command=${1/#\~/$HOME} word=$2 pattern choices

    if [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
        return
    elif [[ $word == -* ]]; then
        pattern='s/^  (-[[:alnum:]], |    )(--[[:alnum:]-]+).*/\2/p'
    elif ((COMP_CWORD == 1)); then
        pattern='s/^(usage|   or): [^ ]+ (\[[^]]*\](\.\.\.)? )*([a-z|]+)( .*)?$/\4/p'
    else
        return
    fi

    choices=$("$command" --help 2>/dev/null | sed -nE "$pattern")
    mapfile -t COMPREPLY < <(compgen -W "${choices//|/ }" -- "$word")
}

complete -o default -F _xtc_complete "${BASH_SOURCE[0]##*/}"

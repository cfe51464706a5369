# Bash completion for handrank. It reads the program's own help, so it cannot fall behind.

# The entries under a heading of the help, each cut to its name and value: "--format text|npy".
_handrank_entries() {
    "$program" "${@:2}" --help 2>/dev/null |
        sed -n "/^$1:\$/,/^\$/s/^  \([^ ]\)/\1/p" | sed 's/  .*//'
}

# What may follow a flag, as words. Fails for a file name, which the shell completes.
_handrank_values() {
    local flag=$1 value=$2
    case "$flag $value" in
    *FILE*) return 1 ;;
    '--game '*) _handrank_entries Games ;;
    '--kernel '*) "$program" --version | sed -n 's/^kernels: //p' ;;
    *'|'*) printf '%s\n' "${value//|/ }" ;;
    esac
}

_handrank() {
    local program=${1/#\~\//$HOME/} command=${COMP_WORDS[1]} word=$2 before=$3 words='' value
    # Bash splits --game=high at the sign.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    COMPREPLY=()

    if ((COMP_CWORD == 1)); then
        words="$(_handrank_entries Commands) help --help --version"
    elif [[ $command == help ]]; then
        words=$(_handrank_entries Commands)
    else
        value=$(_handrank_entries Flags "$command" | awk -v flag="$before" '$1 == flag { print $2 }')
        if [[ -n $value ]]; then
            words=$(_handrank_values "$before" "$value") || return 0
            compopt +o default 2>/dev/null
        elif [[ $word == -* ]]; then
            words=$(_handrank_entries Flags "$command" | sed 's/ .*//')
        elif ((COMP_CWORD == 2)); then
            words=$("$program" "$command" --help 2>/dev/null | sed -n '1s/.* \([a-z|]*|[a-z]*\).*/\1/p')
            words=${words//|/ }
        fi
    fi
    # shellcheck disable=SC2207 # macOS has bash 3, without mapfile; these are plain words
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    return 0
}

complete -o default -F _handrank handrank

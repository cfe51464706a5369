#compdef handrank
# Zsh completion for handrank. It reads the program's own help, so it cannot fall behind.

# The entries under a heading of the help, each on one line: the name, a tab, the description.
_handrank_entries() {
    _call_program help "$program" "${(@q)@[2,-1]}" --help 2>/dev/null | awk -v heading="$1:" '
        $0 == heading { inside = 1; next }
        !inside { next }
        /^$/ { exit }
        /^   / { sub(/^ +/, ""); printf "%s ", $0; next }
        {
            sub(/^  /, "")
            if (!sub(/  +/, "\t")) $0 = $0 "\t"; else $0 = $0 " "
            printf "%s%s", (count++ ? "\n" : ""), $0
        }'
}

_handrank_list() {
    local -a entries=(${(f)"$(_handrank_entries $1)"})
    entries=(${entries/$'\t'/:})
    _describe ${(L)1} entries
}

_handrank_kernels() {
    compadd -- $(_call_program kernels "$program" --version | sed -n 's/^kernels: //p')
}

# Adds an entry of the help's flags to `specs`, as _arguments wants it.
_handrank_add_flag() {
    local usage=${1%%$'\t'*} about=${${1#*$'\t'}% } action=' '
    local flag=${usage%% *} value=${usage#* }
    about=${about//(#m)[\[\]:\\]/\\$MATCH}
    case $usage in
    ^*' '*) specs+=("${flag}[$about]"); return ;;
    *FILE*) action=_files ;;
    --game' '*) action='{_handrank_list Games}' ;;
    --kernel' '*) action='{_handrank_kernels}' ;;
    *'|'*) action="(${value//|/ })" ;;
    esac
    [[ $flag == --* ]] && flag+='='
    specs+=("${flag}[$about]:${value//:/\\:}:$action")
}

_handrank() {
    local program=$words[1] command=$words[2] entry usage
    local -a specs
    if ((CURRENT == 2)) && [[ $command == -* ]]; then
        compadd -- --help --version
    elif ((CURRENT == 2)) || [[ $command == help ]]; then
        _handrank_list Commands
    else
        for entry in ${(f)"$(_handrank_entries Flags $command)"}; do
            _handrank_add_flag $entry
        done
        usage=$(_call_program help "$program" ${(q)command} --help 2>/dev/null | sed -n 1p)
        [[ $usage == (#b)*' '([a-z]##('|'[a-z]##)##)* ]] && specs+=("1:operand:(${match[1]//|/ })")
        [[ $usage == *FILE* ]] && specs+=('*:file:_files') || specs+=('*: :')
        shift words
        ((CURRENT--))
        _arguments -S $specs
    fi
}

_handrank "$@"

# shellcheck shell=bash
# Completion for sprague. It asks the program for the names, so it serves one that is built on libsprague too:
#   complete -o default -F _sprague PROGRAM

_sprague_names() { "$1" list "$2" --format tsv 2>/dev/null | sed '1d; s/\t.*//' | sort -u; }
_sprague_commands() { "$1" help 2>/dev/null | sed -n '/^Commands:/,/^$/ s/^  \([a-z]*\) .*/\1/p'; }
_sprague_options() { "$1" help "$2" 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p'; }

_sprague() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} names='' head='' place=$COMP_CWORD i
    for ((i = 2; i < COMP_CWORD; i++)); do # after submit's --, a command begins again
        if [ "$command" = submit ] && [ "${COMP_WORDS[i]}" = -- ]; then
            command=${COMP_WORDS[i + 1]} place=$((COMP_CWORD - i))
        fi
    done
    case $place:$command:$before:$word in
    1:* | 2:help:*) names=$(_sprague_commands "$program") ;;
    *:--columns:* | *:--count-by:* | *:--where:* | *:--by:* | *:--per:*)
        names=$(_sprague_names "$program" columns)
        head=${word%"${word##*,}"}
        ;;
    *:--format:*) names='table tsv csv json latex dot graph6 bfile' ;;
    *:--input-format:*) names='lines edges adjacency matrix dimacs metis mtx pd planar-code' ;;
    *:--header:*) names='names counts none' ;;
    *:--vertices:*) names='names numbers' ;;
    *:--figure:*) names='sequence table periods heatmap counts products thermograph' ;;
    *:-*:-*) names=$(_sprague_options "$program" "$command") ;;
    *:-*:*) ;;
    *:-*) names=$(_sprague_options "$program" "$command") ;;
    2:list:*) names='games families columns' ;;
    2:solve:* | 2:moves:* | 2:play:* | 2:sequence:* | 2:conform:*) names=$(_sprague_names "$program" games) ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$head" -W "$names" -- "${word#"$head"}")
}

complete -o default -F _sprague sprague

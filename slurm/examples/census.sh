#!/bin/sh
# Snort on all graphs with 12 vertices, as an array of small jobs that a last one merges.
# Arguments go to 'sprague submit', and win over these: --partition, --account, --module, --dry-run, ...
exec "${SPRAGUE:-sprague}" submit --shards 64 --cpus-per-task 8 --time 4:00:00 "$@" -- \
    solve snort 'graphs(12)' --count-by outcome,opposable,almost_opposable -o census.h5

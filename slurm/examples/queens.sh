#!/bin/sh
# Snort on the 16 by 16 queens board: one tree on all the nodes, requeued until it is solved.
# Arguments go to 'sprague submit', and win over these: --partition, --account, --module, --dry-run, ...
exec "${SPRAGUE:-sprague}" submit --nodes 8 --time 12:00:00 "$@" -- \
    solve snort 'queen(16,16)' --columns outcome,winning_move -o queens.h5

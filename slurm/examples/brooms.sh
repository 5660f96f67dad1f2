#!/bin/sh
# The periods of Graph Nim on the brooms with up to 60,000 leaves.
# Arguments go to 'sprague submit', and win over these: --partition, --account, --module, --dry-run, ...
exec "${SPRAGUE:-sprague}" submit --nodes 2 --time 4:00:00 "$@" -- \
    sequence graph-nim 'broom(n,0..60000)' --no-terms -o brooms.h5

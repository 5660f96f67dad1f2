#!/bin/sh
# Which products of graphs with up to 7 vertices are opposable, and which theorem says so.
# Arguments go to 'sprague submit', and win over these: --partition, --account, --module, --dry-run, ...
exec "${SPRAGUE:-sprague}" submit --nodes 1 --time 2:00:00 "$@" -- \
    products 'graphs(1..7)' 'graphs(1..7)' -o products.h5

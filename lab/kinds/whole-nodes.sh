# shellcheck shell=bash
# Whole nodes, first come first served.
start_whole_nodes bf_window=2880
for _ in {1..65}; do submit_whole_nodes; done
snapshot

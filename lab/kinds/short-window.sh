# shellcheck shell=bash
# A short, coarse window, and fewer jobs tested than wait.
start_whole_nodes bf_window=480,bf_resolution=300,bf_max_job_test=40
for _ in {1..75}; do submit_whole_nodes; done
snapshot

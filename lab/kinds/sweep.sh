# shellcheck shell=bash
# One sweep on this machine, and again as a job array.
start_whole_nodes bf_window=2880
grid=(sample:backfill --vary 'bf_window=60,120,480,1440' --vary age-weight=0..1000:500 --vary 'bf_max_job_test=2,50')
slipway sweep "${grid[@]}" --format csv >capture/local.csv
slipway sweep "${grid[@]}" --array /tmp/sweep --tasks 5
(cd /tmp/sweep && sbatch sweep.sbatch)
await 300 queue_is_empty
slipway sweep /tmp/sweep --merge --format csv >capture/array.csv
snapshot

# shellcheck shell=bash
# Caps on the jobs that backfill tests for each user and partition.
caps="bf_max_job_user=$(between 6 10),bf_max_job_user_part=$(between 4 6),bf_max_job_part=$(between 18 26)"
start_whole_nodes "bf_window=2880,$caps" 'PartitionName=short Nodes=n[01-16] MaxTime=12:00:00'
for _ in {1..90}; do
  owner=$(one_of ada ada ben ben cy dee) submit_whole_nodes -p "$(one_of batch batch short)"
done
snapshot

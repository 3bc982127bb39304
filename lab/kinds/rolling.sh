# shellcheck shell=bash
# Slipway plans a rolling outage from a snapshot, and its script is then run on the real Slurm.
start_whole_nodes bf_window=10080 'PartitionName=half Nodes=n[17-32] MaxTime=2-0'
for _ in {1..65}; do submit_whole_nodes -p "$(one_of batch batch batch half)"; done
snapshot_as before

# The deadline keeps the plan among the waiting jobs.
slipway maintain capture/before --racks 4 --at-once 2 --for 3h --hours 06:00-22:00 --keep-up 75 \
  --by +40h --runs 0 --script capture/apply.sh -o capture/options.json --list steps --format csv \
  >capture/steps.csv
sh -e capture/apply.sh
snapshot_as after
save_next_pass

sed -E '1d; s/"//g; s/^[^,]*,([^,]*),([^,]*),[^,]*,(.*)/\1 \2 \3/' capture/steps.csv | sort >capture/planned.list
scontrol -o show reservations | sed -E 's/.* StartTime=(\S+) EndTime=(\S+) .* Nodes=(\S+) .*/\1 \2 \3/' | sort >capture/reserved.list

# Jobs that the reservations let start are running by now, and Slurm's later passes plan around them.
now=$(cat capture/after/now.txt)
slipway plan capture/before --at "$now" --format csv >capture/unchanged.csv
slipway plan capture/options.json --scenario 1 --at "$now" --format csv >capture/predicted.csv

# shellcheck shell=bash
# Jobs submitted and started tens of seconds apart, some ending early, with a priority that grows fast with age.
start_whole_nodes bf_window=2880 PriorityType=priority/multifactor PriorityCalcPeriod=1 PriorityMaxAge=3 \
  "PriorityWeightAge=$(between 4000 8000)" "PriorityWeightJobSize=$(between 4000 8000)"
for _ in 1 2 3; do
  for _ in 1 2; do submit -N "$(between 1 4)" -t "$(some_minutes)"; done
  lasts=$(between 30 45) submit -N "$(between 2 4)" -t "$(some_minutes)"
  sleep "$(between 10 20)"
done
for _ in 1 2 3 4; do
  for _ in {1..14}; do submit_whole_nodes; done
  sleep "$(between 10 15)"
done
await_new_priorities
snapshot

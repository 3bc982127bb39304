# shellcheck shell=bash
# Short jobs that use their whole limit, left to run after the snapshot: their real starts judge the simulation.
# The first ones start seconds apart, so that the order in which jobs end is not left to chance.
start_whole_nodes bf_window=60,bf_resolution=10 MinJobAge=3600
for nodes in 8 4 6 2 7 5; do
  sleep "$(between 7 9)"
  lasts=119 submit -N "$nodes" -t 2
done
for _ in {1..24}; do
  minutes=$(one_of 1 1 1 2)
  lasts=$((minutes * 60 - 1)) submit -N "$(one_of 1 1 2 2 3 4 6 10)" -t "$minutes"
done
snapshot
save_outcome

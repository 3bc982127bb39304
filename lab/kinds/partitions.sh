# shellcheck shell=bash
# Overlapping partitions in two tiers, with priorities from size and partition.
start_whole_nodes bf_window=2880 PriorityType=priority/multifactor \
  PriorityWeightAge=1000 "PriorityWeightJobSize=$(between 2000 8000)" "PriorityWeightPartition=$(between 1000 4000)" \
  "PartitionName=urgent Nodes=n[01-$(between 10 14)] MaxTime=12:00:00 PriorityTier=4" \
  "PartitionName=wide Nodes=n[0$(between 5 9)-32] MaxTime=12:00:00 PriorityJobFactor=8"
for _ in {1..65}; do
  case $(between 1 6) in
    1) submit -p urgent -N "$(between 1 6)" -t "$(between 15 180)" ;;
    2 | 3) submit_whole_nodes -p wide ;;
    *) submit_whole_nodes ;;
  esac
done
snapshot

# shellcheck shell=bash
# Three tiers over the same nodes: the lowest is cancelled, the middle requeued, and the highest never preempted.
start_whole_nodes bf_window=2880 PreemptType=preempt/partition_prio PreemptMode=REQUEUE \
  'PartitionName=spare Nodes=ALL MaxTime=2-0 PriorityTier=0 PreemptMode=CANCEL' \
  'PartitionName=urgent Nodes=n[01-20] MaxTime=12:00:00 PriorityTier=5 PreemptMode=OFF'
for _ in {1..18}; do submit -p spare -N "$(between 1 3)" -t "$(some_minutes)"; done
backfill_pass
for _ in {1..4}; do submit -N "$(between 2 4)" -t "$(some_minutes)"; done
backfill_pass
for _ in 1 2; do submit -p urgent -N "$(between 4 5)" -t "$(some_minutes)"; done
backfill_pass
# The upper tiers now ask for more than preempting can free at once, so they wait while their victims still run.
for _ in {1..40}; do
  case $(between 1 5) in
    1) submit -p urgent -N "$(between 13 18)" -t "$(between 15 120)" ;;
    2) submit -N "$(between 18 26)" -t "$(between 15 120)" ;;
    *) submit -p spare -N "$(one_of 1 2 2 4 6)" -t "$(some_minutes)" ;;
  esac
done
snapshot

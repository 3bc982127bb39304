# shellcheck shell=bash
# The higher tier suspends the lower, which keeps its memory. One job is suspended by hand.
start_shared_cores <<END
PreemptType=preempt/partition_prio
PreemptMode=SUSPEND,GANG
NodeName=n[01-24] CPUs=16 RealMemory=64000
PartitionName=urgent Nodes=n[01-12] MaxTime=2-0 PriorityTier=5 PreemptMode=OFF
END
submit -N 1 -n 8 --mem 40G -w n24 -t 300 -J paused
await 20 has_started paused
scontrol suspend "$(squeue -h -n paused -o %i)"
for _ in {1..30}; do submit_cores; done
backfill_pass
for _ in {1..40}; do submit_cores -p "$(one_of batch urgent)"; done
snapshot

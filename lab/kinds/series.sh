# shellcheck shell=bash
# Four captures of one small cluster: a job waits, is overtaken, loses a node to a drain, and others start meanwhile.
start_cluster <<END
SelectType=select/linear
PriorityType=priority/basic
SchedulerParameters=bf_interval=2,bf_window=2880
NodeName=n[1-6] CPUs=4 RealMemory=8000
PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0
END
submit -J long -N 2 -t 300
submit -J middle -N 2 -t 60
lasts=20 submit -J brief -N 2 -t 10
submit -J wide -N 4 -t 90 --nice=1000
submit -J filler -N 2 -t 30 --nice=2000
snapshot_as 1-waiting
submit -J urgent -N 4 -t 45
snapshot_as 2-overtaken
await 60 has_started filler
snapshot_as 3-started
scontrol update NodeName=n3 State=DRAIN Reason=fan
snapshot_as 4-drained

# shellcheck shell=bash
# 2,000 nodes and about 5,000 waiting jobs. CLOUD nodes need no slurmd; their jobs stay CONFIGURING, as good as running.
start_cluster <<END
SelectType=select/linear
PriorityType=priority/basic
SchedulerParameters=bf_interval=30,bf_window=20160,bf_resolution=600,bf_max_job_test=6000,bf_node_space_size=20000,\
bf_max_time=3600,bf_continue,bf_yield_sleep=1,defer
SuspendProgram=/bin/true
SuspendTime=60000
ResumeProgram=/bin/true
ResumeRate=0
ResumeTimeout=60000
NodeName=n[0001-2000] CPUs=64 RealMemory=256000 State=CLOUD
PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0
END
scontrol update PartitionName=batch State=DOWN # or backfill's passes starve sbatch; the snapshot opens it again
for _ in {1..5150}; do
  submit -N "$(one_of 1 1 1 2 2 4 4 8 8 16 32 64 128)" -t "$(between 60 "$(one_of 300 1440)")"
done
# shellcheck disable=SC2034 # It bounds the wait for every pass, also that after the snapshot.
longest_pass=3700
snapshot

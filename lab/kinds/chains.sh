# shellcheck shell=bash
# shellcheck disable=SC2034 # parameters is read by start_shared_cores
# Short jobs that wait for each other, preempt and suspend, left to run: their real starts judge the simulation.
parameters=bf_resolution=10$(one_of '' ,defer)
start_shared_cores <<END
MinJobAge=3600
PreemptType=preempt/partition_prio
PreemptMode=SUSPEND,GANG
NodeName=n[01-12] CPUs=16 RealMemory=64000
PartitionName=own Nodes=n[01-08] PreemptMode=OFF
PartitionName=guest Nodes=n[09-10] PriorityTier=0 PreemptMode=CANCEL GraceTime=45
PartitionName=paused Nodes=n[11-12] PriorityTier=0 PreemptMode=SUSPEND
END
# A plain sleep would go on counting while it is suspended.
# shellcheck disable=SC2016
printf '#!/bin/sh\nfor _ in $(seq "$1"); do sleep 1; done\n' >/run/job
short() { lasts=$(($1 * 60 - 1)) submit --ntasks-per-node 16 -t "$1" "${@:2}"; }
id_of() { squeue -h -n "$1" -o %F | sort -u; }
short 4 -p guest -N 2
short 3 -p paused -N 2
short 1 -p own -N 4 -J first
sleep "$(between 15 25)"
short 1 -p own -N 2 -a 1-4 -J tasks
short 1 -p own -N 1 -d "after:$(id_of first)+2"
short 1 -p own -N 1 -d "afterok:$(id_of tasks)_3"
short 1 -p own -N 1 -a 1-4 -d "aftercorr:$(id_of tasks)"
short 1 -N 1 -w n09 -d "afterany:$(id_of first)"
short 1 -N 2 -w 'n[11-12]' -d "afterok:$(id_of tasks)_4?afterok:$(id_of first)"
short 1 -p paused -N 1
lasts=59 submit -p own -N 3 --exclusive -t 1 : -p own -N 3 --exclusive -t 1
snapshot
save_outcome

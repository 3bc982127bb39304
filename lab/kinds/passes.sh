# shellcheck shell=bash
# shellcheck disable=SC2034 # parameters is read by start_shared_cores
# A few of the parameters that say who gets a promise, with a limit for assoc_limit_stop to act on.
start_accounting
chosen=()
for parameter in "bf_min_prio_reserve=$(between 500 1500)" bf_job_part_count_reserve=15 bf_max_job_assoc=14 bf_one_resv_per_job \
  bf_window_linear=1800 bf_node_space_size=70 bf_max_job_start=3 partition_job_depth=5 sched_max_job_start=2 defer; do
  if chance 35; then chosen+=("$parameter"); fi
done
if (($(between 1 2) == 1)); then chosen+=(assoc_limit_stop); fi
parameters=$(IFS=, && echo "${chosen[*]}")
start_shared_cores <<END
AccountingStorageEnforce=associations,limits,qos
PriorityType=priority/multifactor
PriorityWeightJobSize=10000
NodeName=n[01-24] CPUs=16 RealMemory=64000
PartitionName=half Nodes=n[13-24] MaxTime=2-0
END
add_accounts
manage modify qos low set GrpTRES=cpu=64
manage modify qos high set MaxJobsPerUser=1
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..80}; do
  owner=$(one_of ada ben cy) submit_cores -q "$(one_of low normal normal high)" -p "$(one_of batch batch half half,batch)"
done
snapshot

# shellcheck shell=bash
# shellcheck disable=SC2034 # who and lasts are read by site.sh
# A mixed workload of short jobs on shared nodes, left to run after the snapshot: their real starts judge the
# simulation. Each uses its whole limit, since nothing in a capture tells of an early end.
source lab/inside/site.sh
start_accounting
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=2000
MinJobAge=3600
SchedulerParameters=bf_interval=10,bf_continue,bf_window=60,bf_resolution=10
AccountingStorageEnforce=associations,limits,qos
AccountingStorageTRES=gres/gpu
GresTypes=gpu
PriorityType=priority/multifactor
PriorityWeightAge=5000
PriorityWeightJobSize=2000
PriorityWeightQOS=10000
PriorityWeightPartition=2000
NodeName=n[01-16] Sockets=2 CoresPerSocket=8 RealMemory=64000 Weight=1
NodeName=m[1-2] Sockets=2 CoresPerSocket=16 RealMemory=256000 Weight=10
NodeName=g[1-2] Sockets=2 CoresPerSocket=8 RealMemory=128000 Weight=20 Gres=gpu:a100:4
PartitionName=batch Nodes=n[01-16],m[1-2] Default=YES MaxTime=60
PartitionName=short Nodes=n[09-16] MaxTime=1 PriorityJobFactor=2
PartitionName=gpu Nodes=g[1-2] MaxTime=60
END
manage modify qos normal set Priority=10 MaxTRESPerUser=cpu=96
manage add qos high Priority=40 MaxJobsPerUser=2
add_people normal,high

# brief MINUTES OPTION...
brief() {
  lasts=$(($1 * 60 - 1)) ask -t "$@"
}

short_job() {
  local minutes
  minutes=$(one_of 1 1 2 2 3)
  case $(between 1 12) in
    1 | 2 | 3) brief "$minutes" -N 1 -c "$(one_of 4 8 16)" --mem "$(one_of 8G 30G 100G)" ;;
    4 | 5) brief "$minutes" -n "$(one_of 8 16 32)" ;;
    6 | 7) brief "$minutes" -N "$(one_of 1 2 4)" --exclusive ;;
    8) brief 1 -p short -n "$(one_of 4 16)" ;;
    9) brief "$minutes" -q high -N 2 --ntasks-per-node 16 ;;
    10 | 11) brief "$minutes" -p gpu -N 1 -c 4 --gres "gpu:$(one_of 1 2 4)" ;;
    12)
      brief 1 -n 16
      brief 1 -d "afterok:$last" -n 8
      ;;
  esac
}

# The first ones start seconds apart, so that the order in which jobs end is not left to chance.
for shape in '-N4' '-N3' '-N2 -p gpu' '-N5' '-N2' '-N4'; do
  # shellcheck disable=SC2086 # a shape is several words
  who=$(one_of "${people[@]}") && brief 2 $shape --exclusive
  sleep "$(between 4 7)"
done
for _ in {1..50}; do who=$(somebody) && short_job; done
snapshot
save_outcome

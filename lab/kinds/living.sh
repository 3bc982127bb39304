# shellcheck shell=bash
# shellcheck disable=SC2034 # who and lasts are read by site.sh
# A cluster that is never at rest: jobs arrive and end long before their limits, and bf_max_time cuts passes short.
# It is captured at a random moment, so Slurm's estimates are of a state that has passed, or of a pass under way.
source lab/inside/site.sh
start_accounting
# A pass over so small a queue takes a fraction of a second. It is made to rest often, as a busy controller's must.
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=2000
SchedulerParameters=bf_interval=12,bf_continue,bf_max_time=3,bf_yield_interval=4000,bf_yield_sleep=400000,bf_window=4320,bf_resolution=120,bf_max_job_test=1000
AccountingStorageEnforce=associations,limits,qos
AccountingStorageTRES=gres/gpu
GresTypes=gpu
PriorityType=priority/multifactor
PriorityCalcPeriod=5
PriorityWeightFairshare=20000
PriorityWeightAge=5000
PriorityWeightJobSize=2000
PriorityWeightQOS=10000
NodeName=n[01-32] Sockets=2 CoresPerSocket=16 RealMemory=128000 Weight=1
NodeName=m[1-4] Sockets=2 CoresPerSocket=24 RealMemory=512000 Weight=10
NodeName=g[1-4] Sockets=2 CoresPerSocket=16 RealMemory=256000 Weight=20 Gres=gpu:a100:4
PartitionName=batch Nodes=n[01-32],m[1-4] Default=YES MaxTime=1-0
PartitionName=short Nodes=n[01-32] MaxTime=4:00:00
PartitionName=gpu Nodes=g[1-4] MaxTime=1-0
END
manage modify qos normal set Priority=10 MaxTRESPerUser=cpu=384
manage add qos high Priority=40 MaxJobsPerUser=3
add_people normal,high
# shellcheck disable=SC2119 # its arguments are optional
make_history

living_job() {
  local lasts
  lasts=$(between 10 200)
  case $(between 1 12) in
    1 | 2 | 3) ask -N 1 -c "$(one_of 4 8 16 32)" --mem "$(one_of 8G 32G 100G)" -t "$(round_limit 24)" ;;
    4 | 5) ask -n "$(one_of 16 32 64 128)" -t "$(round_limit 12)" ;;
    6 | 7) ask -N "$(one_of 1 2 4)" --exclusive -t "$(round_limit 12)" ;;
    8 | 9) ask -p short -n "$(one_of 4 16 48)" -t "$(round_limit 4)" ;;
    10) ask -q high -N 2 --ntasks-per-node 32 -t "$(round_limit 8)" ;;
    11) ask -p gpu -N 1 -c 8 --gres "gpu:$(one_of 1 2 4)" -t "$(round_limit 12)" ;;
    12)
      ask -n 32 -t "$(round_limit 8)"
      ask -d "afterok:$last" -n 8 -t "$(round_limit 4)"
      ;;
  esac
}

for _ in {1..220}; do who=$(somebody) && living_job; done
for _ in $(seq "$(between 20 30)"); do
  who=$(somebody) && living_job
  sleep "$(between 1 9).$(between 0 9)"
done
save
save_logs

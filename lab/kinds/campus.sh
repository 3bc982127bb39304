# shellcheck shell=bash
# shellcheck disable=SC2154 # who and last are site.sh's
# A university's general cluster: overlapping partitions with defaults and QOS, fair share, arrays and a maintenance.
source lab/inside/site.sh
start_accounting
bill='TRESBillingWeights=CPU=1.0,Mem=0.25G'
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=bf_interval=4,bf_max_time=120,bf_continue,bf_window=10080,bf_resolution=300,bf_max_job_test=1000,bf_max_job_user=20
DependencyParameters=kill_invalid_depend
EnforcePartLimits=ALL
AccountingStorageEnforce=associations,limits,qos,safe
AccountingStorageTRES=gres/gpu
GresTypes=gpu
PriorityType=priority/multifactor
PriorityCalcPeriod=1
PriorityDecayHalfLife=14-0
PriorityMaxAge=7-0
PriorityWeightFairshare=100000
PriorityWeightAge=20000
PriorityWeightJobSize=5000
PriorityWeightPartition=10000
PriorityWeightQOS=50000
PriorityWeightTRES=CPU=2000,Mem=1000,GRES/gpu=4000
NodeName=c[001-040] Sockets=2 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=192000 MemSpecLimit=4096 Weight=10 Features=intel,ib
NodeName=h[01-16] Sockets=2 CoresPerSocket=12 ThreadsPerCore=2 RealMemory=256000 CoreSpecCount=2 MemSpecLimit=8192 Weight=20 Features=amd,ib
NodeName=m[1-4] Sockets=2 CoresPerSocket=24 ThreadsPerCore=1 RealMemory=1024000 MemSpecLimit=8192 Weight=50 Features=intel,bigmem
NodeName=g[1-4] Sockets=2 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=384000 Weight=100 Features=intel Gres=gpu:v100:4
PartitionName=batch Nodes=c[001-038],h[01-16] Default=YES DefaultTime=4:00:00 MaxTime=3-0 DefMemPerCPU=4000 MaxMemPerCPU=8000 PriorityJobFactor=2 $bill
PartitionName=short Nodes=c[001-040],h[01-16],m[1-4] DefaultTime=1:00:00 MaxTime=4:00:00 DefMemPerCPU=2000 MaxMemPerCPU=8000 PriorityJobFactor=4 $bill
PartitionName=long Nodes=c[001-016],h[01-04] DefaultTime=1-0 MaxTime=7-0 DefMemPerCPU=4000 MaxMemPerCPU=8000 PriorityJobFactor=1 $bill
PartitionName=bigmem Nodes=m[1-4] DefaultTime=4:00:00 MaxTime=2-0 DefMemPerCPU=20000 PriorityJobFactor=2 TRESBillingWeights=CPU=1.0,Mem=0.05G
PartitionName=gpu Nodes=g[1-4] DefaultTime=2:00:00 MaxTime=2-0 DefMemPerCPU=8000 PriorityJobFactor=2 $bill,GRES/gpu=16
PartitionName=debug Nodes=c[037-040] DefaultTime=30 MaxTime=60 DefMemPerCPU=2000 PriorityTier=2 $bill
END
manage modify qos normal set Priority=20 MaxJobsAccruePerUser=10 MaxTRESPerUser=cpu=512
manage add qos high Priority=100 Flags=DenyOnLimit,OverPartQOS MaxTRESPerUser=cpu=640 MaxTRESPerJob=cpu=256 MaxWall=1-0 UsageFactor=2
manage add qos extended Priority=20 Flags=PartitionTimeLimit MaxWall=7-0 MaxJobsPerUser=2
manage add qos scavenger Priority=0 Flags=NoReserve UsageFactor=0
manage add qos part_batch MaxTRESPerUser=cpu=384
manage add qos part_long GrpTRES=cpu=400 MaxJobsPerUser=4
manage add qos part_gpu MaxTRESPerUser=gres/gpu=6 Flags=DenyOnLimit
manage add qos part_debug MaxJobsPerUser=1 MaxSubmitJobsPerUser=2 MaxTRESPerJob=node=2 Flags=DenyOnLimit
add_people normal,high,extended,scavenger
manage modify account design set GrpTRES=cpu=320
for partition in batch long gpu debug; do scontrol update PartitionName=$partition QOS=part_$partition; done
# shellcheck disable=SC2119 # its arguments are optional
make_history
scontrol update NodeName="c0$(between 17 36)" State=DRAIN Reason='bad DIMM'

shape() {
  case $(between 1 12) in
    1 | 2) echo "-n 1 $(one_of '' --mem=4G --mem=16G)" ;;
    3 | 4 | 5) echo "-N 1 -c $(one_of 4 8 8 16 24 32) $(one_of '' --mem=16G --mem=32G --mem=64G --mem=120G)" ;;
    6 | 7) echo "-n $(one_of 8 16 32 48 64 128) $(one_of '' '' --mem-per-cpu=2G --mem-per-cpu=5G)" ;;
    8 | 9) echo "-N $(one_of 1 2 2 4 8) --ntasks-per-node $(one_of 16 32 32) $(one_of '' '' -Cintel)" ;;
    10) echo "-N $(one_of 1 2 4) --exclusive $(one_of '' --mem=0)" ;;
    11) echo "-n $(one_of 2 4 8) -c $(one_of 4 8) $(one_of '' --hint=nomultithread)" ;;
    12) echo "-n $(one_of 1 2 4) --mem-per-cpu $(one_of 12G 16G 32G)" ;; # over MaxMemPerCPU, so Slurm adds CPUs
  esac
}

# shellcheck disable=SC2046 # a shape is several words
campus_job() {
  case $(between 1 40) in
    1 | 2 | 3 | 4 | 5) ask -p short $(shape) -t "$(round_limit 4)" ;;
    6 | 7 | 8) ask -p long $(shape) -t "$(one_of 3-0 4-0 5-0 7-0)" ;;
    9 | 10) ask -p bigmem -N 1 -c "$(one_of 8 16 24 48)" --mem "$(one_of 250G 500G 900G)" -t "$(round_limit 48)" ;;
    11 | 12 | 13) ask -p gpu -N 1 -c "$(one_of 4 8)" --gres "gpu:$(one_of 1 1 2 4)" -t "$(round_limit 48)" ;;
    14) ask -p debug -N "$(between 1 2)" --ntasks-per-node "$(one_of 4 32)" ;;
    15 | 16) ask -q high $(shape) -t "$(round_limit 24)" ;;
    17) ask -q extended $(shape) -t "$(one_of 4-0 5-0)" ;;
    18 | 19) ask -q scavenger $(shape) -t "$(round_limit 24)" ;;
    20) ask --array "1-$(one_of 10 20 50)$(one_of '' %5 %10)" -c "$(one_of 1 2 4)" -t "$(round_limit 12)" ;;
    21 | 22)
      ask $(shape) -t "$(round_limit 24)"
      ask -d "$(one_of afterok afterany):$last" $(shape) -t "$(round_limit 12)"
      ;;
    23) ask -J chain -d singleton $(shape) -t 1-0 ;;
    24 | 25) ask $(shape) ;;
    *) ask $(shape) -t "$(round_limit 72)" ;;
  esac
}

fill 40 campus_job
scontrol create reservation ReservationName=maintenance "StartTime=$(date -d '+4 days' +%F)T08:00:00" Duration=600 \
  Nodes=ALL Users=root Flags=MAINT,IGNORE_JOBS
fill 200 campus_job
site_snapshot

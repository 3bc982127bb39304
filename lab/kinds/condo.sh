# shellcheck shell=bash
# shellcheck disable=SC2154 # who is site.sh's
# Groups own nodes. Everybody may use them while they are idle, and is preempted when the owner comes back.
source lab/inside/site.sh
start_accounting
owned='PriorityTier=10 PreemptMode=OFF MaxTime=7-0 DefaultTime=8:00:00'
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=4000
SchedulerParameters=bf_interval=4,bf_max_time=120,bf_continue,bf_window=10080,bf_resolution=600,bf_max_job_test=1000,preempt_youngest_first
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
PreemptExemptTime=00:00:10
AccountingStorageEnforce=associations,limits,qos
PriorityType=priority/multifactor
PriorityCalcPeriod=1
PriorityWeightFairshare=20000
PriorityWeightAge=5000
PriorityWeightJobSize=1000
PriorityWeightPartition=5000
PriorityWeightQOS=5000
NodeName=n[01-20] Sockets=2 CoresPerSocket=12 RealMemory=128000 Weight=1 Features=broadwell
NodeName=a[01-14] Sockets=2 CoresPerSocket=16 RealMemory=192000 Weight=10 Features=skylake
NodeName=k[01-12] Sockets=2 CoresPerSocket=20 RealMemory=192000 Weight=10 Features=cascade
NodeName=b[01-10] Sockets=2 CoresPerSocket=16 RealMemory=384000 Weight=20 Features=skylake
NodeName=v[1-4] Sockets=2 CoresPerSocket=8 RealMemory=192000 Weight=1
PartitionName=batch Nodes=n[01-20] Default=YES PriorityTier=5 PreemptMode=OFF MaxTime=2-0 DefaultTime=2:00:00 AllowQos=normal,owner
PartitionName=astro Nodes=a[01-14] AllowAccounts=astro,physics AllowQos=normal,owner $owned
PartitionName=chem Nodes=k[01-12] AllowAccounts=chem LLN=YES $owned
PartitionName=bio Nodes=b[01-10] AllowAccounts=biology ExclusiveUser=YES $owned
PartitionName=shared Nodes=n[01-20],a[01-14],k[01-12],b[01-10] PriorityTier=1 PreemptMode=REQUEUE GraceTime=0 MaxTime=2-0 DefaultTime=2:00:00
PartitionName=killable Nodes=a[01-14],k[01-12],b[01-10] PriorityTier=1 PreemptMode=CANCEL GraceTime=900 MaxTime=1-0 AllowQos=normal
PartitionName=interactive Nodes=v[1-4] PriorityTier=5 PreemptMode=OFF OverSubscribe=FORCE:2 MaxTime=12:00:00 DefMemPerCPU=2000
END
manage modify qos normal set Priority=10
manage add qos owner Priority=50
manage add qos protected Priority=5 PreemptExemptTime=02:00:00 MaxTRESPerUser=cpu=96
add_people normal,owner,protected
make_history -p shared

shape() {
  case $(between 1 10) in
    1) echo "-n 1 $(one_of '' --mem=8G)" ;;
    2 | 3 | 4 | 5) echo "-N 1 -c $(one_of 4 8 12 16 24) $(one_of '' --mem=16G --mem=32G --mem=100G)" ;;
    6 | 7) echo "-n $(one_of 16 24 48 64 96)" ;;
    8 | 9) echo "-N $(one_of 1 2 2 4) --ntasks-per-node $(one_of 12 24)" ;;
    10) echo "-N $(one_of 1 2 4) --exclusive" ;;
  esac
}

# shellcheck disable=SC2046 # a shape is several words
guest_job() {
  case $(between 1 12) in
    1 | 2) ask -p killable $(shape) -t "$(round_limit 24)" ;;
    3 | 4) ask -p shared -q protected $(shape) -t "$(round_limit 48)" ;;
    5 | 6) ask -p batch,shared $(shape) -t "$(round_limit 48)" ;;
    7) ask $(shape) -t "$(round_limit 48)" ;;
    8 | 9) ask -p interactive -N 1 -c "$(one_of 4 8 16)" -t "$(round_limit 12)" ;;
    *) ask -p shared $(shape) -t "$(round_limit 48)" ;;
  esac
}

# shellcheck disable=SC2046
any_job() {
  local own
  case ${who#*:} in
    astro | physics) own=astro ;;
    chem) own=chem ;;
    biology) own=bio ;;
    *) own="batch" ;;
  esac
  case $(between 1 10) in
    1 | 2 | 3) ask -p $own -q "$(one_of normal owner)" $(shape) -t "$(round_limit "$([ $own = batch ] && echo 48 || echo 120)")" ;;
    4) ask -p "$own,$(one_of shared shared killable)" $(shape) -t "$(round_limit 24)" ;;
    5) ask $(shape) -t "$(round_limit 48)" ;;
    *) guest_job ;;
  esac
}

fill 15 guest_job
sleep 10 # the site's PreemptExemptTime; the QOS "protected" has a longer one
fill 200 any_job
sleep 130 # a requeued job may begin again after two minutes, and a job that has preempted tries again after 40 s
site_snapshot

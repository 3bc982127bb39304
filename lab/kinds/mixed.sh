# shellcheck shell=bash
# shellcheck disable=SC2034,SC2046,SC2154 # who and last are site.sh's, and a shape is several words
# A random half of the features that Slipway models, all at once. One that needs another does nothing without it.
source lab/inside/site.sh
source lab/inside/features.sh
start_accounting

touch /run/gpus/{0..3}
cat >/etc/slurm/gres.conf <<END
NodeName=g[1-6] Name=gpu Type=a100 File=/run/gpus/[0-1] $(with gpu-binding Cores=0-7)
NodeName=g[1-6] Name=gpu Type=a100 File=/run/gpus/[2-3] $(with gpu-binding Cores=8-15)
NodeName=x[1-2] Name=gpu Type=l40s File=/run/gpus/[0-1]
NodeName=x[1-2] Name=gpu Type=$(with gpu-types t4 l40s) File=/run/gpus/[2-3]
$(with shards 'NodeName=x[1-2] Name=shard Count=16')
$(with mps 'NodeName=g[1-6] Name=mps Count=400')
$(with scratch 'NodeName=c[01-16] Name=scratch Count=800 Flags=CountOnly')
END
if on tree; then
  printf 'SwitchName=%s\n' 'leaf1 Nodes=c[01-08]' 'leaf2 Nodes=c[09-16]' 'leaf3 Nodes=t[1-8],v[1-2]' \
    "leaf4 Nodes=g[1-6],x[1-2]$(with cloud ',cloud[1-2]')" 'spine Switches=leaf[1-4]' >/etc/slurm/topology.conf
fi

parameters=bf_interval=4,bf_max_time=120,bf_continue,bf_max_job_test=1000,bf_resolution=$(one_of 60 120 300)
parameters+=,bf_window=$(with short-window 720 4320)$(with defer ,defer)$(with limit-stop ,assoc_limit_stop)
parameters+=$(with caps ,bf_max_job_user=15)$(with busy-nodes ,bf_busy_nodes)$(with plan-licences ,bf_licenses)
parameters+=$(with running-reserved ,bf_running_job_reserve)$(with one-promise ,bf_one_resv_per_job)
parameters+=$(with switches ,max_switch_wait=86400)$(with promises-per-partition ,bf_job_part_count_reserve=40)
parameters+=$(with heterogeneous-priority ,bf_hetjob_prio=min)
flags=$(with classic NO_FAIR_TREE,)$(with priority-flags "$(one_of MAX_TRES SMALL_RELATIVE_TO_TIME ACCRUE_ALWAYS NO_NORMAL_TRES),")
unit=$(with specialised CR_CPU_Memory CR_Socket_Memory) # Slurm refuses whole sockets when each has a specialised core
by_tier=''
if on preemption && ! on by-qos; then by_tier=yes; fi
guests=$(with grace 'CANCEL GraceTime=900' REQUEUE) mode=REQUEUE
# With oversubscription, gangs would take turns, and the queue would never rest.
if [ -n "$by_tier" ] && on suspend && ! on oversubscribe; then guests=SUSPEND mode=SUSPEND,GANG; fi
kept=${by_tier:+PriorityTier=2 PreemptMode=OFF}
all_idle() { [[ $(sinfo -h -o %t | tr -d "~" | sort -u) == idle ]]; } # the cloud nodes are "idle~"

# "gres=" is in lower case so that place_nodes leaves gres.conf alone.
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=$(with select-unit "$(one_of CR_CPU_Memory "$unit")" CR_Core_Memory)
DefMemPerCPU=2000
SchedulerParameters=$parameters
GresTypes=gpu,shard,mps,scratch
Licenses=solver:6
AccountingStorageEnforce=associations,limits,qos$(with budgets ,safe)
AccountingStorageTRES=gres/gpu,gres/gpu:a100,license/solver
PriorityType=priority/multifactor
PriorityCalcPeriod=1
PriorityWeightAge=5000
PriorityWeightJobSize=2000
PriorityWeightQOS=10000
PriorityWeightPartition=3000
RebootProgram=/bin/true
$(with fair-share PriorityWeightFairshare=20000)
${flags:+PriorityFlags=${flags%,}}
$(with tres-weights PriorityWeightTRES=CPU=2000,Mem=1000,GRES/gpu=4000)
$(with usage-reset PriorityUsageResetPeriod=DAILY)
$(with complete-wait CompleteWait=2)
$(with tree TopologyPlugin=topology/tree)
$(with mcs MCSPlugin=mcs/account)
$(with mcs MCSParameters=ondemand,ondemandselect)
$(with preemption "PreemptType=preempt/$(with by-qos qos partition_prio)")
$(with preemption "PreemptMode=$mode")
$(if on preemption youngest-first; then echo PreemptParameters=youngest_first; fi)
$(if on cloud; then printf '%s\n' SuspendProgram=/bin/true ResumeProgram=/bin/true ResumeTimeout=1800; fi)
NodeName=c[01-16] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 Features=intel $(with scratch gres=scratch:800)
NodeName=t[1-8] Sockets=2 CoresPerSocket=8 ThreadsPerCore=$(with threads 2 1) RealMemory=128000 Features=amd \
  $(with weights Weight=10) $(with specialised 'CoreSpecCount=2 MemSpecLimit=4096')
NodeName=g[1-6] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=256000 Features=a100 \
  gres=gpu:a100:4$(with mps ,mps:400) $(with weights Weight=20)
NodeName=x[1-2] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=256000 \
  gres=$(with gpu-types gpu:l40s:2,gpu:t4:2 gpu:l40s:4)$(with shards ,shard:16)
NodeName=v[1-2] Sockets=2 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=64000
$(with cloud 'NodeName=cloud[1-2] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 State=CLOUD')
PartitionName=batch Nodes=c[01-16],t[1-8] Default=YES MaxTime=1-0 $kept $(with billing TRESBillingWeights=CPU=1,Mem=0.25G)
PartitionName=short Nodes=c[09-16],t[1-8] MaxTime=4:00:00 PriorityJobFactor=3 $kept $(with lln LLN=YES) \
  $(with cpus-per-node MaxCPUsPerNode=12) $(with access DenyAccounts=design)
PartitionName=gpu Nodes=g[1-6],x[1-2] MaxTime=1-0 $kept $(with gpu-defaults 'DefCpuPerGPU=4 DefMemPerGPU=40000') \
  $(with billing TRESBillingWeights=CPU=1,GRES/gpu=16) $(with access AllowQos=normal,high)
PartitionName=small Nodes=v[1-2] MaxTime=8:00:00 $kept $(with oversubscribe OverSubscribe=FORCE:2) \
  $(with exclusive-user ExclusiveUser=YES) $(with groups AllowGroups=ada,ben,cy,dee,gil,hal,lou,max)
PartitionName=guest Nodes=c[01-16] MaxTime=1-0 ${by_tier:+PreemptMode=$guests}
$(with cloud "PartitionName=cloud Nodes=cloud[1-2] MaxTime=8:00:00 SuspendTime=600 $kept")
END

manage add qos low Priority=1 $(with qos-flags Flags=NoReserve) $(with usage-factor UsageFactor=0.5) \
  $(with exempt PreemptExemptTime=02:00:00) $(if on preemption by-qos grace; then echo GraceTime=900; fi)
manage add qos high Priority=50 $(with qos-flags Flags=OverPartQOS,PartitionTimeLimit) $(with usage-factor UsageFactor=2) \
  $(with user-limits MaxJobsPerUser=3) $(with limit-factor LimitFactor=2) $(if on preemption by-qos; then echo Preempt=low; fi)
manage modify qos normal set Priority=10 $(with accrue-limits MaxJobsAccruePerUser=5) \
  $(with user-limits MaxTRESPerUser=cpu=128) $(with type-limits MaxTRESPerAccount=gres/gpu:a100=8) \
  $(with node-limits MaxTRESPerNode=cpu=24) $(with licence-limits GrpTRES=license/solver=4)
add_people normal,high,low
if on account-limits; then manage modify account biology set GrpTRES=cpu=96; fi
if on budgets; then manage modify account design set GrpTRESMins=cpu=40000; fi
if on run-minutes; then manage modify account chem set GrpTRESRunMins=cpu=30000; fi
if on least-priority; then manage modify account astro set MinPrioThresh=50000; fi
if on partition-qos; then
  manage add qos part_short MaxTRESPerUser=cpu=32 GrpTRES=cpu=160
  sleep 2 # slurmdbd passes it on to the controller in its own time
  scontrol update PartitionName=short QOS=part_short
fi
# shellcheck disable=SC2119 # its arguments are optional
make_history
# While a partition has had no job since any partition was updated, all jobs count against its MaxCPUsPerNode.
if on cpus-per-node; then
  nudge() { scontrol update NodeName=v2 Comment=lab; }
  for node in c{09..16} t{1..8}; do who=ada:physics lasts=1 ask -p short -w "$node" -t 5; done
  await 120 queue_is_empty
fi
if on drained; then scontrol update NodeName="c0$(between 1 9)" State=DRAIN Reason=fan; fi
if on reservation; then reserve course 180 240 Nodes=t[7-8] Users=ada,cy; fi
if on maintenance; then reserve maintenance 2400 480 Nodes=ALL Users=root Flags=MAINT,IGNORE_JOBS; fi

shape() {
  case $(between 1 8) in
    1 | 2 | 3) echo "-N 1 -c $(one_of 2 4 8 12) $(one_of '' --mem=8G --mem=30G)" ;;
    4 | 5) echo "-n $(one_of 4 8 16 32 48)" ;;
    6 | 7) echo "-N $(one_of 1 2 2 4) --ntasks-per-node $(one_of 4 8 12)" ;;
    8) echo "-N $(one_of 1 2 4) --exclusive" ;;
  esac
}

# One option of a feature, for some of the jobs.
option() {
  case $(between 1 24) in
    1) with threads --hint=nomultithread ;;
    2) with exclusive-user --exclusive=user ;;
    3) with mcs "--exclusive=mcs --mcs-label=${who#*:}" ;;
    4) with scratch "--gres=scratch:$(one_of 200 500)" ;;
    5) with contiguous --contiguous ;;
    6) with prefer --prefer=amd ;;
    7) with deadline "--deadline=now+$(one_of 30 48)hours" ;;
    8) with constraints "-C$(one_of intel amd 'intel|amd')" ;;
    9) with time-min --time-min=30 ;;
    10) with two-partitions --partition=batch,guest ;;
    11) with begin --begin=now+2hours ;;
    12) with licences "--licenses=solver:$(between 1 3)" ;;
    13) with dependencies "--dependency=$(one_of afterok afterany after afternotok):$last" ;;
    14) with arrays "--array=1-$(one_of 4 10)$(one_of '' %2)" ;;
    15) if on tree switches; then echo --switches=1@1-0; fi ;;
    16 | 17) echo -qhigh ;;
  esac
}

gpu_shape() {
  case $(between 1 9) in
    1) with gpu-types "--gres=gpu:$(one_of t4:1 l40s:2)" --gres=gpu:l40s:1 ;;
    2) with shards "--gres=shard:$(one_of 1 2 4)" --gres=gpu:1 ;;
    3) with gpu-spread "$(one_of --gpus=6 --gpus=3 '-n4 --gpus-per-task=1')" '-N2 --gpus-per-node=2' ;;
    4) with per-gpu '--gres=gpu:2 --cpus-per-gpu=4 --mem-per-gpu=50G' '--gres=gpu:2 -c8' ;;
    5) with gpu-binding '--gres=gpu:2 -c6 --gres-flags=enforce-binding' '--gres=gpu:2 -c6' ;;
    6) with mps "--gres=mps:$(one_of 25 50)" --gres=gpu:1 ;;
    *) echo "-N1 --gres=gpu:$(one_of 1 2 a100:1 a100:4)" ;;
  esac
}

guest_job() {
  ask -p guest -q low $(shape) -t "$(round_limit 24)"
}

mixed_job() {
  local limit
  limit=$(round_limit 12)
  case $(between 1 20) in
    1 | 2 | 3) ask -p short $(shape) -t "$(round_limit 4)" ;;
    4 | 5 | 6 | 7) ask -p gpu $(gpu_shape) -t "$limit" ;;
    8 | 9) ask -p small -N 1 -c "$(one_of 2 4 8)" -t "$(round_limit 8)" ;;
    10) guest_job ;;
    11) ask $(with ranges -N2-4 -N2) -t "$limit" ;;
    12) if on heterogeneous && chance 40; then ask -n 8 -t "$limit" : -p gpu -N 1 --gres gpu:2 -t "$limit"; fi ;;
    *) ask $(shape) $(option) -t "$limit" ;;
  esac
}

for _ in {1..8}; do who=$(somebody) && guest_job; done
backfill_pass
fill 110 mixed_job
if on cloud; then for _ in 1 2 3; do ask -p cloud -N 1 -c 16 -t 120; done; fi
if on reboot; then scontrol reboot ASAP nextstate=RESUME "$(sinfo -h -N -p batch -t alloc,mix -o %N | sed -n 1p)"; fi
if on preemption; then sleep 130; fi # a requeued job may begin again after two minutes
site_snapshot

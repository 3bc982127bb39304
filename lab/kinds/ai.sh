# shellcheck shell=bash
# A GPU cluster: GPUs bound to sockets, several types, MIG slices, shards, a switch tree and a few nodes in the cloud.
source lab/inside/site.sh
start_accounting
touch /run/gpus/{0..11}
cat >/etc/slurm/gres.conf <<END
NodeName=a[01-16] Name=gpu Type=a100 File=/run/gpus/[0-1] Cores=0-23
NodeName=a[01-16] Name=gpu Type=a100 File=/run/gpus/[2-3] Cores=24-47
NodeName=h[01-12] Name=gpu Type=h100 File=/run/gpus/[0-3] Cores=0-31
NodeName=h[01-12] Name=gpu Type=h100 File=/run/gpus/[4-7] Cores=32-63
NodeName=mig[1-4] Name=gpu Type=a100 File=/run/gpus/[0-1] Cores=0-23
NodeName=mig[1-4] Name=gpu Type=3g.40gb File=/run/gpus/[2-3] Cores=24-47
NodeName=mig[1-4] Name=gpu Type=1g.10gb File=/run/gpus/[4-7] Cores=24-47
NodeName=l[1-4] Name=gpu Type=l40s File=/run/gpus/[0-1] Cores=0-15
NodeName=l[1-4] Name=gpu Type=l40s File=/run/gpus/[2-3] Cores=16-31
NodeName=l[1-4] Name=shard Count=16
NodeName=c[01-08] Name=scratch Count=800 Flags=CountOnly
NodeName=cloud[1-4] Name=gpu Type=t4 File=/run/gpus/[0-3]
END
cat >/etc/slurm/topology.conf <<END
SwitchName=leaf1 Nodes=a[01-08]
SwitchName=leaf2 Nodes=a[09-16]
SwitchName=leaf3 Nodes=h[01-06]
SwitchName=leaf4 Nodes=h[07-12]
SwitchName=leaf5 Nodes=mig[1-4],l[1-4],c[01-08]
SwitchName=leaf6 Nodes=cloud[1-4]
SwitchName=spine Switches=leaf[1-6]
END
all_idle() { [[ $(sinfo -h -o %t | tr -d "~" | sort -u) == idle ]]; } # the cloud nodes are "idle~"
# "gres=" is in lower case so that place_nodes leaves gres.conf alone.
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=4000
SchedulerParameters=bf_interval=4,bf_max_time=120,bf_continue,bf_window=4320,bf_resolution=120,bf_max_job_test=1000,max_switch_wait=86400
TopologyPlugin=topology/tree
GresTypes=gpu,shard,scratch
AccountingStorageEnforce=associations,limits,qos
AccountingStorageTRES=gres/gpu,gres/gpu:a100,gres/gpu:h100,gres/shard
PriorityType=priority/multifactor
PriorityCalcPeriod=1
PriorityWeightFairshare=20000
PriorityWeightAge=5000
PriorityWeightQOS=10000
PriorityWeightTRES=GRES/gpu=10000
SuspendProgram=/bin/true
ResumeProgram=/bin/true
ResumeTimeout=1800
NodeName=a[01-16] Sockets=2 CoresPerSocket=24 ThreadsPerCore=1 RealMemory=512000 Weight=10 Features=a100,nvlink gres=gpu:a100:4
NodeName=h[01-12] Sockets=2 CoresPerSocket=32 ThreadsPerCore=2 RealMemory=1024000 Weight=20 Features=h100,nvlink gres=gpu:h100:8
NodeName=mig[1-4] Sockets=2 CoresPerSocket=24 ThreadsPerCore=1 RealMemory=512000 Weight=5 Features=mig gres=gpu:a100:2,gpu:3g.40gb:2,gpu:1g.10gb:4
NodeName=l[1-4] Sockets=2 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=256000 Weight=5 Features=l40s gres=gpu:l40s:4,shard:16
NodeName=c[01-08] Sockets=2 CoresPerSocket=16 ThreadsPerCore=1 RealMemory=256000 Weight=1 gres=scratch:800
NodeName=cloud[1-4] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=128000 Weight=100 Features=t4 gres=gpu:t4:4 State=CLOUD
PartitionName=batch Nodes=a[01-16],h[01-12] Default=YES MaxTime=2-0 DefaultTime=4:00:00 DefCpuPerGPU=8 DefMemPerGPU=100000 TRESBillingWeights=CPU=1,GRES/gpu=20
PartitionName=mig Nodes=mig[1-4] MaxTime=1-0 DefCpuPerGPU=4 DefMemPerGPU=32000
PartitionName=infer Nodes=l[1-4] MaxTime=1-0
PartitionName=cpu Nodes=c[01-08] MaxTime=2-0
PartitionName=cloud Nodes=cloud[1-4] MaxTime=12:00:00 SuspendTime=600 DefCpuPerGPU=4
END
manage modify qos normal set Priority=10 MaxTRESPerUser=gres/gpu=48,gres/gpu:h100=32
manage add qos high Priority=50 MaxTRESPerUser=gres/gpu=32 MaxWall=1-0
add_people normal,high
make_history -p cpu

ai_job() {
  local day days
  day=$(round_limit 24) days=$(round_limit 48)
  case $(between 1 32) in
    1 | 2 | 3 | 4) ask --gres "gpu:$(one_of 1 1 2 4)" -t "$days" ;;
    5 | 6 | 7) ask -N 1 --gres "gpu:$(one_of a100:1 a100:2 a100:4 h100:1 h100:2 h100:4 h100:8)" -c "$(one_of 8 16 32)" --mem "$(one_of 64G 128G 256G)" -t "$days" ;;
    8 | 9) ask -N "$(one_of 2 2 4)" --ntasks-per-node 4 --gpus-per-node a100:4 -c 12 -t "$days" ;;
    10) ask -N "$(one_of 2 2 4)" --gpus-per-node h100:8 --exclusive --mem 0 -q "$(one_of normal high)" -t "$day" ;;
    11 | 12) ask -n "$(one_of 2 4 8)" --gpus-per-task 1 -c "$(one_of 4 8)" -t "$days" ;;
    13) ask --gpus "$(one_of 1 2 4 8)" -t "$days" ;;
    14 | 15) ask -N 1 --gres "gpu:$(one_of 1 2)" -c "$(one_of 12 16 24)" --gres-flags enforce-binding -t "$days" ;;
    16 | 17) ask -N 1 --gres "gpu:$(one_of 1 2 4)" --prefer h100 -t "$day" ;;
    18) ask -N "$(one_of 2 4)" --gpus-per-node 4 --switches 1@1-0 -t "$day" ;;
    19) ask -N 1 --gres "gpu:$(one_of 1 2)" --deadline "now+$(one_of 36 48)hours" -t "$day" ;;
    20) if chance 50; then ask -p cpu -n 8 -t "$day" : -p batch -N 1 --gres gpu:a100:2 -t "$day"; else ask -q high --gres gpu:4 -t "$day"; fi ;;
    21 | 22 | 23 | 24) ask -p mig --gres "gpu:$(one_of 1g.10gb:1 1g.10gb:1 3g.40gb:1 3g.40gb:1 a100:1 a100:2)" -t "$day" ;;
    25 | 26 | 27) ask -p infer --gres "shard:$(one_of 1 2 4 4)" -c "$(one_of 2 4)" -t "$day" ;;
    28 | 29) ask -p infer --gres "gpu:l40s:$(one_of 1 2)" -c 8 -t "$day" ;;
    30 | 31) ask -p cpu -N 1 -c "$(one_of 8 16 32)" --gres "scratch:$(one_of 100 400 800)" -t "$days" ;;
    32) ask -p cpu -n "$(one_of 16 32 64)" -t "$days" ;;
  esac
}

fill 190 ai_job
# One cloud node is powering up, and the others stay down until these jobs may begin.
who=dee:design
ask -p cloud --gres gpu:4 -t 240
for _ in 1 2; do ask -p cloud --gres gpu:2 -t 120 --begin now+3hours; done
site_snapshot

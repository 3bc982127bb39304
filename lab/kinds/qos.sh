# shellcheck shell=bash
# shellcheck disable=SC2154 # members is accounting.sh's
# QOS flags and factors, a partition's QOS, limits on billing, devices and licences, limits per node, minimums and budgets.
start_accounting
start_shared_cores <<END
AccountingStorageEnforce=limits,qos$(one_of ,safe ,safe '')
AccountingStorageTRES=gres/gpu,gres/gpu:a100,license/solver
GresTypes=gpu
Licenses=solver:40
PriorityType=priority/multifactor
PriorityFlags=$(one_of MAX_TRES FAIR_TREE)
PriorityWeightQOS=1000
PriorityWeightJobSize=20000
PriorityCalcPeriod=1
NodeName=n[01-12] CPUs=16 RealMemory=64000
NodeName=n[13-16] CPUs=16 RealMemory=64000 Gres=gpu:a100:4
NodeName=n[17-20] CPUs=16 RealMemory=64000 Gres=gpu:v100:4
PartitionName=short Nodes=n[01-08] MaxTime=2:00:00 MaxNodes=3
PartitionName=gpu Nodes=n[13-20] MaxTime=1-0 TRESBillingWeights=CPU=0.5,Mem=0.25G,GRES/gpu=6,License/solver=1
END
add_accounts
manage add qos capped MaxTRESPerUser=cpu="$(one_of 24 32)" MaxTRESPerNode=cpu=8
manage add qos wide Priority=30 Flags=OverPartQOS,PartitionMaxNodes,PartitionTimeLimit MaxTRESPerUser=cpu=96 \
  MaxTRESPerNode=cpu=16 LimitFactor=2
manage add qos devices MaxTRESPerUser=gres/gpu:a100="$(between 3 6)" MinTRESPerJob=gres/gpu=1 \
  MaxTRESPerAccount=billing="$(between 60 100)"
manage modify qos high set UsageFactor=2 Flags=UsageFactorSafe MaxWall=700 GrpTRESRunMins=cpu="$(between 20000 40000)"
manage modify qos low set Priority=50 UsageFactor=0 Flags=NoReserve
manage modify qos normal set MaxTRESPerUser=license/solver="$(between 3 5)" MaxTRESPerJob=node=3 \
  MaxTRESMinsPerJob=mem=20000000
for member in "${members[@]}"; do manage modify user "${member%:*}" Account="${member#*:}" set QOS+=wide; done
manage modify account biology set GrpTRESMins=cpu="$(between 6000 12000)"
manage modify account physics set GrpTRES=cpu="$(between 70 110)"
manage modify account design set GrpWall="$(between 300 500)"
manage modify user fay set MinPrioThresh="$(between 1200 2500)"
sleep 2 # slurmdbd passes the changes on to the controller in its own time
scontrol update PartitionName=short QOS=capped
scontrol update PartitionName=gpu QOS=devices
for _ in {1..150}; do
  member=$(one_of "${members[@]}")
  job=(-A "${member#*:}" -q "$(one_of normal normal normal high low wide)")
  if chance 20; then job+=(-L "solver:$(between 1 3)"); fi
  # Slurm refuses a few of these, as it does at any site.
  case $(between 1 4) in
    1) owner=${member%:*} submit_cores "${job[@]}" -p short ;;
    2) owner=${member%:*} submit "${job[@]}" -p gpu -N 1 -n "$(one_of 2 4 8)" -t "$(some_minutes)" \
      --mem "$(one_of 8G 16G 40G)" --gres="$(one_of gpu:a100:2 gpu:a100:4 gpu:v100:2 gpu:1 gpu:4 none)" ;;
    *) owner=${member%:*} submit_cores "${job[@]}" ;;
  esac || true
done
await_new_priorities
snapshot

# shellcheck shell=bash
# shellcheck disable=SC2154 # members is accounting.sh's
# Fair share under a random few PriorityFlags, with weights for nodes, licences and billing, and limits on accruing.
start_accounting
flags=$(one_of FAIR_TREE NO_FAIR_TREE DEPTH_OBLIVIOUS)
for flag in SMALL_RELATIVE_TO_TIME MAX_TRES NO_NORMAL_PART NO_NORMAL_ASSOC NO_NORMAL_QOS NO_NORMAL_TRES; do
  if chance 40; then flags+=,$flag; fi
done
start_shared_cores <<END
AccountingStorageEnforce=limits,qos
AccountingStorageTRES=license/solver
Licenses=solver:200
PriorityType=priority/multifactor
PriorityFlags=$flags
PriorityCalcPeriod=1
PriorityMaxAge=30
PriorityWeightAge=$(between 2000 9000)
PriorityWeightFairshare=$(between 10000 40000)
PriorityWeightJobSize=$(between 20000 90000)
PriorityWeightPartition=$(between 1000 4000)
PriorityWeightQOS=$(between 200 900)
PriorityWeightAssoc=$(between 100 400)
PriorityWeightTRES=CPU=$(between 100 400),Node=$(between 1000 4000),License/solver=3000,Billing=$(between 500 900)
NodeName=n[01-16] CPUs=16 RealMemory=64000
PartitionName=short Nodes=n[01-08] MaxTime=12:00:00 PriorityJobFactor=4 TRESBillingWeights=CPU=2,Mem=1.5G
END
add_accounts
manage modify qos normal set MaxJobsAccruePerUser="$(between 2 4)"
manage modify qos high set UsageFactor=2
manage modify account science set GrpJobsAccrue="$(between 4 8)"
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..90}; do
  member=$(one_of "${members[@]}")
  job=(-A "${member#*:}" -p "$(one_of batch batch short)" -q "$(one_of normal normal high low)")
  if chance 20; then job+=(-L "solver:$(between 1 3)"); fi
  owner=${member%:*} submit_cores "${job[@]}"
done
await_new_priorities
await_new_priorities
snapshot

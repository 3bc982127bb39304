# shellcheck shell=bash
# shellcheck disable=SC2154 # members is accounting.sh's
# Limits of associations and of QOS, some reached by the running jobs and some passed by a job on its own.
start_accounting
start_shared_cores <<END
AccountingStorageEnforce=limits,qos
NodeName=n[01-16] CPUs=16 RealMemory=64000
END
add_accounts
manage modify account science set GrpTRES=cpu="$(between 120 180)"
manage modify account physics set GrpJobs="$(between 4 8)"
manage modify account design set GrpTRES=node="$(between 8 12)"
manage modify user cy set MaxJobs="$(between 1 3)"
manage modify user dee set MaxWall="$(between 180 300)"
manage modify user eli set MaxTRESPerJob=cpu="$(one_of 24 32)"
manage modify qos high set MaxJobsPerUser="$(between 1 2)" MaxWall="$(between 200 400)"
manage modify qos low set MaxTRESPerUser=cpu="$(one_of 24 32 48)" MaxTRESPerJob=node=3
manage modify qos low set GrpTRES=cpu="$(between 64 96)"
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..90}; do
  member=$(one_of "${members[@]}")
  owner=${member%:*} submit_cores -A "${member#*:}" -q "$(one_of normal normal normal high low)"
done
snapshot

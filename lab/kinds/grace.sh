# shellcheck shell=bash
# Preemption by QOS on shared nodes. Low has a time of grace, normal is safe at first, and high preempts both.
start_accounting
start_shared_cores <<END
PreemptType=preempt/qos
PreemptMode=REQUEUE
PreemptParameters=$(one_of youngest_first strict_order reorder_count=3 send_user_signal)
AccountingStorageEnforce=associations,qos
NodeName=n[01-24] CPUs=16 RealMemory=64000
END
add_accounts
manage modify qos low set PreemptMode=cancel GraceTime="$(one_of 900 1800)"
manage modify qos normal set Preempt=low PreemptExemptTime="$(one_of 01:00:00 03:00:00)"
manage modify qos high set Preempt=low,normal
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..24}; do owner=$(one_of ada ben cy) submit_cores -q "$(one_of low low normal)" && sleep 0.3; done
backfill_pass
for _ in {1..50}; do owner=$(one_of ada ben cy) submit_cores -q "$(one_of low low normal normal high)"; done
sleep 45 # a job that has preempted may pick other victims after 40 s
snapshot

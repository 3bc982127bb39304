# shellcheck shell=bash
# Limits on the core-minutes that running jobs have left, for an account and for a QOS.
start_accounting
start_whole_nodes bf_window=2880 AccountingStorageEnforce=limits,qos
add_accounts
manage modify account science set GrpTRESRunMins=cpu="$(between 20000 40000)"
manage modify qos low set GrpTRESRunMins=cpu="$(between 8000 16000)"
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..70}; do
  submit_for_anyone -q "$(one_of normal normal low)" -N "$(one_of 1 1 2 2 4 8)" -t "$(some_minutes)"
done
snapshot

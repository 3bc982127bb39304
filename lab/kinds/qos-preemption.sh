# shellcheck shell=bash
# High preempts normal and low, and normal preempts low. Low is cancelled, and normal requeued.
start_accounting
start_whole_nodes bf_window=2880 PreemptType=preempt/qos PreemptMode=REQUEUE AccountingStorageEnforce=associations,qos
add_accounts
manage modify qos low set PreemptMode=cancel
manage modify qos normal set Preempt=low
manage modify qos high set Preempt=low,normal
sleep 2 # slurmdbd passes the changes on to the controller in its own time
for _ in {1..18}; do submit_for_anyone -q low -N "$(between 1 3)" -t "$(some_minutes)"; done
backfill_pass
for _ in {1..4}; do submit_for_anyone -N "$(between 2 4)" -t "$(some_minutes)"; done
backfill_pass
for _ in 1 2; do submit_for_anyone -q high -N "$(between 4 5)" -t "$(some_minutes)"; done
backfill_pass
for _ in {1..40}; do
  case $(between 1 5) in
    1) submit_for_anyone -q high -N "$(between 25 30)" -t "$(between 15 120)" ;;
    2) submit_for_anyone -N "$(between 18 26)" -t "$(between 15 120)" ;;
    *) submit_for_anyone -q low -N "$(one_of 1 2 2 4 6)" -t "$(some_minutes)" ;;
  esac
done
snapshot

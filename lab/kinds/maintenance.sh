# shellcheck shell=bash
# Drained nodes, a reservation of the whole cluster and one of a part.
start_whole_nodes bf_window=2880
for _ in 1 2; do
  scontrol update "NodeName=n$(between 10 24)" State=DRAIN Reason=repair
done
reserve outage "$(between 300 480)" "$(between 60 180)" Users=root Nodes=ALL Flags=MAINT
reserve class "$(between 45 100)" "$(between 90 180)" Users=root "Nodes=n[$(between 25 29)-32]"
for _ in {1..60}; do submit_whole_nodes; done
snapshot

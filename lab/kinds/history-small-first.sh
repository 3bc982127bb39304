# shellcheck shell=bash
# The workload of the kind history, and its start_accounting, under a policy that puts small jobs first.
source lab/inside/history.sh
seed_dice "history $2"
history_lab 20 2400 800 PriorityWeightJobSize=200000 PriorityFavorSmall=YES

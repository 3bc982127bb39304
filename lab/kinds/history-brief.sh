# shellcheck shell=bash
# As the kind history, with its start_accounting, but small enough to keep among the tests.
source lab/inside/history.sh
history_lab 06 200 230 PriorityWeightJobSize=2000

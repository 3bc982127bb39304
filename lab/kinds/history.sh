# shellcheck shell=bash
# A history of 2,400 short jobs, with start_accounting's fair share and limits, an outage and a reservation.
source lab/inside/history.sh
history_lab 20 2400 800 PriorityWeightJobSize=2000

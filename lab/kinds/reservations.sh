# shellcheck shell=bash
# Reservations with flags: magnetic, flexible, floating, overlapping, and the maintenance of one partition.
start_whole_nodes bf_window=2880 'PartitionName=small Nodes=n[29-32] MaxTime=1-0'
reserve magnet 0 "$(between 600 900)" Users=ben 'Nodes=n[01-04]' Flags=MAGNETIC
reserve loose 0 "$(between 300 600)" Users=cy 'Nodes=n[05-08]' Flags=FLEX
reserve course 0 "$(between 600 900)" Users=root 'Nodes=n[09-12]'
reserve guest 0 "$(between 600 900)" Users=dee 'Nodes=n[11-14]' Flags=OVERLAP
reserve ahead "$(between 100 200)" "$(between 60 120)" Users=root 'Nodes=n[25-28]' Flags=TIME_FLOAT
reserve repair "$(between 100 300)" "$(between 60 120)" Users=root 'Nodes=n[29-32]' Flags=MAINT
for _ in {1..60}; do
  case $(between 1 10) in
    1 | 2) owner=ben submit -N "$(between 1 6)" -t "$(between 20 200)" ;;
    3) owner=cy submit --reservation loose -N "$(between 1 8)" -t "$(some_minutes)" ;;
    4) owner=dee submit --reservation guest -N "$(between 1 4)" -t "$(between 20 120)" ;;
    5) submit -p small -N "$(between 1 4)" -t "$(some_minutes)" ;;
    *) submit_whole_nodes ;;
  esac
done
snapshot

# shellcheck shell=bash
# Backfill that plans licences, which it does differently on whole nodes (odd seeds) and on shared ones.
if (($2 % 2)); then
  start_whole_nodes bf_window=2880,bf_licenses Licenses=solver:6,mesher:2
  job=submit_whole_nodes
else
  printf '%s\n' Licenses=solver:6,mesher:2 'NodeName=n[01-16] CPUs=16 RealMemory=64000' >/run/licensed
  parameters=bf_licenses start_shared_cores </run/licensed
  job=submit_cores
fi
for _ in {1..60}; do
  case $(between 1 6) in
    1 | 2) $job -L "solver:$(between 1 5)" ;;
    3) $job -L "mesher:1,solver:$(between 1 2)" ;;
    *) $job ;;
  esac
done
snapshot

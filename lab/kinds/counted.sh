# shellcheck shell=bash
# Constraints that ask for so many nodes with a feature.
start_cluster <<END
SelectType=select/linear
SchedulerParameters=bf_interval=2,bf_window=2880
NodeName=n[01-08] CPUs=16 RealMemory=64000 Features=a
NodeName=n[09-16] CPUs=16 RealMemory=64000 Features=plain
NodeName=n[17-24] CPUs=16 RealMemory=64000 Features=b
PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0
END
for _ in {1..60}; do
  case $(between 1 5) in
    1) submit -N "$(between 3 6)" -C "$(one_of a b)*$(between 1 3)" -t "$(some_minutes)" ;;
    2) submit -N "$(between 4 6)" -C "[a*$(between 1 2)&b*$(between 1 2)]" -t "$(some_minutes)" ;;
    3) submit -N "$(between 1 4)" -C "$(one_of a b)" -t "$(some_minutes)" ;;
    *) submit -N "$(one_of 1 1 2 3 4 8)" -t "$(some_minutes)" ;;
  esac
done
snapshot

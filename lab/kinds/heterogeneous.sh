# shellcheck shell=bash
# shellcheck disable=SC2034 # parameters is read by start_shared_cores
# Heterogeneous jobs over two partitions whose parts have unlike priorities, and jobs with deadlines.
parameters=$(one_of '' '' bf_hetjob_prio=min bf_hetjob_prio=max bf_hetjob_prio=avg bf_hetjob_immediate)
start_shared_cores <<END
PriorityType=priority/multifactor
PriorityWeightJobSize=10000
NodeName=n[01-24] CPUs=16 RealMemory=64000
PartitionName=left Nodes=n[01-12] MaxTime=2-0
PartitionName=right Nodes=n[13-24] MaxTime=2-0
END
part() { echo "-p $1 -N $(one_of 1 1 2 3) --ntasks-per-node $(one_of 4 8 16) -t $minutes"; }
# shellcheck disable=SC2046 # a part is several words
for _ in {1..70}; do
  minutes=$(some_minutes)
  case $(between 1 10) in
    1 | 2) submit $(part left) : $(part right) ;;
    3) submit $(part right) : $(part left) : $(part left) ;;
    4) submit $(part "$(one_of left right)") --deadline "now+$(one_of 11 24)hours" --time-min 10 ;;
    *) submit_cores -p "$(one_of left right)" ;;
  esac
done
snapshot

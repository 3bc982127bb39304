# shellcheck shell=bash
# shellcheck disable=SC2034 # owner is read by submit
# Who shares a node with whom: oversubscription, one user or one MCS label to a node, and a cap on a partition's cores.
# Also jobs that want neighbours, or prefer a feature.
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=500
SchedulerParameters=bf_interval=2,bf_window=2880
MCSPlugin=mcs/group
MCSParameters=enforced,ondemandselect:ada|ben|cy
NodeName=n[01-08] Sockets=2 CoresPerSocket=8 RealMemory=64000 Features=old
NodeName=n[09-12] Sockets=2 CoresPerSocket=8 RealMemory=64000 Features=new
NodeName=f[1-4],y[1-4],o[1-4],m[1-4] Sockets=2 CoresPerSocket=8 RealMemory=64000
PartitionName=batch Nodes=n[01-12] Default=YES MaxTime=2-0
PartitionName=forced Nodes=f[1-4] OverSubscribe=FORCE:$(between 2 3)
PartitionName=willing Nodes=y[1-4] OverSubscribe=YES:2
PartitionName=owned Nodes=o[1-4] ExclusiveUser=YES
PartitionName=capped Nodes=m[1-4] MaxCPUsPerNode=12
PartitionName=rest Nodes=m[1-4]
END
for _ in {1..190}; do
  owner=$(one_of ada ben cy)
  part=(-N "$(one_of 1 1 1 2)" --ntasks-per-node "$(one_of 4 8 12)" -t "$(some_minutes)")
  case $(between 1 16) in
    1 | 2 | 3) submit -p forced "${part[@]}" ;;
    4 | 5) submit -p willing --oversubscribe "${part[@]}" ;;
    6) submit -p willing "${part[@]}" ;;
    7 | 8) submit -p owned "${part[@]}" ;;
    9 | 10) submit -p "$(one_of capped capped rest)" "${part[@]}" ;;
    11) submit --exclusive="$(one_of user mcs)" "${part[@]}" ;;
    12) submit --contiguous -N "$(between 2 4)" --ntasks-per-node 8 -t "$(some_minutes)" ;;
    13) submit --prefer new "${part[@]}" ;;
    *) submit_cores ;;
  esac
done
snapshot

# shellcheck shell=bash
# Nodes with and without hardware threads side by side, and cores kept for the system. The seed says in what unit
# they are handed out.
seed=$2
special=$([ $((seed % 5)) = 1 ] || echo CoreSpecCount=2) # Slurm refuses these beside whole sockets
units=(CR_CPU_Memory CR_Socket_Memory 'CR_Core_Memory,CR_ONE_TASK_PER_CORE' 'CR_Core_Memory,CR_LLN' CR_Core_Memory)
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=${units[seed % 5]}
DefMemPerCPU=1000
SchedulerParameters=bf_interval=2,bf_window=2880$([ $((seed % 5)) != 4 ] || echo ,pack_serial_at_end)
NodeName=n[01-06] Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000
NodeName=t[01-06] Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=128000
NodeName=c[01-02] CPUs=16 Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=64000
NodeName=s[01-02] Sockets=2 CoresPerSocket=10 ThreadsPerCore=2 RealMemory=128000 $special MemSpecLimit=4096
PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0
END
for _ in {1..110}; do
  case $(between 1 8) in
    1) submit -n "$(one_of 1 1 3 5 21)" -t "$(some_minutes)" ;;
    2) submit -n "$(between 1 6)" -c "$(one_of 2 3 4)" -t "$(some_minutes)" ;;
    3) submit -n "$(one_of 2 4 8 12)" "$(one_of --threads-per-core=1 --ntasks-per-core=1)" -t "$(some_minutes)" ;;
    *) submit_cores ;;
  esac
done
snapshot

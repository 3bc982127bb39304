# shellcheck shell=bash
# The rarer ways to ask: ranges of nodes and of time, scratch disk, GPUs by job or task, two partitions, reservations.
start_shared_cores <<END
GresTypes=gpu
NodeName=cpu[01-08] CPUs=16 RealMemory=64000 TmpDisk=10000
NodeName=cpu[09-12] CPUs=16 RealMemory=64000 TmpDisk=500000
NodeName=gpu[1-4] CPUs=32 RealMemory=256000 Weight=10 Gres=gpu:a100:4
PartitionName=left Nodes=cpu[01-06] MaxTime=1-0
PartitionName=right Nodes=cpu[07-12] MaxTime=1-0
END
reserve course 0 "$(between 600 900)" Users=ben 'Nodes=cpu[01-02]'
reserve exam "$(between 60 120)" "$(between 120 240)" Users=ben 'Nodes=cpu[03-04]'
reserve nightly "$(between 200 400)" "$(between 45 90)" Users=root 'Nodes=cpu[11-12]' Flags=DAILY
for _ in {1..90}; do
  minutes=$(some_minutes)
  case $(between 1 14) in
    1) submit -N "$(one_of 1-2 2-4 3-6)" --exclusive -t "$minutes" ;;
    2) submit_cores --time-min "$(between 10 15)" ;;
    3) submit_cores --tmp 100G ;;
    4) submit --gpus "$(between 1 6)" -t "$minutes" ;;
    5) submit -n "$(between 1 4)" --gpus-per-task "$(between 1 2)" -t "$minutes" ;;
    6) submit -N 1 --gpus "$(between 1 4)" --cpus-per-gpu "$(one_of 2 4 8)" -t "$minutes" ;;
    7) submit -N 1 --gres "gpu:$(between 1 3)" --mem-per-gpu "$(one_of 16G 80G)" -t "$minutes" ;;
    8) submit_cores -p left,right ;;
    9) owner=ben submit --reservation "$(one_of course course course exam)" -N "$(between 1 2)" --exclusive -t "$(between 20 120)" ;;
    *) submit_cores ;;
  esac
done
snapshot

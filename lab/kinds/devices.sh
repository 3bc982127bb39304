# shellcheck shell=bash
# GPUs bound to sockets and of two types on a node, MPS, a counted resource and one that is never used up, with no
# switches. Jobs ask for GPUs in each of Slurm's ways.
touch /run/gpus/{0..3}
cat >/etc/slurm/gres.conf <<END
NodeName=a[1-8] Name=gpu Type=a100 File=/run/gpus/[0-1] Cores=0-15
NodeName=a[1-8] Name=gpu Type=a100 File=/run/gpus/[2-3] Cores=16-31
NodeName=x[1-3] Name=gpu Type=v100 File=/run/gpus/[0-1] Cores=0-15
NodeName=x[1-3] Name=gpu Type=t4 File=/run/gpus/[2-3] Cores=16-31
NodeName=p[1-2] Name=gpu Type=l4 File=/run/gpus/[0-1]
NodeName=p[1-2] Name=mps Count=200
NodeName=c[1-4] Name=nvme Count=1000 Flags=CountOnly
END
# "gres=" is in lower case so that place_nodes leaves gres.conf alone.
start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=2000
SchedulerParameters=bf_interval=2,bf_window=2880
GresTypes=gpu,mps,nvme,lustre
NodeName=a[1-8] Sockets=2 CoresPerSocket=16 RealMemory=256000 gres=gpu:a100:4
NodeName=x[1-3] Sockets=2 CoresPerSocket=16 RealMemory=128000 gres=gpu:v100:2,gpu:t4:2
NodeName=p[1-2] Sockets=2 CoresPerSocket=16 RealMemory=128000 gres=gpu:l4:2,mps:200
NodeName=c[1-2] Sockets=2 CoresPerSocket=8 RealMemory=64000 gres=nvme:1000
NodeName=c[3-4] Sockets=2 CoresPerSocket=8 RealMemory=64000 gres=nvme:1000,lustre:no_consume:4
PartitionName=batch Nodes=a[1-8],x[1-3] Default=YES MaxTime=2-0
PartitionName=mps Nodes=p[1-2] MaxTime=2-0
PartitionName=cpu Nodes=c[1-4] MaxTime=2-0
END
for _ in {1..130}; do
  minutes=$(some_minutes)
  case $(between 1 14) in
    1 | 2) submit -N 1 --gres "gpu:$(one_of 1 1 2 3)" -c "$(one_of 4 8 12 20)" -t "$minutes" ;;
    3) submit -N 1 --gres "gpu:$(one_of a100:2 v100:1 t4:1 t4:2 v100:1,gpu:t4:1)" -c 4 -t "$minutes" ;;
    4) submit -N 1 --gres "gpu:$(between 1 2)" -c "$(one_of 8 12 16)" --gres-flags enforce-binding -t "$minutes" ;;
    5) submit --gpus "$(between 1 6)" -t "$minutes" ;;
    6) submit -N 2 --gpus "$(between 3 6)" --cpus-per-gpu 4 -t "$minutes" ;;
    7) submit -n "$(between 2 6)" --gpus-per-task 1 -c 4 -t "$minutes" ;;
    8) submit -N 1 --gres "gpu:$(between 1 3)" --mem-per-gpu "$(one_of 16G 60G)" -t "$minutes" ;;
    9) submit -n "$(one_of 4 8 16)" -t "$minutes" ;;
    10 | 11) submit -p mps --gres "mps:$(one_of 25 50 100)" -t "$minutes" ;;
    12 | 13) submit -p cpu -c 4 --gres "nvme:$(one_of 200 500 900)" -t "$minutes" ;;
    14) submit -p cpu -c 8 --gres lustre:2 -t "$minutes" ;;
  esac
done
snapshot

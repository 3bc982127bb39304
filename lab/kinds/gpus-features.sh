# shellcheck shell=bash
# Unlike nodes with weights, GPUs and features.
start_shared_cores <<END
GresTypes=gpu
NodeName=cpu[01-08] CPUs=16 RealMemory=64000 Weight=1 Features=intel,ib
NodeName=cpu[09-14] CPUs=32 RealMemory=128000 Weight=2 Features=amd,ib
NodeName=fat[1-2] CPUs=32 RealMemory=512000 Weight=10 Features=intel,bigmem
NodeName=gpu[1-4] CPUs=32 RealMemory=256000 Weight=20 Features=amd Gres=gpu:a100:4
END
for _ in {1..100}; do
  case $(between 1 10) in
    1 | 2) submit -N 1 -n "$(one_of 1 4 8)" --gres "gpu:$(between 1 4)" -t "$(some_minutes)" ;;
    3) submit -N "$(between 1 3)" --ntasks-per-node 4 --gres gpu:a100:4 -t "$(some_minutes)" ;;
    4) submit -N 1 -n "$(one_of 4 16)" --mem 300G -C bigmem -t "$(some_minutes)" ;;
    5 | 6) submit_cores -C "$(one_of ib 'intel&ib' 'amd|bigmem' '[intel|amd]')" ;;
    *) submit_cores ;;
  esac
done
snapshot

# shellcheck shell=bash
# One queue in every form that Slurm prints it in, and host lists as Slurm and Slipway each expand them.
start_shared_cores <<END
GresTypes=gpu
NodeName=cpu[01-10] CPUs=16 RealMemory=64000 Features=ib
NodeName=gpu[1-2] CPUs=32 RealMemory=256000 Weight=10 Gres=gpu:a100:4
PartitionName=private Nodes=cpu[09-10] MaxTime=1-0 Hidden=YES
END
reserve upgrade 600 60 Users=root 'Nodes=cpu[01-04]' Flags=MAINT
scontrol update NodeName=cpu08 State=DRAIN Reason='bad disk'
for id in {1..60}; do
  case $((id < 4 ? 0 : $(between 1 12))) in
    1) submit_cores --hold ;;
    2) submit_cores -d "afterany:$(between 1 $((id - 1)))" ;;
    3) submit -N 1 --gres "gpu:$(between 1 4)" -t "$(some_minutes)" ;;
    4) submit_cores -J 'a b=c|d' ;;
    5) submit -p private -n 4 -t "$(some_minutes)" ;;
    *) submit_cores ;;
  esac
done
submit -n 8 -t 50 --array 1-12%3
snapshot_as text

cd capture || exit
slipway capture -o captured
mkdir json queue-json tables
for form in json queue-json tables; do cp text/{now,config}.txt "$form"; done
for what in jobs nodes partitions reservations; do scontrol -a --json show "$what" >"json/$what.json"; done
squeue -a --json >queue-json/squeue.json
sinfo -a --json >queue-json/sinfo.json
squeue -a -o %all >tables/squeue.txt
sinfo -a -N -o %all >tables/sinfo.txt
cp text/reservations.txt queue-json
cp text/reservations.txt tables

# Ranges with and without padding, across a power of ten, in several places of a name.
range() {
  local first width
  first=$(one_of 0 1 7 8 95 "$(between 0 1200)") width=$(one_of 1 1 2 3 4)
  printf '%0*d' "$width" "$first"
  [ "$(between 1 4)" = 1 ] || printf -- '-%0*d' "$width" $((first + $(between 0 12)))
}

term() {
  local ranges
  ranges=$(range)
  while [ "$(between 1 3)" = 1 ]; do ranges+=,$(range); done
  case $(between 1 6) in
    1) one_of login n7 a-b.c ;;
    2) echo "r[$ranges]n[$(range)]" ;;
    *) echo "$(one_of n cn- gpu0 x1y)[$ranges]" ;;
  esac
}

for _ in {1..200}; do
  list=$(term)
  while [ "$(between 1 3)" = 1 ]; do list+=,$(term); done
  echo "$list" >>lists.txt
  scontrol show hostnames "$list" >>hosts-slurm.txt
  slipway hosts "$list" >>hosts-slipway.txt
done

# shellcheck shell=bash
# Every setting that Slipway can export, at each end of its range, through the export and into the controller.
# shellcheck source=lab/inside/reconfigure.sh
source lab/inside/reconfigure.sh

# The lines that an export rewrites all hold something that it must keep.
kept=(bf_continue max_rpc_cnt=150 CR_PACK_NODES node=300)
start_accounting # without it, Slurm tracks no GPUs
start_cluster <<'END'
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory,CR_Pack_Nodes
SchedulerParameters=bf_continue,max_rpc_cnt=150,bf_node_space_size=400
PriorityType=priority/multifactor
PriorityWeightTRES=Node=300
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
GresTypes=gpu
AccountingStorageTRES=gres/gpu
DefMemPerCPU=1000
SlurmctldDebug=debug
NodeName=n1 CPUs=4 RealMemory=8000 Gres=gpu:a100:2
PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0 TRESBillingWeights=CPU=2,Node=7
END
cp /etc/slurm/slurm.conf /run/site.conf
mkdir capture/exports

# Saves the site into the folder $1, with the value that Slipway reads there for each setting. A comma in one becomes a semicolon.
look() {
  local topic
  mkdir -p "$1"
  date +%FT%T >"$1/now.txt"
  for topic in config nodes partitions jobs; do scontrol show "$topic" >"$1/$topic.txt"; done
  slipway export "$1" --ranges --format csv | tr -d '\r' |
    sed -E ':quoted; s/("[^",]*),([^"]*")/\1;\2/; t quoted; s/"//g' >"$1.csv"
}

# What Slipway read for a key, given the folder.
value_in() {
  awk -F , -v key="$2" '$1 == key { print $2 }' "$1.csv"
}

verdict() {
  printf '%s\t%s\t%s\t%s\n' "$@" >>capture/trials.tsv
}

# The keys that scontrol shows with other values than before, and that the script $1 does not set.
side_effects() {
  diff before/config.txt after/config.txt | sed -n 's/^> \([A-Za-z]*\) *=.*/\1/p' |
    grep -vixE "BOOT_TIME|$(lines_of "$1" | cut -d = -f 1 | paste -sd '|')" || true
}

# The complaints, but for one that a note in the script $1 foretells.
unannounced() {
  local foretold
  foretold=$(sed -n 's/^# Note: Slurm logs an error for \(.*\), though.*/\1/p' "$1")
  complaints | grep -vF "${foretold:-no such complaint}" || true
}

# judge KEY VALUE SCRIPT
judge() {
  local expected=${2//,/;} own=$1 read item
  read=$(value_in after "$1")
  # Slurm has no word for these, and is given the most that it takes.
  [[ $1=$2 != @(jobs-tested|main-depth)=unlimited ]] || expected=$(awk -F , -v key="$1" '$1 == key { print $4 }' site.csv)
  [ -z "$(unannounced "$3")" ] || { echo "logged: $(unannounced "$3" | head -n 1)"; return; }
  [ "$read" = "$expected" ] || { echo "reads back as $read"; return; }
  [ -z "$(side_effects "$3")" ] || { echo "also changes $(side_effects "$3" | xargs)"; return; }
  # This flag implies the classic algorithm, in Slurm as in Slipway.
  [ "$2" != DEPTH_OBLIVIOUS ] || own+='|fair-share'
  diff <(cut -d , -f 1,2 before.csv | grep -vE "^($own),") <(cut -d , -f 1,2 after.csv | grep -vE "^($own),") >&2 ||
    { echo "changes another setting"; return; }
  for item in "${kept[@]}"; do grep -qi "$item" after/config.txt || { echo "loses $item"; return; }; done
  grep -qi 'TRESBillingWeights=.*node=7' after/partitions.txt || { echo "loses the charge for a node"; return; }
  echo ok
}

# try KEY VALUE: goes from the site as it is in before/ to that value, and leaves it there.
try() {
  local script=capture/exports/$1=${2//\//-}.sh
  slipway export before --set "$1=$2" >"$script"
  [ -n "$(lines_of "$script")" ] || { verdict value "$1" "$2" "is not exported"; return; }
  edit_configuration "$script"
  if grep -q 'then restart slurmctld' "$script"; then
    reconfigure || true
    look after
    if [ "$(value_in after "$1")" = "$2" ]; then verdict restart "$1" "$2" "was not needed"; else verdict restart "$1" "$2" ok; fi
    restart || { verdict value "$1" "$2" "the controller does not start"; return; }
  fi
  reconfigure || { verdict value "$1" "$2" "refused: $(complaints | head -n 1)"; return; }
  look after
  verdict value "$1" "$2" "$(judge "$1" "$2" "$script")"
  become after
}

become() {
  rm -rf before
  cp -r "$1" before
  cp "$1.csv" before.csv
}

back_to_site() {
  cp /run/site.conf /etc/slurm/slurm.conf
  restart
  become site
}

# Each value once, and the site's own last, so that every one is a change.
values_of() {
  local key=$1 present=$2
  shift 2
  case $key in
    other-weights) set -- gres/gpu=-2.5,node=300 ;;
    priority-flags) set -- ACCRUE_ALWAYS CALCULATE_RUNNING INCR_ONLY MAX_TRES SMALL_RELATIVE_TO_TIME DEPTH_OBLIVIOUS none ;;
  esac
  printf '%s\n' "$@" | awk -v own="$present" '$0 == own { last = 1; next } $0 != "" && !seen[$0]++; END { if (last) print own }'
}

restart
look site
while IFS=, read -r -u 3 key present least most others _; do
  back_to_site
  # shellcheck disable=SC2086 # a list of words
  for value in $(values_of "$key" "$present" "$most" "$least" $others); do try "$key" "$value"; done
done 3< <(tail -n +2 site.csv)

# The ranges are no narrower than Slurm's, and the log does show a value that it throws away.
for key in backfill-window resolution jobs-tested array-promises backfill-interval table-size starts-per-pass \
  promises-per-partition least-priority least-age pass-time; do
  back_to_site
  most=$(awk -F , -v key="$key" '$1 == key { print $4 }' site.csv)
  edit_configuration "capture/exports/$key=$most.sh"
  item=$(comm -13 <(parameters /run/site.conf) <(parameters /etc/slurm/slurm.conf))
  beyond=${item%=*}=$((${item#*=} + 1))
  sed -i "s/$item/$beyond/" /etc/slurm/slurm.conf
  reconfigure
  if complaints | grep -q "Invalid.*${item%=*}"; then verdict beyond "$key" "$beyond" ok; else verdict beyond "$key" "$beyond" "was taken"; fi
done
cp site/config.txt capture

# shellcheck shell=bash
# Six edits in turn. Slipway predicts each from a snapshot, and what it exports is then done to the real Slurm.
start_whole_nodes bf_window=2880
for _ in {1..65}; do submit_whole_nodes; done

# rehearse NAME OPTION...
rehearse() {
  local folder=capture/$1 line
  snapshot_as "$1-before"
  mkdir "$folder"
  slipway export "$folder-before" "${@:2}" >"$folder/apply.sh"
  while read -r line; do
    sed -i "s/^${line%%=*}=.*/$line/" /etc/slurm/slurm.conf
    scontrol reconfigure
  done < <(sed -n 's/^#   //p' "$folder/apply.sh")
  sh -e "$folder/apply.sh"
  snapshot
  mv capture/*.txt "$folder"
  # Jobs that the edit lets start are running by now, and Slurm's later passes plan around them.
  slipway plan "$folder-before" --at "$(cat "$folder/now.txt")" --format csv >"$folder/unchanged.csv"
  slipway plan "$folder-before" --at "$(cat "$folder/now.txt")" --format csv "${@:2}" >"$folder/predicted.csv"
}

# The Nth job in the queue.
waiting() {
  squeue -h -t PENDING -r -S i -o '%i %r' | awk -v n="$1" '$2 !~ /Held/ && ++seen == n { print $1 }'
}

snapshot
rehearse hold --do "scontrol hold $(waiting 1)"
rehearse drain --do 'scontrol update NodeName=n[05-08] State=DRAIN'
rehearse reservation --do 'scontrol create reservation StartTime=now+600minutes Duration=180 Nodes=n[17-32] Flags=MAINT'
rehearse limit --do "scontrol update JobId=$(waiting 2) TimeLimit=700"
rehearse job --do 'sbatch -N 6 -t 45 -o /dev/null /run/job infinity'
rehearse window --set bf_window=720

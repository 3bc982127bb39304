# shellcheck shell=bash
# Configures and starts the controller and the nodes.

users=(ada ben cy dee eli fay)

echo '127.0.0.1 localhost' >/etc/hosts
for user in "${users[@]}"; do useradd --no-log-init --no-create-home --home-dir /tmp "$user"; done
install -d -o slurm /run/slurm /run/slurm/state
mkdir -p /etc/slurm /run/nodes /run/gpus

# await SECONDS COMMAND...: repeats the command until it succeeds.
await() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    [ "$SECONDS" -lt "$deadline" ] || { echo "gave up waiting for: $*" >&2; return 1; }
    sleep 0.3
  done
}

# Reads the lines of slurm.conf that make this cluster what it is, and returns when every node is idle.
start_cluster() {
  cat - >>/etc/slurm/slurm.conf
  cat >>/etc/slurm/slurm.conf <<END
ClusterName=lab
SlurmctldHost=localhost
SlurmUser=slurm
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/pgid
PropagateResourceLimits=NONE
MailProg=/bin/true
PrivateData=cloud
SlurmdParameters=config_overrides
StateSaveLocation=/run/slurm/state
SlurmctldPidFile=/run/slurm/slurmctld.pid
SlurmctldLogFile=/run/slurm/slurmctld.log
SlurmdSpoolDir=/run/nodes/%n
SlurmdPidFile=/run/nodes/%n.pid
SlurmdLogFile=/run/slurm/slurmd.log
END
  echo CgroupPlugin=cgroup/v1 >/etc/slurm/cgroup.conf # never used; v2 would make slurmd look for systemd
  local node daemons=()
  place_nodes
  slurmctld -i
  for node in "${daemons[@]}"; do slurmd -N "$node"; done
  await 60 all_idle
}

# Every node but a CLOUD one is a slurmd on a port of its own, with empty files for its GPUs. Fills daemons.
place_nodes() {
  local line lines names first
  mapfile -t lines </etc/slurm/slurm.conf
  for line in "${lines[@]}"; do
    if [[ $line != *State=CLOUD* && $line =~ ^NodeName=([^ ]+) ]]; then
      names=${BASH_REMATCH[1]} first=$((20000 + ${#daemons[@]}))
      mapfile -t -O "${#daemons[@]}" daemons < <(scontrol show hostnames "$names")
      line+=" NodeHostname=localhost Port=[$first-$((20000 + ${#daemons[@]} - 1))]"
      if [[ $line =~ Gres=gpu:([^:]+):([1-8]) ]]; then
        touch /run/gpus/{1..8}
        echo "NodeName=$names Name=gpu Type=${BASH_REMATCH[1]} File=/run/gpus/[1-${BASH_REMATCH[2]}]" \
          >>/etc/slurm/gres.conf
      fi
    fi
    echo "$line"
  done >/run/slurm.conf
  mv /run/slurm.conf /etc/slurm/slurm.conf
}

all_idle() {
  [[ $(sinfo -h -o %t | sort -u) =~ ^idle~?$ ]]
}

# The plain cluster of several kinds: 32 like nodes, given out whole. $1 holds further scheduler parameters; further
# lines of slurm.conf follow as arguments.
start_whole_nodes() {
  printf '%s\n' SelectType=select/linear "SchedulerParameters=bf_interval=2,$1" \
    'NodeName=n[01-32] CPUs=16 RealMemory=64000' \
    'PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0' "${@:2}" | start_cluster
}

# Reads the nodes, and any other lines, of a cluster whose jobs share nodes. $parameters go to the scheduler.
start_shared_cores() {
  {
    printf '%s\n' SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory DefMemPerCPU=1000 \
      "SchedulerParameters=bf_interval=2,bf_window=2880${parameters:+,$parameters}"
    cat
    echo 'PartitionName=batch Nodes=ALL Default=YES MaxTime=2-0'
  } | start_cluster
}

# reserve NAME MINUTES_FROM_NOW MINUTES SETTING...
reserve() {
  scontrol create reservation "ReservationName=$1" "StartTime=now+$2minutes" "Duration=$3" "${@:4}"
}

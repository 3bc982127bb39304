# shellcheck shell=bash
# shellcheck disable=SC2154 # people is site.sh's
# Minutes in the life of a site, and what its accounting remembers of them.
source lab/inside/site.sh

ids=()

# start_site NODES LINE...: the lines are those of slurm.conf that make the policy.
start_site() {
  start_accounting
  start_cluster <<END
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=2000
AuthInfo=cred_expire=10
SchedulerParameters=bf_interval=10,bf_continue,bf_window=60,bf_resolution=10,sched_interval=20,batch_sched_delay=0
AccountingStorageEnforce=associations,limits,qos
PriorityType=priority/multifactor
PriorityCalcPeriod=1
PriorityDecayHalfLife=10
PriorityMaxAge=10
PriorityWeightFairshare=10000
PriorityWeightAge=10000
PriorityWeightQOS=4000
$(printf '%s\n' "${@:2}")
NodeName=n[01-$1] Sockets=2 CoresPerSocket=16 RealMemory=128000
PartitionName=batch Nodes=ALL Default=YES MaxTime=10
END
  manage modify qos normal set Priority=10 MaxTRESPerUser=cpu=160
  manage add qos high Priority=40 MaxJobsPerUser=2
  add_people normal,high
  manage modify user cy set MaxJobs=24
  sleep 2 # slurmdbd passes the changes on to the controller in its own time
}

# workload JOBS SECONDS: the jobs, and what befalls the machine meanwhile.
workload() {
  cat <<END
0 control - create reservation ReservationName=course StartTime=now+$(($2 * 65 / 100)) Duration=2 Nodes=n[01-02] Users=fay
$(($2 * 12 / 100)) begin -
$(($2 * 30 / 100)) control - update NodeName=n[03-04] State=DRAIN Reason=firmware
$(($2 * 45 / 100)) control - update NodeName=n05 State=DOWN Reason=power
$(($2 * 50 / 100)) control - update NodeName=n[03-04] State=RESUME
$(($2 * 60 / 100)) submit $(($1 + 1)) fay:science 30 -N 2 --exclusive -t 1 --reservation course
$(($2 * 62 / 100)) control - update NodeName=n05 State=RESUME
END
  awk -v people="${people[*]}" -v jobs="$1" -v span="$2" -v x="$(between 1 2000000000)" -f lab/inside/history.awk
}

# submit_numbered NAME USER:ACCOUNT RUN_TIME OPTION...
submit_numbered() {
  # shellcheck disable=SC2034 # read by ask
  local name=$1 who=$2 lasts=$3 options=("${@:4}") last=
  if [[ ${options[-1]} == after=* ]]; then options[-1]=--dependency=afterany:${ids[${options[-1]#*=}]}; fi
  ask -J "job$name" "${options[@]}"
  ids[name]=$last
}

# Does each line of a workload at its second.
live() {
  local second verb name rest words late=0 zero=$((EPOCHSECONDS + 1))
  while read -r second verb name rest; do
    while ((EPOCHSECONDS < zero + second)); do sleep 0.2; done
    late=$((EPOCHSECONDS - zero - second > late ? EPOCHSECONDS - zero - second : late))
    read -ra words <<<"$rest"
    case $verb in
      submit) submit_numbered "$name" "${words[@]}" ;;
      release) scontrol release "${ids[name]}" ;;
      cancel) scancel --quiet --state PENDING "${ids[name]}" || true ;; # it may have started
      requeue) [ -z "$(squeue -h -t RUNNING -j "${ids[name]}")" ] || scontrol requeue "${ids[name]}" || true ;;
      control) scontrol "${words[@]}" ;;
      begin) date +HistoryStart=%FT%T >capture/history.txt ;;
    esac
  done
  echo "no action was more than $late seconds late"
}

all_accounted() {
  [[ ! $(sacct -a -X -n -P -S now-1days -o State) =~ RUNNING|PENDING ]]
}

# What 'slipway capture --history' asks.
save_history() {
  save
  rm capture/{jobs,sprio}.txt
  sacct -a -X -D -P -S now-1days \
    -o JobID,JobName,User,Account,QOS,Partition,Submit,Eligible,Start,End,Timelimit,NNodes,NCPUS,ReqTRES,AllocTRES,State,NodeList,Reservation \
    >capture/sacct.txt
  sacctmgr -P show events Event=Node Start=now-1days format=NodeName,TimeStart,TimeEnd,State,Reason >capture/events.txt
  sacctmgr -P show reservations Start=now-1days format=Name,TimeStart,TimeEnd,NodeName,Flags,TRES >capture/past-reservations.txt
  save_logs
}

# history_lab NODES JOBS SECONDS LINE...
history_lab() {
  start_site "$1" "${@:4}"
  workload "$2" "$3" | sort -s -n -k 1,1 >capture/logs/workload.log
  live <capture/logs/workload.log
  until queue_is_empty; do sleep 3; done
  await 60 all_accounted
  save_history
}

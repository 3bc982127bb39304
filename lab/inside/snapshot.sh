# shellcheck shell=bash
# Saves what Slurm's commands print, at a moment when its plan is the plan for the state saved.

# Takes snapshots until neither a backfill pass nor the saving changed any job.
snapshot() {
  local before
  backfill_pass
  for _ in {1..15}; do
    before=$(job_states)
    backfill_pass
    save
    if grep -q launch_failed capture/jobs.txt; then echo "a node failed to launch a job" >&2; return 1; fi
    [ "$(job_states)" != "$before" ] || [[ $before == *COMPLETING* ]] || return 0
  done
  echo "the queue never came to rest" >&2
  return 1
}

job_states() {
  squeue -h -S i -o '%i %T %Q %N'
}

backfill_pass() {
  local passes
  passes=$(passes_so_far)
  # Backfill skips its turn unless something was updated, even to the value it had.
  nudge
  await 5 passes_exceed "$passes" 2>/dev/null ||
    [ -z "$(eligible_jobs)" ] || # with none, Slurm counts no pass
    await "${longest_pass:-60}" passes_exceed "$passes"
}

nudge() {
  scontrol update PartitionName=batch State=UP
}

eligible_jobs() {
  squeue -h -t PENDING -o '%i %r' | grep -vE 'Dependency|BeginTime|JobHeld|JobArrayTaskLimit' || true
}

passes_so_far() {
  sdiag | sed -n '/^Backfilling stats/,$ s/^\s*Total cycles: *//p'
}

passes_exceed() {
  [ "$(passes_so_far)" -gt "$1" ]
}

save() {
  local topic
  date +%FT%T >capture/now.txt
  for topic in jobs nodes; do scontrol -d show "$topic" >"capture/$topic.txt"; done
  for topic in partitions reservations licenses config; do scontrol show "$topic" >"capture/$topic.txt"; done
  [ ! -f /etc/slurm/topology.conf ] || scontrol show topology >capture/topology.txt
  sdiag >capture/sdiag.txt
  [ -f /run/slurm/slurmdbd.pid ] || return 0
  scontrol show assoc_mgr >capture/assoc_mgr.txt
  sacctmgr -P show qos >capture/qos.txt
  sacctmgr -P show qos format=Name,Preempt,PreemptMode,LimitFactor >capture/qos-factors.txt
  sshare -a -l -P >capture/sshare.txt
  sprio -l >capture/sprio.txt
  sacct -a -X -P -S now-1days \
    -o JobID,JobName,User,Account,QOS,Partition,Submit,Start,End,Timelimit,NNodes,NCPUS,ReqMem,AllocTRES,State,NodeList \
    >capture/sacct.txt
}

# One more pass, traced. It shows whether Slurm keeps to its own plan, and logs/ shows how it came to it.
save_next_pass() {
  scontrol setdebug verbose
  scontrol setdebugflags +Backfill
  backfill_pass
  mkdir capture/outcome
  scontrol -d show jobs >capture/outcome/next-pass.txt
  save_logs
}

save_logs() {
  cp /run/slurm/slurmctld.log /etc/slurm/*.conf capture/logs
}

# Lets the queue drain, and records when and where each job really ran. The subfolder keeps it out of the snapshot.
save_outcome() {
  await 900 queue_is_empty
  mkdir capture/outcome
  squeue -h -t all -S i -o '%i %S %e %N %A' >capture/outcome/starts.txt
}

# One of a series, in a subfolder of that name.
snapshot_as() {
  snapshot
  mkdir "capture/$1"
  mv capture/*.txt "capture/$1"
}

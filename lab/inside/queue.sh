# shellcheck shell=bash
# Submits jobs, and waits for what happens to them.

printf '#!/bin/sh\nexec sleep "$@"\n' >/run/job

# submit OPTION...: a job of $owner that sleeps for $lasts seconds, or until it is ended.
submit() {
  local user=${owner:-ada}
  setpriv --reuid "$user" --regid "$user" --clear-groups \
    sbatch --quiet -D /tmp -o /dev/null "$@" /run/job "${lasts:-infinity}"
}

# A time limit in minutes: mostly a few hours, and never so short that the job ends while the lab lives.
some_minutes() {
  between 15 "$(one_of 60 240 240 600)"
}

submit_whole_nodes() {
  submit -N "$(one_of 1 1 1 2 2 3 4 4 6 8 12 16)" -t "$(some_minutes)" "$@"
}

# One of the usual ways to ask for cores and memory. Every one fits on four nodes of 16 CPUs and 64 GB.
submit_cores() {
  local shape
  case $(between 1 6) in
    1 | 2) shape=(-n "$(one_of 1 2 4 8 12 24 48)") ;;
    3) shape=(-N 1 -n "$(one_of 1 4 8 16)" --mem "$(one_of 2G 8G 16G 40G)") ;;
    4 | 5) shape=(-N "$(between 1 4)" --ntasks-per-node "$(one_of 4 8 16)") ;;
    6) shape=(-N "$(between 1 4)" --exclusive) ;;
  esac
  submit "${shape[@]}" -t "$(some_minutes)" "$@"
}

queue_is_empty() {
  [ -z "$(squeue -h)" ]
}

# Slurm works priorities out afresh once a PriorityCalcPeriod, which is a minute at the least.
await_new_priorities() {
  await 90 priorities_differ_from "$(priorities)"
}

priorities() {
  squeue -h -t all -S i -o '%i %Q'
}

priorities_differ_from() {
  sleep 1
  [ "$(priorities)" != "$1" ]
}

has_started() {
  [ -n "$(squeue -h -t RUNNING -n "$1")" ]
}

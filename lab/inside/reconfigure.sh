# shellcheck shell=bash
# Does to slurm.conf and the controller what an exported script tells an admin to.

controller_log=/run/slurm/slurmctld.log

# The lines of configuration in the script $1.
lines_of() {
  awk '/^# Put these lines/ { on = 1; next } !/^#   / { on = 0 } on { print substr($0, 5) }' "$1"
}

edit_configuration() {
  local line partition assignment conf=/etc/slurm/slurm.conf
  while read -r line; do
    if [[ $line == *' ...' ]]; then
      read -r partition assignment _ <<<"$line"
      sed -i "/^$partition /s|${assignment%%=*}=[^ ]*|$assignment|" "$conf"
    else
      sed -i "/^${line%%=*}=/Id" "$conf"
      echo "$line" >>"$conf"
    fi
  done < <(lines_of "$1")
}

# The SchedulerParameters of the file $1, one to a line.
parameters() {
  sed -n 's/^SchedulerParameters=//p' "$1" | tr , '\n' | sort
}

reconfigure() {
  : >"$controller_log"
  timeout 30 scontrol reconfigure && schedulers_have_read
}

restart() {
  local old
  old=$(cat /run/slurm/slurmctld.pid)
  if kill "$old"; then await 30 is_gone "$old"; fi
  : >"$controller_log"
  slurmctld -i && await 30 answers && schedulers_have_read
}

is_gone() {
  [ ! -d "/proc/$1" ] || grep -qs '^State:.*zombie' "/proc/$1/status"
}

answers() {
  scontrol ping | grep -q UP
}

# Each scheduler reads its parameters on its next turn: backfill within a second, and the main one when it is woken.
schedulers_have_read() {
  sleep 1.2
  grep -q 'sched_interval=-1' /etc/slurm/slurm.conf || await 20 main_has_read
}

main_has_read() {
  nudge
  grep -q 'Running job scheduler' "$controller_log"
}

# What the controller has said against its configuration since it last read it.
complaints() {
  grep -E 'fatal:|error:' "$controller_log" |
    grep -iE 'fatal|invalid|ignor|bad value|incompatible|overflow|param|weight|priority|bf_|tres' || true
}

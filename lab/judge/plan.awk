# Judges a plan, to within `tolerance` seconds. The files are jobs.txt, the same after Slurm's next pass, and the CSV of
# `slipway plan`. A start that this pass does not keep is no answer to hold Slipway to, and is only counted. With
# `only_given`, neither is a start that only Slipway gives.

FILENAME != ARGV[ARGC - 1] {
  if (FNR == 1) listing++
  for (i = 1; i <= NF; i++) {
    key = value = $i
    sub(/=.*/, "", key)
    sub(/^[^=]*=/, "", value)
    if (key == "JobId") { id = value; planned = 0 }
    else if (key == "JobState" && value == "PENDING") { planned = 1; if (listing == 1) waiting[id] }
    else if (key == "Reason" && value == "BeginTime") planned = 0 # its StartTime only repeats the begin time
    else if (key == "StartTime" && planned && value != "Unknown") {
      if (listing == 1) slurm_start[id] = value
      else next_start[id] = value
    } else if (key == "SchedNodeList" && listing == 1 && slurm_start[id] != "" && value != "(null)") slurm_nodes[id] = value
  }
  next
}

read_row($0, ours) {
  job = ours["job"]
  # Slurm shows a job that waits for a divided GPU as starting at once, and Slipway says when the GPU is free.
  if (ours["reason"] ~ /^(devices-held|no-suspension)$/ && slurm_start[job] != "" && slurm_start[job] <= now) ours["start"] = slurm_start[job]
  # Slipway gives no start to a job for which Slurm keeps nodes in vain, so only those nodes can be judged.
  if (ours["reason"] == "not-allowed" && ours["nodes"] != "" && same_hosts(ours["nodes"], slurm_nodes[job])) ours["start"] = slurm_start[job]
  if (slurm_start[job] != next_start[job]) { judged[job]; moved++ }
  else if (slurm_start[job] != "" || !only_given) tally(job, ours["start"], ours["nodes"], near(ours["start"], slurm_start[job]))
  else judged[job]
}

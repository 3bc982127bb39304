# Judges a plan, to the second. The files are jobs.txt and the CSV of `slipway plan`.

FILENAME == ARGV[1] {
  for (i = 1; i <= NF; i++) {
    key = value = $i
    sub(/=.*/, "", key)
    sub(/^[^=]*=/, "", value)
    if (key == "JobId") { id = value; planned = 0 }
    else if (key == "JobState" && value == "PENDING") { waiting[id]; planned = 1 }
    else if (key == "Reason" && value == "BeginTime") planned = 0 # its StartTime only repeats the begin time
    else if (key == "StartTime" && planned && value != "Unknown") slurm_start[id] = value
    else if (key == "SchedNodeList" && slurm_start[id] != "" && value != "(null)") slurm_nodes[id] = value
  }
  next
}

read_row($0, ours) {
  tally(ours["job"], ours["start"], ours["nodes"], ours["start"] == slurm_start[ours["job"]])
}

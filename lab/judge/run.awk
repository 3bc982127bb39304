# Judges a simulation of the jobs that were waiting, to within `tolerance` seconds. The files are jobs.txt,
# outcome/starts.txt and the CSV of `slipway simulate`.

FILENAME == ARGV[1] {
  if ($1 ~ /^JobId=/) { id = substr($1, 7); array = $3 ~ /^ArrayTaskId=[0-9]+[-,]/ }
  if ($1 == "JobState=PENDING" && !array) waiting[id]
  next
}

# A task of an array or a part of a heterogeneous job has two ids.
FILENAME == ARGV[2] {
  slurm_start[$1] = slurm_start[$5] = $2
  slurm_nodes[$1] = slurm_nodes[$5] = $4
  next
}

read_row($0, ours) && (ours["job"] in waiting || ours["job"] ~ /_/) {
  tally(ours["job"], ours["start"], ours["nodes"], near(ours["start"], slurm_start[ours["job"]]))
}

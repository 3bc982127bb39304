# Judges a simulation of the jobs that were waiting, to within `tolerance` seconds. The files are jobs.txt,
# outcome/starts.txt and the CSV of `slipway simulate`.

FILENAME == ARGV[1] {
  if ($1 ~ /^JobId=/) id = substr($1, 7)
  if ($1 == "JobState=PENDING") waiting[id]
  next
}

FILENAME == ARGV[2] {
  slurm_start[$1] = $2
  slurm_nodes[$1] = $4
  next
}

read_row($0, ours) && ours["job"] in waiting {
  tally(ours["job"], ours["start"], ours["nodes"], near(ours["start"], slurm_start[ours["job"]]))
}

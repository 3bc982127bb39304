# Prints the largest difference from sprio, in points, of the priority and of each factor. The files are sprio.txt, our
# plan as PRIORITY, and a plan without each factor, named after that factor's column in sprio.

FILENAME == ARGV[1] {
  for (i = 1; i <= NF; i++) {
    if (FNR == 1) heading[i] = $i
    else sprio[$1, heading[i]] = $i
  }
  jobs = FNR - 1
  next
}

FNR == 1 { factor = FILENAME; sub(/.*\//, "", factor); factors[++count] = factor }

read_row($0, ours) && (ours["job"], factor) in sprio {
  if (factor == "PRIORITY") whole[ours["job"]] = points = ours["priority"]
  else points = whole[ours["job"]] - ours["priority"]
  off = points - sprio[ours["job"], factor]
  if (off < 0) off = -off
  if (off > worst[factor]) worst[factor] = off
}

END {
  printf "%s: over %d jobs, at most this far from sprio:", lab, jobs
  for (i = 1; i <= count; i++) printf " %s %d", factors[i], worst[factors[i]]
  print ""
}

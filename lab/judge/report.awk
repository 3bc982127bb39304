# Reads "VERSION KIND SEED" and a judge's line for each lab, or "failed" in its place. Prints a line for each and the
# totals, and exits with 1 unless every total reaches its bar. The kinds named in `basic` share one total per version.

function add(group, bar) {
  if (!(group in bars)) order[++groups] = group
  bars[group] = bar
  agreed[group] += $4
  judged[group] += $5 + $6
}

$4 == "failed" {
  printf "%-26s failed\n", $1 "-" $2 "-" $3
  fflush()
  status = 1
  next
}

{
  first = $0
  for (i = 1; i <= 9; i++) sub(/^[^ ]+ ?/, "", first)
  printf "%-26s starts %3d/%-3d", $1 "-" $2 "-" $3, $4, $5
  if ($8) printf " nodes %3d/%-3d", $7, $8
  if ($9) printf "  %d %s;", $9, $2 == "living" ? "stale" : "that Slurm's next pass moves"
  print ($6 ? "  " $6 " that Slurm gave none;" : "") (first == "" ? "" : "  first at " first)
  fflush()
  if (index(" " basic " ", " " $2 " ")) add($1 " basic kinds", 99)
  else add($1 " " $2, $2 == "living" || $2 == "short-jobs" ? 90 : 95)
}

END {
  print ""
  for (i = 1; i <= groups; i++) {
    group = order[i]
    passed = judged[group] && 100 * agreed[group] >= bars[group] * judged[group]
    printf "%-26s starts %4d/%-4d %5.1f%%  %s %d%%\n", group, agreed[group], judged[group],
      judged[group] ? 100 * agreed[group] / judged[group] : 0, passed ? "reaches" : "BELOW", bars[group]
    if (!passed) status = 1
  }
  exit status || !groups
}

# Reads lines of RUN replayed RECORDED_WAIT SLIPWAYS_WAIT WAIT_OF_EACH_REPLAY... and of RUN predicted CHANGE, and says
# how near Slipway came.

function abs(x) {
  return x < 0 ? -x : x
}

function verdict(error, bound, own) {
  if (abs(error) <= bound) return ""
  if (abs(error) <= own) return ", which is within Slurm's difference from itself"
  failed = 1
  return ", which is TOO FAR"
}

NF < 3 || ($2 == "replayed" && $3 <= 0) {
  print "lab: the history " $1 " could not be replayed; see remarks.log"
  broken = 1
  exit
}

$2 == "replayed" {
  runs[++count] = $1
  real[$1] = $3
  replayed[$1] = shortest[$1] = longest[$1] = $4
  replays[$1] = NF - 4
  for (i = 5; i <= NF; i++) {
    if ($i < shortest[$1]) shortest[$1] = $i
    if ($i > longest[$1]) longest[$1] = $i
  }
}

$2 == "predicted" {
  predicted[$1] = $3
  if (!repeats++ || real[$1] < least) least = real[$1]
  if (real[$1] > most) most = real[$1]
  total += real[$1]
}

END {
  if (broken) exit 2
  own = (most - least) / (total / repeats)
  printf "Slurm's %d runs of one workload differ by %.1f%% in mean wait.\n", repeats, 100 * own
  for (i = 1; i <= count; i++) {
    run = runs[i]
    error = replayed[run] / real[run] - 1
    printf "%-6s  real %.1f s; replayed %.1f s (%d replays, from %.1f to %.1f s): %+.1f%%%s\n", run, real[run],
      replayed[run], replays[run], shortest[run], longest[run], 100 * error, verdict(error, 0.05, own)
  }
  for (i = 1; i <= count; i++) {
    run = runs[i]
    if (!(run in predicted)) continue
    change = real["other"] - real[run]
    foretold = predicted[run]
    error = foretold / change - 1
    # Nothing excuses the wrong sign.
    printf "%-6s  with small jobs first: really %+.1f s, predicted %+.1f s: %+.0f%%%s\n", run, change, foretold,
      100 * error, verdict(error, 0.25, error > -1 ? (most - least) / abs(change) : 0)
  }
  exit failed
}

# Reads lines of RUN replayed|predicted RECORDED_WAIT SLIPWAYS_WAIT, and says how near Slipway came.

function abs(x) {
  return x < 0 ? -x : x
}

# A miss counts only beyond the difference between Slurm's own two runs.
function verdict(error, bound, own) {
  if (abs(error) <= bound) return ""
  if (abs(error) <= own) return ", which is within Slurm's difference from itself"
  failed = 1
  return ", which is TOO FAR"
}

$3 <= 0 {
  print "lab: the history " $1 " could not be replayed; see remarks.log"
  broken = 1
  exit 2
}
$2 == "replayed" { real[$1] = $3; replayed[$1] = $4 }
$2 == "predicted" { predicted[$1] = $4 }

END {
  if (broken) exit 2
  usual = (real["first"] + real["second"]) / 2
  apart = abs(real["first"] - real["second"])
  printf "Slurm's two runs of one workload differ by %.1f%% in mean wait.\n", 100 * apart / usual
  split("first second other", runs)
  for (i = 1; i <= 3; i++) {
    run = runs[i]
    error = replayed[run] / real[run] - 1
    printf "%-6s  real %.1f s, replayed %.1f s: %+.1f%%%s\n", run, real[run], replayed[run], 100 * error,
      verdict(error, 0.05, apart / usual)
  }
  for (i = 1; i <= 2; i++) {
    run = runs[i]
    change = real["other"] - real[run]
    foretold = predicted[run] - replayed[run]
    error = foretold / change - 1
    printf "%-6s  small jobs first: really %+.1f s, predicted %+.1f s: %+.0f%%%s\n", run, change, foretold, 100 * error,
      verdict(error, 0.25, error > -1 ? apart / abs(change) : 0)
  }
  exit failed
}

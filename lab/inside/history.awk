# Prints a workload, an action to a line: SECOND VERB NAME USER:ACCOUNT RUN_TIME OPTION...
# Takes the people, the number of jobs, the seconds over which they arrive, and a number to draw from.

function between(low, high) {
  x = x * 48271 % 2147483647
  return low + x % (high - low + 1)
}

function one_of(words, list) {
  return list[between(1, split(words, list))]
}

function shape(draw) {
  draw = between(1, 100)
  if (draw <= 55) return "-n 1 --mem " one_of("1G 2G 4G")
  if (draw <= 77) return "-N 1 -c 2"
  if (draw <= 90) return "-N 1 -c 4 --mem " one_of("4G 8G 24G")
  if (draw <= 94) return "-N 1 -c " one_of("8 16")
  if (draw <= 96) return "-n " one_of("8 12")
  if (draw <= 98) return "-N 1 --exclusive"
  return "-N " between(2, 4) " --ntasks-per-node " one_of("16 32")
}

BEGIN {
  for (job = 1; job <= jobs; job++) {
    # Arrivals come in three waves.
    along = job / jobs
    at = int(span * (along - sin(along * 18.85) / 40))
    who = between(1, 100) <= 35 ? one_of("ada:physics cy:biology lou:chem") : one_of(people)
    lasts = between(1, 10) == 1 ? between(100, 180) : between(15, 100)
    options = shape() " -t " (int(lasts / 58) + one_of("1 1 2 3 6"))
    draw = between(1, 100)
    if (draw <= 2) {
      options = options " --hold"
      print at + between(20, 110), "release", job
    } else if (draw <= 6 && job > 40) {
      options = options " after=" (job - between(1, 40))
    } else if (draw <= 12) {
      options = options " -q high"
    } else if (draw <= 14) {
      print at + between(10, 70), "cancel", job
    } else if (draw == 15 && job % 4 == 0) {
      print at + between(10, 50), "requeue", job
    }
    print at, "submit", job, who, lasts, options
  }
}

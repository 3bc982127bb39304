# What the judges of starts need: host lists, times, and the tally.

# Adds each host of a list such as a[01-03,07],b2 to the set, with the given sign.
function count_hosts(list, set, sign,    item, name, ranges, i, ends, n) {
  while (match(list, /[^,[]+(\[[^]]*\])?/)) {
    item = substr(list, RSTART, RLENGTH)
    list = substr(list, RSTART + RLENGTH)
    if (split(item, name, /[][]/) == 1) set[item] += sign
    else for (i = split(name[2], ranges, ","); i > 0; i--) {
      if (split(ranges[i], ends, "-") == 1) ends[2] = ends[1]
      for (n = ends[1] + 0; n <= ends[2] + 0; n++) set[name[1] sprintf("%0" length(ends[1]) "d", n)] += sign
    }
  }
}

function same_hosts(one, other,    set, host) {
  count_hosts(one, set, 1)
  count_hosts(other, set, -1)
  for (host in set) if (set[host]) return 0
  return 1
}

function seconds(time) {
  gsub(/[-T:]/, " ", time)
  return mktime(time)
}

function near(one, other,    gap) {
  if (one == "" || other == "") return one == other
  gap = seconds(one) - seconds(other)
  return -tolerance <= gap && gap <= tolerance
}

function shown(start, nodes) {
  return start == "" ? "no start" : start (nodes == "" ? "" : " on " nodes)
}

# Counts one job against Slurm's answer in slurm_start and slurm_nodes. Jobs come in the order in which they matter.
function tally(job, start, nodes, start_agrees,    nodes_agree) {
  judged[job]
  if (slurm_start[job] == "" && start == "") return
  nodes_agree = slurm_nodes[job] == "" || same_hosts(slurm_nodes[job], nodes)
  if (slurm_start[job] == "") extra++
  else given++
  if (start_agrees) starts++
  if (slurm_nodes[job] != "") { placed++; places += nodes_agree }
  if (first == "" && !(start_agrees && nodes_agree))
    first = "job " job ": Slurm " shown(slurm_start[job], slurm_nodes[job]) ", Slipway " shown(start, nodes)
}

# Prints: starts that agree, starts Slurm gave, starts only we gave, node lists that agree, node lists Slurm gave,
# starts that were left out, and the first difference.
END {
  for (job in waiting) if (!(job in judged)) tally(job, "", "", 0)
  print starts + 0, given + 0, extra + 0, places + 0, placed + 0, moved + 0, first
}

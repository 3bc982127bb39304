# shellcheck shell=bash
# The features of the kind "mixed", of which a seed switches a random half on. logs/recipe.log lists them.

features=(
  threads select-unit specialised weights lln oversubscribe exclusive-user mcs cpus-per-node cloud reboot drained tree
  scratch gpu-types shards mps gpu-binding gpu-spread gpu-defaults per-gpu
  heterogeneous switches contiguous prefer deadline dependencies arrays constraints ranges time-min two-partitions
  begin licences reservation maintenance access groups
  qos-flags partition-qos usage-factor user-limits account-limits type-limits node-limits accrue-limits budgets
  run-minutes licence-limits limit-factor least-priority
  fair-share classic priority-flags tres-weights billing usage-reset
  preemption by-qos grace exempt youngest-first suspend
  defer limit-stop complete-wait caps busy-nodes running-reserved plan-licences short-window one-promise
  promises-per-partition heterogeneous-priority
)

declare -A chosen=()
while ((2 * ${#chosen[@]} < ${#features[@]})); do chosen[$(one_of "${features[@]}")]=yes; done
echo "features: $(printf '%s\n' "${!chosen[@]}" | sort | xargs)"

# on FEATURE...: whether all of them are.
on() {
  local feature
  for feature; do [ -n "${chosen[$feature]:-}" ] || return 1; done
}

# with FEATURE TEXT [OTHERWISE]
with() {
  if on "$1"; then printf '%s\n' "$2"; else printf '%s\n' "${3:-}"; fi
}

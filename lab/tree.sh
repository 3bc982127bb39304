# shellcheck shell=bash
# The small Debian trees that hold each version of Slurm.

trees=${SLIPWAY_LAB_TREES:-/opt/slurm-lab}

# prepare_tree SUITE PACKAGE...: makes the tree, and installs the packages in it, unless that was done before.
prepare_tree() {
  local tree=$trees/$1 suite=$1
  shift
  mkdir -p "$trees"
  (
    flock 9
    [ -d "$tree" ] || bootstrap "$suite" "$tree"
    installed "$tree" "$@" || add_packages "$tree" "$@"
  ) 9>"$tree.lock"
}

installed() {
  local tree=$1
  shift
  # shellcheck disable=SC2016 # dpkg's own syntax
  [ "$(chroot "$tree" dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ]
}

bootstrap() {
  local suite=$1 tree=$2 mirror
  command -v debootstrap >/dev/null || fail "'debootstrap' is needed to make $tree: install it"
  # shellcheck disable=SC2016 # apt's own syntax
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | awk 'NR == 1')
  [ -n "$mirror" ] || fail "apt knows no Debian mirror: run apt-get update"
  echo "lab: making $tree; the log is $tree.log" >&2
  rm -rf --one-file-system "$tree.partial"
  # An older debootstrap has no script named after a newer suite, and sid's fits them all.
  debootstrap --variant=minbase "$suite" "$tree.partial" "$mirror" sid >"$tree.log" 2>&1 || fail "see $tree.log"
  # Status 101 forbids packages to start their services.
  printf '#!/bin/sh\nexit 101\n' >"$tree.partial/usr/sbin/policy-rc.d"
  chmod +x "$tree.partial/usr/sbin/policy-rc.d"
  mv "$tree.partial" "$tree"
}

add_packages() {
  local tree=$1
  shift
  echo "lab: installing $* in $tree" >&2
  {
    chroot "$tree" apt-get update &&
      DEBIAN_FRONTEND=noninteractive chroot "$tree" apt-get install -y --no-install-recommends "$@"
  } >>"$tree.log" 2>&1 || fail "see $tree.log"
}

# shellcheck shell=bash
# What a lab can be asked for.

versions=(22.05 24.11 26.05)

fail() {
  echo "lab: $*" >&2
  exit 2
}

suite_of() {
  case $1 in
    22.05) echo bookworm ;;
    24.11) echo trixie ;;
    26.05) echo forky ;;
    *) return 1 ;;
  esac
}

# check_request VERSION KIND SEED
check_request() {
  local kinds
  kinds=$(dirname "${BASH_SOURCE[0]}")/kinds
  suite_of "$1" >/dev/null || fail "no Slurm $1 here; there are ${versions[*]}"
  [[ $2 =~ ^[a-z-]+$ && -f $kinds/$2.sh ]] || fail "no kind '$2'; see $kinds"
  [[ $3 =~ ^[0-9]+$ ]] || fail "the seed must be a whole number"
  [ "$(id -u)" = 0 ] || fail "starting a Slurm needs root"
  command -v ip >/dev/null || fail "'ip' is needed: install iproute2"
}

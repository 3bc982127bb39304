# shellcheck shell=bash
# Seeded random choices. The numbers are read from an open file, so a draw in a subshell advances them too, and they
# come from Lehmer's generator, so every version of bash draws the same ones.

seed_dice() {
  cksum <<<"$1" | awk '{
    x = $1 % 2147483646 + 1
    for (i = 0; i < 100000; i++) printf "%d\n", x = x * 48271 % 2147483647
  }' >dice
  exec {dice}<dice
}

# between LOW HIGH, both included
between() {
  local number
  read -r -u "$dice" number
  echo $(($1 + number % ($2 - $1 + 1)))
}

one_of() {
  shift "$(between 0 $(($# - 1)))"
  printf '%s\n' "$1"
}

# chance PERCENT
chance() {
  [ "$(between 1 100)" -le "$1" ]
}

# shellcheck shell=bash
# Process 1 of a lab: runs the recipe of kind $1 with seed $2.
set -euo pipefail
shopt -s inherit_errexit
cd /run
# shellcheck source=lab/inside/dice.sh
source lab/inside/dice.sh
# shellcheck source=lab/inside/cluster.sh
source lab/inside/cluster.sh
# shellcheck source=lab/inside/accounting.sh
source lab/inside/accounting.sh
# shellcheck source=lab/inside/queue.sh
source lab/inside/queue.sh
# shellcheck source=lab/inside/snapshot.sh
source lab/inside/snapshot.sh

trap 'tail -n 200 /run/slurm/*.log >/run/capture/logs/daemons.log' EXIT
seed_dice "$1 $2"
# shellcheck source=/dev/null
source "lab/kinds/$1.sh"
# A queue at rest gets one more pass. A recipe that leaves it running has saved its outcome or its logs itself.
if [[ -f capture/jobs.txt && ! -d capture/outcome && ! -f capture/logs/slurmctld.log ]]; then save_next_pass; fi

# shellcheck shell=bash
# Dependencies, holds, begin times, licences, required and excluded nodes, and a throttled array.
start_whole_nodes bf_window=2880 Licenses=solver:4
for id in {1..55}; do
  case $((id < 4 ? 0 : $(between 1 16))) in
    1 | 2) submit_whole_nodes -d "$(one_of afterok afterany):$(between 1 $((id - 1)))" ;;
    3) submit_whole_nodes --hold ;;
    4) submit_whole_nodes --begin "now+$(between 30 300)minutes" ;;
    5 | 6) submit_whole_nodes -L "solver:$(between 1 3)" ;;
    7) submit_whole_nodes -w "n$(between 10 32)" ;;
    8) submit_whole_nodes -x "n[01-$(between 10 16)]" ;;
    *) submit_whole_nodes ;;
  esac
done
submit -N 1 -t "$(between 30 150)" --array "1-30%$(between 3 8)"
snapshot

# shellcheck shell=bash
# As accounts, with the classic fair-share algorithm.
start_accounting
fair_share_lab PriorityFlags=NO_FAIR_TREE

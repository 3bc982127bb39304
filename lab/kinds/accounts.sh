# shellcheck shell=bash
# Users, accounts and QOS with real usage, ranked by Fair Tree and every other factor of the priority.
start_accounting
fair_share_lab

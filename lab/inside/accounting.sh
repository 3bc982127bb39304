# shellcheck shell=bash
# The accounting database, its accounts, and the usage that fair share feeds on.

# Each is USER:ACCOUNT. Ada has two accounts, and Fay sits beside the sub-accounts of hers.
members=(ada:physics ben:physics cy:biology dee:design eli:design ada:design fay:science)

# Call it before start_cluster.
start_accounting() {
  install -d -o mysql /run/mysqld /run/database
  mariadb-install-db --user=mysql --datadir=/run/database --skip-test-db --innodb-log-file-size=16M >/dev/null
  mariadbd --user=mysql --datadir=/run/database --skip-grant-tables --bind-address=127.0.0.1 \
    --innodb-log-file-size=16M 2>/run/slurm/mariadb.log &
  await 60 mariadb-admin --silent ping
  install -m 600 -o slurm /dev/stdin /etc/slurm/slurmdbd.conf <<END
AuthType=auth/none
DbdHost=localhost
SlurmUser=slurm
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StorageUser=slurm
PidFile=/run/slurm/slurmdbd.pid
LogFile=/run/slurm/slurmdbd.log
END
  printf '%s\n' AccountingStorageType=accounting_storage/slurmdbd AccountingStorageHost=localhost \
    >>/etc/slurm/slurm.conf
  # With trixie's client library, 11.8.9, slurmdbd's first query fails with error 5027 (too many columns).
  LD_LIBRARY_PATH=/run/bookworm slurmdbd
  await 20 grep -qs 'slurmdbd version .* started' /run/slurm/slurmdbd.log
}

manage() {
  sacctmgr --immediate "$@" >/dev/null
}

# Call it after start_cluster, which registers the cluster in the database.
add_accounts() {
  local member
  manage add qos high Priority="$(between 50 100)"
  manage add qos low Priority="$(between 1 10)"
  manage modify qos normal set Priority="$(between 15 40)"
  manage add account science Fairshare="$(between 20 80)"
  manage add account design Fairshare="$(between 20 80)"
  manage add account physics Parent=science Fairshare="$(between 1 9)"
  manage add account biology Parent=science Fairshare="$(between 1 9)"
  for member in "${members[@]}"; do
    manage add user "${member%:*}" Account="${member#*:}" Fairshare="$(between 1 5)" Priority="$(between 1 20)" \
      QOS=normal,high,low DefaultQOS=normal
  done
  await 30 controller_knows "${member%:*}"
}

controller_knows() {
  [[ $(sshare -a -n -P -o User) == *$1* ]]
}

# submit_for USER:ACCOUNT OPTION...
submit_for() {
  owner=${1%:*} submit -A "${1#*:}" "${@:2}"
}

submit_for_anyone() {
  submit_for "$(one_of "${members[@]}")" "$@"
}

# A cluster on which every factor of the priority counts. The arguments are further lines of slurm.conf.
fair_share_lab() {
  local member
  start_whole_nodes bf_window=2880 "$@" AccountingStorageEnforce=associations,qos \
    PriorityType=priority/multifactor PriorityCalcPeriod=1 PriorityMaxAge=60 PriorityDecayHalfLife=1-0 \
    "PriorityWeightFairshare=$(between 10000 40000)" "PriorityWeightAge=$(between 2000 9000)" \
    "PriorityWeightJobSize=$(between 2000 9000)" "PriorityWeightPartition=$(between 1000 4000)" \
    "PriorityWeightQOS=$(between 2000 9000)" "PriorityWeightAssoc=$(between 1000 4000)" \
    "PriorityWeightTRES=CPU=$(between 1000 4000),Mem=$(between 1000 4000)" \
    'PartitionName=short Nodes=n[01-16] MaxTime=12:00:00 PriorityJobFactor=4'
  add_accounts
  for member in "${members[@]}"; do
    lasts=$(between 2 9) submit_for "$member" -N "$(between 1 4)" -t 5
  done
  await 60 queue_is_empty
  for _ in {1..70}; do
    submit_for_anyone -p "$(one_of batch batch short)" -q "$(one_of normal normal high low)" \
      -N "$(one_of 1 1 2 2 4 4 8 12)" --mem "$(one_of 4G 16G 48G)" -t "$(between 20 360)" --nice="$(one_of 0 0 0 200)"
  done
  # The classic algorithm gives accounts their new usage one recalculation after their users.
  await_new_priorities
  await_new_priorities
  snapshot
}

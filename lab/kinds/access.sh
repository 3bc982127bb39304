# shellcheck shell=bash
# shellcheck disable=SC2154 # members is accounting.sh's
# Partitions that admit only some accounts, QOS, groups or sizes, with jobs that name several of them.
start_accounting
start_shared_cores <<END
AccountingStorageEnforce=associations,qos
EnforcePartLimits=$(one_of NO ANY)
NodeName=n[01-20] CPUs=16 RealMemory=64000
PartitionName=owners Nodes=n[01-06] MaxTime=1-0
PartitionName=guests Nodes=n[05-10] MaxTime=1-0
PartitionName=staff Nodes=n[11-14] MaxTime=1-0 AllowGroups=ada,cy,dee
PartitionName=wide Nodes=n[13-20] MaxTime=1-0 MinNodes=2 MaxNodes=3
END
add_accounts
scontrol update PartitionName=owners AllowAccounts=science DenyQos=low
scontrol update PartitionName=guests DenyAccounts=physics AllowQos=normal,low
for _ in {1..110}; do
  member=$(one_of "${members[@]}")
  # Slurm refuses some of these at once, and leaves others to wait for ever.
  owner=${member%:*} submit_cores -A "${member#*:}" -q "$(one_of normal normal high low)" \
    -p "$(one_of batch batch owners guests staff wide owners,batch guests,owners staff,batch wide,guests)" || true
done
scontrol update PartitionName=guests DenyAccounts=physics,biology
manage modify user eli set QOS=normal,low
sleep 2 # slurmdbd passes the changes on to the controller in its own time
snapshot

# shellcheck shell=bash
# An edited slurm.conf with a new partition, a new QOS, and jobs moved to both. Slipway predicts the plan from a
# snapshot, and the patch and the commands that it exports are then done to the real Slurm.
start_accounting
start_whole_nodes bf_window=2880 AccountingStorageEnforce=associations,limits,qos PriorityType=priority/multifactor \
  PriorityWeightQOS=10000 PriorityWeightPartition=1000
add_accounts
for _ in {1..60}; do submit_for_anyone -N "$(one_of 1 1 2 2 4 4 8)" -t "$(between 20 360)"; done
snapshot_as before

conf=/etc/slurm/slurm.conf
cp "$conf" capture/slurm-before.conf
sed 's/bf_window=2880/bf_window=4320/' "$conf" >capture/slurm-edited.conf
echo 'PartitionName=express Nodes=n[17-32] MaxTime=12:00:00 PriorityTier=2 QOS=capped' >>capture/slurm-edited.conf
edits=(
  --conf capture/slurm-edited.conf
  --do 'sacctmgr add qos capped MaxTRESPerJob=node=4'
  --do 'sacctmgr add qos urgent Priority=200'
  --do 'move user=cy to partition=express'
  --do 'move account=design to qos=urgent'
)
slipway export capture/before "${edits[@]}" >capture/apply.sh
slipway export capture/before "${edits[@]}" --patch --against "$conf" >capture/slurm.patch

# Runs exported commands, and says yes to each question of sacctmgr.
run_commands() {
  sed 's/^sacctmgr /&--immediate /' | sh -e
}

sed '/^# Put these lines/,$d' capture/apply.sh | run_commands
# Slipway does not know who may use a QOS, and its export says so.
manage modify account design set QOS+=urgent
patch "$conf" capture/slurm.patch
scontrol reconfigure
await 60 scontrol show partition express
sed -n '/^# Put these lines/,$p' capture/apply.sh | run_commands
snapshot_as after

at=$(cat capture/after/now.txt)
slipway plan capture/before --at "$at" --format csv >capture/unchanged.csv
slipway plan capture/before --at "$at" --format csv "${edits[@]}" >capture/predicted.csv
save_logs

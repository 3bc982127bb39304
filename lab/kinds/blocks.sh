# shellcheck shell=bash
# Four base blocks that join in pairs, and jobs of which some come in segments.
cat >/etc/slurm/topology.conf <<END
BlockName=b1 Nodes=n[01-08]
BlockName=b2 Nodes=n[09-16]
BlockName=b3 Nodes=n[17-24]
BlockName=b4 Nodes=n[25-32]
BlockSizes=8,16,32
END
start_shared_cores <<<$'TopologyPlugin=topology/block\nNodeName=n[01-32] CPUs=16 RealMemory=64000'
for _ in {1..20}; do
  submit_whole_nodes --exclusive
  submit_whole_nodes --exclusive
  size=$(one_of 2 3 4)
  submit -N $((size * $(between 2 4))) --segment "$size" -J "segment$size" --exclusive -t "$(some_minutes)"
  if (($2 % 2 == 0)); then submit_cores; fi
done
snapshot
# Slurm 24.11 does not print a job's segment, so it is added as 26.05 prints it.
sed -i -E 's/^JobId=.* JobName=segment([0-9]+)$/&\n   SegmentSize=\1/' capture/jobs.txt

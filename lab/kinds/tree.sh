# shellcheck shell=bash
# Nodes under unlike leaf switches in a tree of three levels. With an even seed, half the jobs share nodes.
cat >/etc/slurm/topology.conf <<END
SwitchName=leaf1 Nodes=n[01-06]
SwitchName=leaf2 Nodes=n[07-10]
SwitchName=leaf3 Nodes=n[11-16]
SwitchName=leaf4 Nodes=n[17-24]
SwitchName=leaf5 Nodes=n[25-32]
SwitchName=east Switches=leaf[1-3]
SwitchName=west Switches=leaf[4-5]
SwitchName=top Switches=east,west
END
start_shared_cores <<<$'TopologyPlugin=topology/tree\nNodeName=n[01-32] CPUs=16 RealMemory=64000'
for _ in {1..60}; do
  submit_whole_nodes --exclusive
  if (($2 % 2 == 0)); then submit_cores; fi
done
snapshot

# shellcheck shell=bash
# Promises on shared nodes that take the nodes in use before the idle ones.
parameters=bf_busy_nodes start_shared_cores <<END
NodeName=n[01-16] CPUs=16 RealMemory=64000
END
for _ in {1..70}; do submit_cores; done
snapshot

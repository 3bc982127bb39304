# shellcheck shell=bash
# Jobs that share nodes by cores and memory, and some that will not.
start_shared_cores <<<'NodeName=n[01-16] CPUs=16 RealMemory=64000'
for _ in {1..90}; do submit_cores; done
snapshot

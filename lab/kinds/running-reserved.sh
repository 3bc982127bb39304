# shellcheck shell=bash
# Shared nodes, with the running exclusive jobs entered in backfill's table.
parameters=bf_running_job_reserve start_shared_cores <<END
NodeName=n[01-16] CPUs=16 RealMemory=64000
END
for _ in {1..70}; do submit_cores; done
snapshot

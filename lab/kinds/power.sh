# shellcheck shell=bash
# Cloud nodes that are powered down beside others that are up, and nodes that reboot once they are empty.
all_idle() { [[ $(sinfo -h -o %t | tr -d '~' | sort -u) == idle ]]; }
start_shared_cores <<END
SuspendProgram=/bin/true
ResumeProgram=/bin/true
RebootProgram=/bin/true
ResumeTimeout=1800
SuspendTime=3600
NodeName=cloud[1-6] CPUs=16 RealMemory=64000 State=CLOUD Features=cloud
NodeName=n[01-12] CPUs=16 RealMemory=64000 Weight=10 Features=site
END
for _ in {1..20}; do submit_cores -C site; done
backfill_pass
for node in $(sinfo -h -N -t allocated -o %N | grep ^n | head -n 2); do scontrol reboot ASAP nextstate=RESUME "$node"; done
for _ in {1..50}; do submit_cores -C site; done
# These need both kinds, so the cloud's nodes stay down while they wait.
for _ in {1..6}; do submit -N "$(between 8 14)" --exclusive -t "$(some_minutes)"; done
snapshot

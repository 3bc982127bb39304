# shellcheck shell=bash
# Two hardware threads to a core, where a job gets whole cores however few CPUs it asks for.
start_shared_cores <<END
NodeName=n[01-10] Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=64000
NodeName=n[11-14] Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=128000
END
for _ in {1..90}; do
  case $(between 1 8) in
    1) submit -n "$(one_of 1 3 5 7 21)" -t "$(some_minutes)" ;;
    2) submit -n "$(between 1 6)" -c "$(one_of 2 3 4)" -t "$(some_minutes)" ;;
    3) submit -n "$(one_of 2 4 8 12)" "$(one_of --threads-per-core=1 --ntasks-per-core=1)" -t "$(some_minutes)" ;;
    *) submit_cores ;;
  esac
done
snapshot

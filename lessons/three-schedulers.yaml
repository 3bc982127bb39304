title: Slurm, Maui and PBS on one queue
summary: How many jobs each protects as it comes, and what that does to a wide one.
scenario:
  policy: {preset: slurm}
  nodes:
    - {names: "fat[1-2]", cores: 8, features: [fat]}
    - {names: "n[1-2]", cores: 8}
  jobs:
    - {id: 101, cores: 16, nodes: 2, limit: 2h, running: {on: "fat[1-2]"}}
    - {id: 102, cores: 8, nodes: 1, limit: 4h, running: {on: "n1"}}
    - {id: 103, cores: 16, nodes: 2, constraint: fat, limit: 1h}
    - {id: 104, cores: 32, nodes: 4, limit: 2h}
    - {id: 105, cores: 8, nodes: 1, limit: 7h}
steps:
  - say: >
      Job 103 waits for the fat nodes, and job 104 for the whole machine. Job 105 would fit the idle node now, but it
      is long. Slurm promises a start to every job within its window.
    point: chart
    ask: When does job 105 start under Slurm?
    answer: start 105
    hint: It may not delay the promise of job 104.
    then: Job 104 is protected, and starts at {start 104}. The price is a node that stands idle until then.
    check: start 105 > start 104
  - say: As it comes, Maui reserves for only the first blocked job, which is job 103.
    ask: When does job 104 start under Maui?
    if: preset maui
    answer: start 104
    hint: Nothing keeps job 105 off the idle node now.
    then: Job 105 starts at once, and job 104 slips from {was start 104} to {start 104}.
    check: [start 105 = now, start 104 > was start 104]
  - say: PBS calls the jobs that it protects top jobs, and backfill_depth says how many there are.
    do: preset pbspro
    point: reservation-depth
    task: Have PBS start job 104 as early as Slurm did.
    goal: [start 104 < was start 104, start 105 > now]
    solution: set reservation-depth=2
    hint: Job 104 is the second blocked job.
    then: >
      It starts at {start 104} again. Maui's RESERVATIONDEPTH does the same. What sets the three apart here is a
      default, and not the idea.

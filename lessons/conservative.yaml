title: Conservative against EASY
summary: EASY protects the first job only. Conservative protects all, at a price.
scenario:
  policy: {preset: easy}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 6, limit: 2h, running: {since: -1h, on: "n[1-6]"}}
    - {id: 102, nodes: 6, limit: 1h}
    - {id: 103, nodes: 8, limit: 1h}
    - {id: 104, nodes: 2, limit: 4h, held: true}
steps:
  - say: >
      Under EASY only the first blocked job, 102, has a promise. Job 103 needs the whole machine and has none. Its grey
      bar, at {start 103}, is only a forecast.
    point: chart
    show: forecast
    ask: Job 104 now arrives, and wants {nodes 104} nodes for {limit 104}. Job 102 can spare them. When will job 103 start?
    if: scontrol release 104
    answer: start 103
    hint: Job 104 starts at once, at {now}. Job 103 needs its nodes too.
    then: Job 104 came last, and has delayed job 103 from {was start 103} to {start 103}. EASY allows that.
    check: [start 104 = now, start 103 > was start 103]
  - say: Under conservative backfill every job gets a promise, so no job can be delayed by a later one.
    point: preset
    task: Choose the preset that protects job 103.
    goal: [start 103 < was start 103, promise 104 != never]
    solution: preset conservative
    hint: Open the list at the top of the policy, and choose conservative.
    then: Every bar is now a promise, and job 103 is back at {start 103}.
  - point: queue
    say: Job 103 is safe, but somebody pays for that.
    ask: How long does job 104 wait now?
    answer: wait 104
    hint: It arrived at {now}. It may delay neither promise, so when can it have its nodes for {limit 104}?
    then: >
      Its nodes stand idle meanwhile. Conservative gives starts that users can rely on, and EASY fills more holes. To
      watch both on one clock, choose Side by side under Learn.

title: First come, first served
summary: How to read the chart, and why the fairest queue leaves nodes idle.
scenario:
  policy: {preset: fcfs}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 5, limit: 3h, running: {since: -1h, on: "n[1-5]"}}
    - {id: 102, nodes: 7, limit: 2h}
    - {id: 103, nodes: 2, limit: 1h}
    - {id: 104, nodes: 3, limit: 1h}
steps:
  - say: >
      This cluster has {machine} nodes. In the chart each row is a node, and time runs to the right. The upright line is
      the playhead, at {now}. The blue bar is job 101, which is running. Under the chart are the waiting jobs,
      each as long as its time limit and with a stripe for each node.
    point: chart
    ask: How many nodes are idle at the playhead?
    answer: idle
    hint: Count the rows that have no bar where the upright line crosses them.
    then: Job 101 holds the other {nodes 101} until {end 101}.
  - say: >
      The policy is FCFS: jobs start in the order in which they came, and none passes another. The queue lists them.
      Job 102 is first, and needs {nodes 102} nodes.
    point: queue
    show: forecast
    ask: When can job 102 start?
    answer: start 102
    hint: It needs more nodes than are idle, so it has to wait for job 101 to end.
    then: It has to wait until job 101 gives its nodes back. The grey bars are the forecast of when the waiting jobs will run.
    check: start 102 = end 101
  - say: Job 103 needs only {nodes 103} nodes, for {limit 103}, and {idle} are idle.
    select: 103
    point: chart
    explain: inspector
    show: forecast
    ask: Why does it not start now?
    answer: reason 103
    hint: It would fit. Who is ahead of it, and what does this policy forbid?
    then: >
      The idle rows in front of job 102 are a hole. Under FCFS nobody may use it, so job 103 waits until {start 103}.
      The panel on the right explains the selected job.
  - say: The figures above the chart are of now, and beside those of the whole run. The cores are busy for {coreUse} of it.
    show: forecast
    point: metrics
    ask: Suppose that job 102 is held, and so steps out of the queue. When would job 103 start?
    if: scontrol hold 102
    answer: start 103
    hint: Job 103 would then be first. Does it fit on the idle nodes?
    then: At once. Nothing but its place in the queue kept it waiting.
    check: start 103 = now
  - reset: true
    say: Job 102 is back in the queue. A scheduler can fill holes without holding anybody, and that is called backfill.
    point: backfill
    show: forecast
    task: Tick Backfill in the policy, so that job 103 starts now and job 102 no later than before.
    goal: [start 103 = now, start 102 <= was start 102]
    solution: set backfill=on
    hint: The box is outlined, in the panel beside this one.
    then: >
      The hole is filled. The cores are busy for {coreUse} of the run, up from {was coreUse}, and the mean wait falls from
      {was meanWait} to {meanWait}.

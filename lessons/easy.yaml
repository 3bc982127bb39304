title: EASY backfill
summary: One promise, and the two ways in which a job may pass it.
scenario:
  policy: {preset: easy}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 5, limit: 3h, running: {since: -1h, on: "n[1-5]"}}
    - {id: 102, nodes: 7, limit: 2h}
    - {id: 103, nodes: 2, limit: 90m, held: true}
    - {id: 104, nodes: 2, limit: 3h, held: true}
    - {id: 105, nodes: 1, limit: 5h, held: true}
steps:
  - say: >
      Under EASY, the first job that does not fit gets a promise: nodes are kept for it from the earliest time at which
      enough will be free. That time is called the shadow time. Here the job is 102, which needs {nodes 102} nodes.
    point: chart
    ask: What is the shadow time here?
    answer: promise 102
    hint: When will enough nodes be free for job 102?
    then: The striped orange bar is the promise. A later job may pass job 102 only if this promise still holds.
  - say: Some more jobs are on hold, and we shall let them in one at a time. Job 104 wants {nodes 104} nodes for {limit 104}. There are {idle} idle.
    point: queue
    ask: Would job 104 start now?
    if: scontrol release 104
    answer: start 104 = now
    hint: Would it have ended by the shadow time, {promise 102}? If not, would job 102 still find {nodes 102} nodes?
    then: It would still be running at {promise 102}, on a node that job 102 needs. So it waits until {start 104}.
    check: start 104 > now
  - say: Job 103 also wants {nodes 103} nodes, but for only {limit 103}.
    ask: When would job 103 start?
    if: scontrol release 103
    answer: start 103
    hint: Would it be gone by {promise 102}?
    then: >
      It ends at {end 103}, before the shadow time, so it is backfilled at once: the dotted green bar. That is the first
      way to pass.
    check: [start 103 = now, end 103 <= promise 102]
  - say: Job 105 is long, {limit 105}, but wants a single node. Job 102 needs {nodes 102} of the {machine}.
    ask: Would job 105 start now?
    if: scontrol release 105
    answer: start 105 = now
    hint: Is there a node that job 102 does not need at all?
    then: It runs on the spare node, where it can delay nobody's promise however long it takes. That is the second way to pass.
    check: [start 105 = now, promise 102 = was promise 102]
  - say: >
      The Steps page, under the chart, replays the pass. Press Next decision to go through it, and see the holes that are tried for
      each job.
    point: steps
    ask: After all this backfill, does job 102 start later than it was promised?
    answer: start 102 > promise 102
    hint: Could any of the jobs that passed it still hold one of its nodes at {promise 102}?
    then: It starts at {start 102}, just as it was promised. The idle nodes were put to work at no cost to it.
    check: start 102 = end 101

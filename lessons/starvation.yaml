title: Starvation and reservation depth
summary: Without a promise, a wide job waits for as long as small ones keep coming.
scenario:
  policy: {preset: easy, reservation-depth: 0}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 4, limit: 2h, running: {since: -1h, on: "n[1-4]"}}
    - {id: 102, name: wide, nodes: 6, limit: 1h}
    - {id: 103, name: whole, nodes: 8, limit: 1h}
    - {id: 104, nodes: 2, limit: 3h}
    - {id: 105, nodes: 2, limit: 150m}
    - {id: 106, nodes: 2, limit: 4h, submit: +30m}
    - {id: 107, nodes: 2, limit: 3h, submit: +45m}
    - {id: 108, nodes: 2, limit: 3h, submit: +2h}
    - {id: 109, nodes: 2, limit: 4h, submit: +150m}
    - {id: 110, nodes: 2, limit: 3h, submit: +4h}
steps:
  - say: >
      Here the reservation depth is {setting reservation-depth}: nobody gets a promise, and any job that fits starts.
      Job 102 is first in the queue and needs {nodes 102} nodes. Small jobs keep arriving. Press the play button to
      watch.
    point: chart
    show: forecast
    ask: When does job 102 start?
    answer: start 102
    hint: Press the play button, or drag along the time axis, until its bar appears.
    then: Each time that nodes came free, a small job took them. It starts only because the small jobs run out. That is starvation.
  - say: The cure is to keep nodes idle on purpose.
    show: forecast
    point: reservation-depth
    task: Raise the reservation depth just enough to protect job 102.
    goal: [start 102 < was start 102, setting reservation-depth = 1]
    solution: set reservation-depth=1
    hint: A promise for the first blocked job is enough.
    then: Job 102 now starts at {start 102}, not {was start 102}. This is EASY backfill.
  - say: Job 103 is next, and needs every node. It starts at {start 103}.
    select: 103
    point: chart
    explain: inspector
    ask: Why has it no promise?
    answer: reason 103
    hint: The depth is {setting reservation-depth}. Who has that promise?
    then: It gets a promise only once job 102 has started. Until then, small jobs may take what it will need.
  - point: reservation-depth
    show: forecast
    task: Make job 103 start sooner, and job 102 no later.
    goal: [start 103 < was start 103, start 102 <= was start 102]
    solution: set reservation-depth=2
    hint: It needs a promise of its own.
    then: Job 103 moves from {was start 103} to {start 103}. Depth buys certainty for wide jobs with the waits of small ones.

title: Draining for maintenance
summary: A maintenance window costs more than its own length, and how to win some back.
scenario:
  policy: {preset: conservative}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 4, limit: 2h, running: {since: -1h, on: "n[1-4]"}}
    - {id: 102, nodes: 4, limit: 4h, runTime: 150m}
    - {id: 103, nodes: 4, limit: 90m}
    - {id: 104, nodes: 4, limit: 3h}
steps:
  - say: >
      Job 102 has just started, with a limit of {limit 102}. Suppose that the operator had first reserved all nodes for
      maintenance, from noon until two.
    point: chart
    ask: When would job 102 start?
    if: scontrol create reservation ReservationName=repair StartTime=12:00 Duration=120 Nodes=ALL Flags=MAINT
    answer: start 102
    hint: A job may start only if its limit ends before the maintenance window begins.
    then: By its limit it would run into the window, so it waits until that is over. The machine drains.
  - say: The Idle time page, under the chart, splits up the time for which cores do nothing.
    point: idle
    at: "11:00"
    ask: At {now}, how many nodes are idle though jobs are waiting?
    answer: idle
    hint: Count the empty rows at the playhead.
    then: The maintenance has not even begun. This is the cost of draining.
    check: idle = machine
  - say: >
      Job 102 really needs less than its limit. Its owner can use the time before the window by asking for less. Limits
      are changed in the outlined box, as in `scontrol update JobId=102 TimeLimit=200`, with the limit in minutes.
    select: 102
    point: command
    task: Start job 102 now, with a limit that is as long as it can be.
    goal: [start 102 = now, limit 102 = was fits 102]
    solution: scontrol update JobId=102 TimeLimit=180
    hint: How many minutes are there from {now} until the window?
    then: It ends at {end 102} in place of {was end 102}. Announce maintenance early, and ask users for shorter limits.

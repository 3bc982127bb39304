title: Fragmentation on a torus
summary: Enough free midplanes do not make a free block.
scenario:
  policy: {preset: easy}
  torus: [4, 2, 1]
  nodes: [{names: "bg[000x310]", cores: 2048}]
  jobs:
    - {id: 101, nodes: 2, limit: 3h, connection: torus, running: {since: -1h, on: "bg[000x100]", connection: torus}}
    - {id: 102, nodes: 1, limit: 4h, running: {since: -1h, on: bg010}}
    - {id: 103, nodes: 1, limit: 4h, running: {since: -1h, on: bg210}}
    - {id: 104, nodes: 2, limit: 1h, geometry: 2x1x1, rotate: false, connection: torus}
    - {id: 105, nodes: 4, limit: 1h}
steps:
  - say: >
      This Blue Gene has {machine} midplanes, in two rings. A job gets a block: a box of neighbouring midplanes. The
      view on the right shows the machine at the playhead. Drag it to turn it.
    point: machine
    ask: How many midplanes are idle?
    answer: idle
    hint: Count the grey cubes, or the empty rows of the chart.
    then: And job 105 needs just {nodes 105}.
    check: idle = nodes 105
  - say: Job 105 still waits until {start 105}, because the idle midplanes do not form a box. That is fragmentation.
    point: machine
    ask: How many midplanes has the largest block that could start now?
    answer: largest
    hint: Look for idle midplanes that are neighbours and whose cables are free.
    then: Only that much of what is idle is of use to any one job.
  - say: >
      Job 104 needs {nodes 104} midplanes in a row, and bg200 and bg300 are idle. But a block that is wired as a torus
      takes all the cables of its ring, and job 101 is on the same ring.
    select: 104
    point: machine
    show: forecast
    ask: When does job 104 start?
    answer: start 104
    hint: It needs the cables that job 101 holds.
    then: It waits for cables, not for midplanes.
    check: start 104 = end 101
  - say: A mesh takes only the cables between its own midplanes. Jobs run a little slower on one.
    point: connection
    ask: Job 101 keeps its wiring. If new jobs were wired as meshes, would job 104 start now?
    if: set connection=mesh
    answer: start 104 = now
    hint: Who holds the cable between bg200 and bg300?
    then: The ring of job 101 runs through that cable too. Meshes help only once the tori have gone.
    check: start 104 > now

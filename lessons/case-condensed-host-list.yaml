title: "Case: empty nodes that nobody gets"
summary: Whole-node jobs wait for days beside nodes on which nothing runs.
scenario: sample:condensed-host-list
steps:
  - say: >
      Users complain of long waits: the mean is {meanWait}. Torque shows {idle} nodes with nothing on them. Job 820417 asked
      for {nodes 820417} nodes.
    select: 820417
    point: faults
    ask: On how many hosts does the scheduler believe it to be?
    answer: believed 820417
    hint: Add the nodes that it really has to those that are listed under the chart.
    then: On each of the extra hosts it is booked for one core, which is enough to keep a whole-node job away.
  - point: chart
    say: The purple area of the chart is what the scheduler believes and is not so.
    ask: What is your diagnosis?
    answer: finding
    hint: Compare what the job asked for with what it is booked on.
    then: Moab misread the short form in which Torque lists hosts.
  - point: findings
    say: Each finding comes with a remedy that you can try.
    task: Give the empty nodes back, without ending job 820417.
    goal: [believed 820417 = nodes 820417, meanWait < was meanWait]
    solution: releaseres 820417
    hint: Try the remedy of the finding, or type `releaseres 820417`.
    then: The mean wait falls from {was meanWait} to {meanWait}.

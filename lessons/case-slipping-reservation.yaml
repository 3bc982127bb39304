title: "Case: always an hour away"
summary: The top job has a promise, and never gets any nearer to it.
scenario: sample:slipping-reservation
steps:
  - say: It is {now}. Job 99468 has the highest priority and a promise for {promise 99468}. Short jobs are being backfilled before it.
    select: 99468
    point: chart
    ask: Will it start when it is promised?
    answer: start 99468 = promise 99468
    hint: Press the play button, and watch its bar.
    then: Let us look again later.
    check: start 99468 > promise 99468
  - at: "11:30"
    say: It is {now}, and the promise is {promise 99468}. In the plot under the chart it climbs as fast as time passes.
    select: 99468
    point: slippage
    ask: What is your diagnosis?
    answer: finding
    hint: Take the time of the promise from the promised start, at a few points.
    then: Maui has misread the state of node023, and for such a node it always guesses that it will be back in an hour.
  - point: findings
    say: We are back at {now}. Each finding comes with a remedy that you can try.
    task: Make job 99468 start sooner.
    goal: start 99468 < was start 99468
    solution: fault off slipping-reservation
    hint: Try the remedy of the finding, or type `fault off slipping-reservation`, which stands for repairing the node's state.
    then: It starts at {start 99468} in place of {was start 99468}. Priority could not have helped, since it was first already.

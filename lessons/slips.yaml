title: Why reservations slip
summary: A promise rests on assumptions. Watch four of them fail.
scenario: sample:slipping
steps:
  - say: >
      Job 204 needs {nodes 204} of the {machine} nodes, and has a promise. The scheduler assumes that jobs end
      by their limits, that nodes stay up, and that nothing more important comes along.
    select: 204
    point: chart
    ask: When is job 204 promised to start?
    answer: promise 204
    hint: By the limits of the running jobs, when are {nodes 204} nodes free?
    then: The orange bar is its promise. The dashed outline far to the right is where it will really run. Let time pass, and see why.
  - at: "11:10"
    say: It is {now}, and job 204 has not started. Its promise has slipped to {promise 204}. An orange outline shows where it was.
    select: 204
    point: chart
    explain: inspector
    ask: What made it slip?
    answer: cause 204
    hint: Its first promise counted on job 202, which had a limit of {limit 202}. Look at that bar.
    then: Job 202 ran on past its limit, which this site allows. The panel on the right lists the slips.
    check: cause 204 = A job overran
  - at: "11:40"
    say: It is {now}, and job 204 is now promised {promise 204}.
    select: 204
    point: queue
    columns: [place, job, submitted, priority, size]
    ask: What happened this time?
    answer: cause 204
    hint: Is job 204 still first in the queue?
    then: Job 208 arrived with a higher priority. A promise is safe from jobs behind it, never from those ahead.
    check: cause 204 = Overtaken
  - at: "13:10"
    say: By {now}, its promise has moved again, to {promise 204}.
    select: 204
    point: chart
    ask: Why?
    answer: cause 204
    hint: Look at the row of n03.
    then: One node fewer, and the job must wait for another to come free.
    check: cause 204 = A node was lost
  - at: "14:10"
    say: >
      The Slippage page, under the chart, plots the promised start against the time at which it was promised. A promise that is kept is
      flat; this one is a staircase.
    select: 204
    point: slippage
    ask: How many times has job 204 slipped?
    answer: slips 204
    hint: Count the steps.
    then: The last was for a new advance reservation. It starts at {start 204}, after a wait of {wait 204}.
    check: cause 204 = A reservation

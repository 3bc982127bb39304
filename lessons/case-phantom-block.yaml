title: "Case: the machine that drains"
summary: Jobs wait on a Blue Gene that is emptying, and the first is always about to start.
scenario: sample:phantom-block
steps:
  - say: >
      A user reports that job 32263 has been starting now all morning, and that nothing behind it runs, though there
      is room for small jobs.
    point: queue
    columns: [place, job, size, state]
    ask: What does the scheduler's pass make of job 32264?
    answer: reason 32264
    hint: Look at its state in the queue.
    then: The pass never gets as far as that. Something stops it at the first job.
  - say: The Faults page, under the chart, sets what the scheduler believes beside what is so.
    select: 32263
    point: faults
    ask: What is your diagnosis?
    answer: finding
    hint: What happens each time that job 32263 is started on bgp000?
    then: Slurm takes bgp000 to be free, starts the job there, fails, and ends the pass. Then it does the same again.
  - say: You cannot upgrade Slurm today. Right-click a job for what can be done to it, or type a command in the box at the top.
    point: queue
    task: Get job 32264 started now.
    goal: start 32264 = now
    solution: scontrol hold 32263
    hint: Take the job that stops the pass out of the queue, with `scontrol hold 32263`.
    then: With the first job out of the way, the pass reaches the others. That is what the site did.

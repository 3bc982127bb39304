title: "Case: the job that stalls the scheduler"
summary: Slurm is slow to answer, and the smallest job in the queue is to blame.
scenario: sample:slow-constraint
steps:
  - say: Slurm's commands hang for seconds at a time. The log has each backfill pass spending that long on job 5757574, which wants a single core.
    select: 5757574
    point: inspector
    ask: How many seconds does each test of it cost?
    answer: cost 5757574
    hint: Read the panel on the right.
    then: It cannot start until {start 5757574}, and Slurm looks for nodes anew after every running job that ends before then.
  - select: 5757574
    point: inspector
    ask: What is your diagnosis?
    answer: finding
    hint: The job asks for a feature, and Slurm tests such a job twice.
    then: A count on the feature means the same for a job of one node, and saves one of the two tests.
  - point: findings
    say: Each finding comes with a remedy that you can try.
    task: Make the test cheaper, and leave the job's start as it is.
    goal: [cost 5757574 < was cost 5757574, start 5757574 = was start 5757574]
    solution: scontrol update JobId=5757574 Features=hugemem*1
    hint: Try the remedy of the finding, or type `scontrol update JobId=5757574 Features=hugemem*1`.
    then: A test now costs {cost 5757574} seconds, down from {was cost 5757574}.

title: "Case: deferred beside empty nodes"
summary: Small jobs are set aside again and again, on a machine that is mostly idle.
scenario: sample:full-node
steps:
  - say: Job 1710 needs part of one node. There are {idle} idle nodes, and yet it waits hour after hour.
    select: 1710
    point: inspector
    ask: What state is it in?
    answer: reason 1710
    hint: Read the panel on the right.
    then: Maui has just tried to start it on compute-0-6, and the resource manager refused. So it is set aside for an hour.
  - say: The Faults page, under the chart, has both programs' views of that node.
    point: faults
    ask: What is your diagnosis?
    answer: finding
    hint: Compare how many cores each says that job 1021 holds.
    then: >
      Maui's books are wrong, and its node formula prefers nodes that already have a job. So it sends every small job to
      the same full node. There are {refusals} refused starts in this run.
  - say: Each finding comes with a remedy that you can try.
    point: findings
    task: Get job 1710 started now, with no start refused.
    goal: [start 1710 = now, refusals = 0]
    solution: fault off full-node
    hint: Try the remedy of the first finding, or type `fault off full-node`, which stands for restarting Maui.
    then: No start is refused any more. Before, job 1710 waited until {was start 1710}.

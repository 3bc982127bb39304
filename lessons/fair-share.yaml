title: Priority and fair share
summary: The order of the queue is a weighted sum, and past use can count against you.
scenario:
  policy: {preset: easy, age-weight: 1000, full-age: 10h}
  nodes: [{names: "n[1-4]", cores: 32}]
  accounting:
    - {account: root}
    - {account: lab, parent: root, shares: 1}
    - {account: lab, user: heavy, shares: 1, usage: 9000000}
    - {account: lab, user: light, shares: 1, usage: 100000}
  jobs:
    - {id: 101, name: heavy, user: heavy, account: lab, nodes: 4, limit: 2h, running: {since: -1h, on: "n[1-4]"}}
    - {id: 102, name: heavy, user: heavy, account: lab, nodes: 4, limit: 2h, submit: -3h}
    - {id: 103, name: heavy, user: heavy, account: lab, nodes: 4, limit: 2h, submit: -2h}
    - {id: 104, name: light, user: light, account: lab, nodes: 4, limit: 1h, submit: -10m}
steps:
  - say: >
      Two users have equal shares of this machine. One, heavy, has used it all week; the other, light, has just submitted
      job 104. The queue is ordered by priority, and so far only a job's age adds to that, with a weight of
      {setting age-weight}.
    point: queue
    show: forecast
    columns: [job, user, waited, size, limit]
    ask: Which job starts next?
    answer: next
    hint: Which one has waited longest?
    then: By age alone, light waits behind all that heavy has submitted, until {start 104}.
  - say: Fair share adds priority to those who have used less than their share.
    point: fair-share-weight
    show: forecast
    task: Give fair share enough weight that job 104 starts next.
    goal: [next = 104, setting fair-share-weight != 0]
    solution: set fair-share-weight=1000
    hint: Drag the outlined slider to the right, to about the weight of age.
    then: Job 104 moves from {was start 104} to {start 104}, and job 102 from {was start 102} to {start 102}.
  - say: A weight means something only beside the others. Fair share now has {setting fair-share-weight}, and so has age.
    point: age-weight
    show: forecast
    ask: After `set age-weight=100000`, which job would start next?
    if: set age-weight=100000
    answer: next
    hint: Which part of the sum would then be by far the largest?
    then: Age drowns out fair share, although that is still switched on. Sites often set a weight and see nothing change for this reason.

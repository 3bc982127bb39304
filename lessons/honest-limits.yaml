title: Why an honest limit starts sooner
summary: The scheduler plans with what a job asks for, not with what it needs.
scenario:
  policy: {preset: easy}
  nodes: [{names: "n[1-8]", cores: 32}]
  jobs:
    - {id: 101, nodes: 5, limit: 3h, running: {since: -1h, on: "n[1-5]"}}
    - {id: 102, nodes: 8, limit: 3h}
    - {id: 103, name: yours, nodes: 3, limit: 8h, runTime: 1h}
steps:
  - say: >
      Job 103 is yours. It really needs about an hour, but to be safe you asked for a time limit of {limit 103}. The
      {idle} idle nodes are all that it needs.
    point: chart
    show: forecast
    ask: When does it start?
    answer: start 103
    hint: The scheduler cannot know that it is short. By its limit, would it end before the promise to job 102?
    then: By its limit it would run into the promise to job 102, so it waits for {wait 103}.
    check: start 103 = end 102
  - say: A shorter limit would let it into the hole in front of job 102.
    select: 103
    point: chart
    explain: inspector
    ask: What is the longest limit with which it would start now?
    answer: fits 103
    hint: The hole lasts from {now} until {promise 102}.
    then: That is the length of the hole. The panel on the right says so for any job that you select.
  - say: >
      A limit can be changed with the real command. Type it into the outlined box at the top, and press Enter:
      `scontrol update JobId=103 TimeLimit=90`. A plain number is minutes.
    point: command
    task: Give job 103 a limit that starts it now, and still leaves it its hour.
    goal: [start 103 = now, limit 103 >= 1h, start 102 = was start 102]
    solution: scontrol update JobId=103 TimeLimit=90
    hint: Anything from an hour to {fits 103} will do.
    then: It ends at {end 103} in place of {was end 103}, and nobody else has lost a minute.
  - ask: Shorter is not always better. With `scontrol update JobId=103 TimeLimit=30`, when would it end?
    if: scontrol update JobId=103 TimeLimit=30
    answer: end 103
    hint: A job that reaches its limit is killed.
    then: It is killed with its work half done. Ask for what you need, and a margin.

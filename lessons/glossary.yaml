# A term, with the other ways in which it is written, and what it means.
advance reservation, maintenance window: >
  Nodes that an operator sets aside for a stretch of time, for maintenance or for a course. Other jobs may use them only
  if their time limit ends before it begins.
backfill, backfilled: >
  Starting a job ahead of its turn, in a hole that would otherwise stay idle. It is allowed only where it delays no
  promise.
backfill window: >
  How far ahead the scheduler makes promises. A job that cannot start within it has nothing kept for it.
baseline: The snapshot as it is, with no edits. A what-if is measured against it.
block: >
  On a torus, the box of midplanes that one job gets, together with the cables that join them.
conservative: >
  The kind of backfill in which every waiting job gets a promise, so that a job may pass others only if it delays none.
constraint: A job's demand for nodes with certain features, such as large memory.
defer, deferred, deferral: >
  Maui's answer to a start that the nodes refuse. It sets the job aside for a while, and then tries again.
drain, drained, draining: >
  To let the jobs on a node end and start no new ones. A machine also drains by itself before a wide job or a maintenance
  window.
EASY: >
  The kind of backfill in which only the first blocked job gets a promise. Any other job may be delayed by one that
  passes it.
fair share: >
  A part of priority that falls as a user or an account uses more than its share of the machine, and recovers with time.
FCFS, first come first served: >
  First come, first served. Jobs start in the order of their arrival, and none passes another.
finding: Something that Slipway sees to be wrong in a snapshot, with its evidence and a remedy to try.
forecast: >
  When a job starts if time runs on, with jobs ending when they really do. Unlike a promise, the scheduler does not know
  it.
fragmentation, fragment: >
  Having enough free nodes for a job, but not in a shape or a place that it can use.
hole: A stretch of time for which some nodes are idle, while a job waits for more of them to come free.
mesh: >
  A way of wiring a block that uses only the cables between its own midplanes. Messages are slower than on a torus, but
  the other cables stay free.
midplane: The unit in which a Blue Gene is given out, of 512 compute nodes.
node: One computer of the cluster. In the chart, each row is a node.
partition: A named set of nodes with its own limits, to which jobs are submitted. PBS calls it a queue.
scheduling pass, backfill pass, the pass, each pass, scheduler's pass: >
  One round of the scheduler's work. It goes through the queue in order, and starts, promises or skips each job.
playhead: >
  The instant that is shown. Left of it the chart has what ran; right of it, what the scheduler then plans.
priority: The number by which the queue is ordered. It is a weighted sum of such things as age, size and fair share.
promise, promised: >
  A start that the scheduler has reserved for a waiting job, with its nodes. Schedulers call it a backfill reservation.
QOS: Quality of service. A named set of limits and of priority that a job can be run under.
reservation depth: >
  How many blocked jobs get a promise. It is one under EASY, and has no limit under conservative backfill.
resource manager: >
  The program that starts jobs on nodes and knows what runs there, such as Torque. A separate scheduler, such as Maui,
  keeps its own books.
shadow time: >
  The start that is promised to the first blocked job. A job that ends by then can be backfilled on any idle node.
slip, slipped: A promise moving later, or being lost.
slowdown: A job's wait and run time together, divided by its run time. A wait hurts a short job more than a long one.
snapshot: A cluster, its jobs, its reservations and its policy at one instant.
spare node: >
  A node that the first blocked job does not need at its promised start. A job of any length can be backfilled on it.
starvation, starve: Waiting without end, because later jobs keep taking the nodes that come free.
time limit: >
  The longest that a job may run, as its owner asks. The scheduler plans with it, since it cannot know the real run time.
torus, tori: >
  A network in which each row of midplanes is closed into a ring. A block that is wired as a torus takes all the cables
  of the rings that it spans.

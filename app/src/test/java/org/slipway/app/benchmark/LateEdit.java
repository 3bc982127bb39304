package org.slipway.app.benchmark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

/** What the checkpoints of one run save in the next, which differs from it only near the end. */
final class LateEdit {
    private static final int TIMES = 5;

    private LateEdit() {}

    static void measure(String location) {
        String work = "A whole run of " + location + " after an edit in its last tenth, against one from the start";
        Scenario scenario = Inputs.open(location).scenario();
        RunCache runs = new RunCache();
        Run first = runs.of(scenario).runUntil(Times.FOREVER);
        // The tenth is counted in starts: by the clock it would hold little but the last jobs running out.
        long[] starts = LongStream.of(starts(first))
                .filter(start -> start > first.begin())
                .sorted()
                .toArray();
        if (starts.length == 0) {
            Report.failed(work, "no job starts after the snapshot");
            return;
        }
        long late = starts[starts.length * 9 / 10];
        Cluster cluster = scenario.edited().cluster();
        List<Cost> whole = new ArrayList<>();
        List<Cost> resumed = new ArrayList<>();
        for (int node : cluster.up().stream().limit(3).toArray()) {
            Scenario edited = scenario.with(
                    new Edit.At(late, new NodeEdit.Drain(cluster.node(node).name(), true)));
            List<Run> both = new ArrayList<>();
            resumed.add(Cost.of(() -> both.add(runs.of(edited).runUntil(Times.FOREVER))));
            whole.add(Cost.of(() -> both.add(new Simulator(edited).finish())));
            if (!Arrays.equals(starts(both.get(0)), starts(both.get(1)))) {
                Report.failed(work, "the starts differ");
                return;
            }
        }
        Report.faster(work, Cost.median(whole).cpu() / Cost.median(resumed).cpu(), TIMES);
        Report.note("%s, against %s", Cost.median(resumed), Cost.median(whole));
    }

    private static long[] starts(Run run) {
        return IntStream.range(0, run.tasks().count()).mapToLong(run::start).toArray();
    }
}

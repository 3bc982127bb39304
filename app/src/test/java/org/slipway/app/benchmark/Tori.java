package org.slipway.app.benchmark;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.PlacementSettings;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Simulator;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;

/** What blocks and cables cost a pass. */
final class Tori {
    private static final int WAITING = 500;
    private static final int MOST = 5;

    private Tori() {}

    /** The sample's running jobs, and its other jobs over and over as a queue in which every one gets a promise. */
    static void pass() {
        Snapshot sample = Inputs.open("sample:intrepid").snapshot();
        List<Job> models =
                sample.jobs().stream().filter(job -> job.running() == null).toList();
        List<Job> jobs = Stream.concat(
                        sample.jobs().stream().filter(job -> job.running() != null),
                        IntStream.range(0, WAITING)
                                .mapToObj(id -> waiting(id, models.get(id % models.size()), sample.now())))
                .toList();
        Policy policy = sample.policy()
                .with(Settings.DEPTH.is(Settings.UNLIMITED))
                .with(Settings.WINDOW.is(Settings.UNLIMITED))
                .with(Settings.SHARE_NODES.is(true));
        Cluster torus = sample.cluster();
        Snapshot queued = sample.withJobs(jobs).withPolicy(policy);
        Cost flat = cost(queued.withCluster(Cluster.of(torus.name(), torus.nodes(), torus.partitions(), Map.of())));
        for (Setting.Value<?> value : List.of(
                PlacementSettings.FIT.is(PlacementSettings.Fit.FIRST_FIT),
                PlacementSettings.FIT.is(PlacementSettings.Fit.LEAST_FRAGMENTING),
                PlacementSettings.LAYOUT.is(PlacementSettings.Layout.OVERLAP))) {
            Cost blocks = cost(queued.withPolicy(policy.with(value)));
            Report.atMost(
                    "A pass over 500 jobs on Intrepid with " + value + ", against the same placed flat",
                    blocks.cpu() / flat.cpu(),
                    MOST);
            Report.note("%s, against %s", blocks, flat);
        }
    }

    private static Job waiting(int id, Job like, long now) {
        return new Job(
                "" + id,
                "",
                like.owner(),
                like.partitions(),
                now,
                Job.NO_PRIORITY,
                like.request(),
                like.limit(),
                like.runTime(),
                Gates.OPEN,
                null,
                null,
                0);
    }

    private static Cost cost(Snapshot snapshot) {
        return Cost.warm(30, 21, () -> {
            if (new Simulator(Scenario.of(snapshot))
                            .run()
                            .planAt(snapshot.now())
                            .slots()
                            .count()
                    != WAITING) {
                throw new IllegalStateException("not every job was placed");
            }
        });
    }
}

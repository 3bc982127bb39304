package org.slipway.model.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.explain.StandIn;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/** What was read, in a sentence. */
public final class Summary {
    private Summary() {}

    /** The records that the input lists: those that have ended too, and none that only stand for unseen jobs. */
    public static Stream<Job> listed(Snapshot snapshot) {
        return snapshot.jobs().stream().filter(job -> !job.id().startsWith(Job.UNSEEN));
    }

    public static String of(Input input) {
        Snapshot snapshot = input.snapshot();
        long running = listed(snapshot).filter(job -> job.running() != null).count();
        long unstarted = listed(snapshot).count() - running;
        long later = listed(snapshot)
                .filter(job -> job.running() == null && job.submit() > snapshot.now())
                .count();
        List<String> parts = new ArrayList<>();
        parts.add(snapshot.describeNodes(snapshot.cluster().size()));
        parts.add(
                snapshot.replays()
                        ? Phrases.count(unstarted, "job") + " to replay"
                        : Phrases.count(running) + " running and " + Phrases.count(unstarted - later, "waiting job"));
        if (later > 0 && !snapshot.replays()) {
            parts.add(Phrases.count(later, "job") + " still to arrive");
        }
        if (input.endedJobs() > 0) {
            parts.add(Phrases.count(input.endedJobs(), "job") + " left out");
        }
        if (!snapshot.reservations().isEmpty()) {
            parts.add(Phrases.count(snapshot.reservations().size(), "reservation"));
        }
        int others = input.others().size();
        return "Read " + String.join(", ", parts) + ", as of "
                + snapshot.timeBase().full(snapshot.now())
                + (others == 0 ? "." : ", and " + Phrases.count(others, "other snapshot") + ".")
                + StandIn.of(input).map(clause -> " " + clause + ".").orElse("");
    }
}

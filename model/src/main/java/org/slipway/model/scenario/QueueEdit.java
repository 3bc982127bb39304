package org.slipway.model.scenario;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Adds a job to the queue, or takes one out. */
public sealed interface QueueEdit extends Edit {
    /** Takes a job away, running or not. Jobs that depend on it take it to have ended. */
    record Cancel(String job) implements QueueEdit {
        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            snapshot.job(job);
            Stream<Job> others = snapshot.jobs().stream().filter(found -> !found.answersTo(job));
            return snapshot.withJobs(others.toList()).withoutStaleFaults();
        }

        @Override
        public String describe(TimeBase timeBase) {
            return "Cancel job " + job;
        }
    }

    /**
     * Adds a job.
     *
     * @param payload the words of its submission that do not affect scheduling, such as its script
     */
    record Submit(Job job, List<String> payload) implements QueueEdit {
        public Submit {
            payload = List.copyOf(payload);
        }

        @Override
        public Snapshot apply(Snapshot snapshot, Snapshot base) {
            if (snapshot.jobs().stream().anyMatch(other -> other.answersTo(job.id()))) {
                throw new BadInputException("there is already a job " + job.id());
            }
            job.partitions().forEach(snapshot.cluster()::partitionNamed);
            NodeSet named = job.request().required().union(job.request().excluded());
            if (!named.minus(base.cluster().all()).isEmpty()) {
                throw new BadInputException("a new job cannot require or exclude a node that an edit has added");
            }
            return snapshot.withJobs(
                    Stream.concat(snapshot.jobs().stream(), Stream.of(job)).toList());
        }

        @Override
        public String describe(TimeBase timeBase) {
            Request request = job.request();
            boolean inNodes = request.cores() == request.minNodes() && request.cores() > 1;
            String size = inNodes ? request.minNodes() + " nodes" : Resource.CORES.describe(request.cores());
            String gpus = request.gpus() > 0 ? ", " + Resource.GPUS.describe(request.gpus()) : "";
            return "Submit job " + job.id() + ": " + size + gpus + " for " + Durations.brief(job.limit());
        }
    }
}

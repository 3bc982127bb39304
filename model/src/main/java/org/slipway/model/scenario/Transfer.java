package org.slipway.model.scenario;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.TimeBase;
import org.slipway.model.workload.Job;

/**
 * Moves all the jobs of a user, an account, a partition or a QOS that have not started, and those still to come.
 */
public record Transfer(Key by, String name, Key to, String target) implements Edit {
    /** What jobs are chosen by, or moved to. */
    public enum Key {
        USER,
        ACCOUNT,
        PARTITION,
        QOS;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private String label() {
            return this == QOS ? name() : word();
        }
    }

    public Transfer {
        if (to != Key.PARTITION && to != Key.QOS) {
            throw new BadInputException("jobs can be moved to a partition or to a QOS");
        }
    }

    public boolean takes(Job job, Snapshot snapshot) {
        return job.running() == null
                && switch (by) {
                    case USER -> job.owner().user().equals(name);
                    case ACCOUNT -> job.owner().account().equals(name);
                    case QOS -> job.owner().qos().equals(name);
                    case PARTITION -> partitions(job, snapshot).contains(name);
                };
    }

    private static List<String> partitions(Job job, Snapshot snapshot) {
        return job.partitions().isEmpty()
                ? List.of(snapshot.cluster().partitions().get(0).name())
                : job.partitions();
    }

    /** One that is moved out of a partition keeps its others. */
    public Job moved(Job job, Snapshot snapshot) {
        if (!takes(job, snapshot)) {
            return job;
        }
        if (to == Key.QOS) {
            return new JobEdit.SetQos(job.id(), target).change(job);
        }
        Stream<String> renamed =
                partitions(job, snapshot).stream().map(one -> by != Key.PARTITION || one.equals(name) ? target : one);
        return job.withPartitions(renamed.distinct().toList());
    }

    @Override
    public Snapshot apply(Snapshot snapshot, Snapshot base) {
        if (to == Key.QOS) {
            snapshot.qosNamed(target);
        } else {
            snapshot.cluster().partitionNamed(target);
        }
        if (snapshot.jobs().stream().noneMatch(job -> takes(job.withRunning(null), snapshot))) {
            throw new BadInputException("there is no job of " + by.label() + " " + name);
        }
        return snapshot.withJobs(
                snapshot.jobs().stream().map(job -> moved(job, snapshot)).toList());
    }

    @Override
    public String describe(TimeBase timeBase) {
        return "Move the jobs of " + by.label() + " " + name + " to " + to.label() + " " + target;
    }
}

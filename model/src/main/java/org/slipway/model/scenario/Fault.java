package org.slipway.model.scenario;

import java.util.function.IntFunction;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.resource.Resources;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Allocation;
import org.slipway.model.workload.Job;

/** A way in which the scheduler is wrong about the machine. The pass stays healthy; a fault changes what it is told. */
public sealed interface Fault {
    /** Each is named for the incident that shows it. */
    enum Kind {
        PHANTOM_BLOCK("Busy small blocks are overlooked"),
        FULL_NODE("A job is miscounted"),
        SLIPPING_RESERVATION("A node is always a while away"),
        CONDENSED_HOST_LIST("A job has phantom hosts"),
        SLOW_CONSTRAINT("Backfill tests are slow");

        public static final Domain.Choice<Kind> NAMES = new Domain.Choice<>(Kind.class);

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    Kind kind();

    /** The job that it is about, or empty. */
    default String job() {
        return "";
    }

    /**
     * A midplane whose first small block is idle is taken to be free for a larger block, though others in it are busy. The
     * start is refused, and that ends the pass.
     */
    record OverlookedBlocks() implements Fault {
        @Override
        public Kind kind() {
            return Kind.PHANTOM_BLOCK;
        }
    }

    /**
     * The scheduler has another allocation on its books than a running job really has.
     *
     * @param kind {@code CONDENSED_HOST_LIST} if the books only add to the real one, and else {@code FULL_NODE}
     */
    record WrongBooks(Kind kind, String job, Allocation believed) implements Fault {
        /** The job is believed to hold at most so many cores of each of its nodes. */
        public static WrongBooks undercounted(Job job, int cores) {
            Allocation real = held(job);
            IntFunction<Resources> share =
                    node -> new Resources(Math.min(cores, real.on(node).cores()), 0, 0);
            return of(job, Allocation.of(real.nodes(), share));
        }

        /** It is believed to hold one core of some further nodes. */
        public static WrongBooks spreadTo(Job job, NodeSet hosts) {
            Allocation real = held(job);
            IntFunction<Resources> share = node -> real.nodes().contains(node) ? real.on(node) : new Resources(1, 0, 0);
            return of(job, Allocation.of(real.nodes().union(hosts), share));
        }

        private static Allocation held(Job job) {
            Job.Running running = job.running();
            if (running == null) {
                throw new BadInputException("job " + job.id() + " is not running in the snapshot");
            }
            return running.allocation();
        }

        public static WrongBooks of(Job job, Allocation believed) {
            Allocation real = held(job);
            if (believed.nodes().isEmpty()
                    || real.nodes().union(believed.nodes()).stream()
                            .allMatch(node ->
                                    believed.on(node).cores() == real.on(node).cores())) {
                throw new BadInputException(
                        "job " + job.id() + " must be believed to hold something, and not just what it does");
            }
            boolean adds = real.nodes().stream()
                    .allMatch(node -> believed.on(node).cores() >= real.on(node).cores());
            return new WrongBooks(adds ? Kind.CONDENSED_HOST_LIST : Kind.FULL_NODE, job.id(), believed);
        }
    }

    /** From {@code start} until {@code end}, some nodes are in a state for which they are offered no sooner than {@code delay} from now. */
    record StuckNodes(NodeSet nodes, long start, long end, long delay) implements Fault {
        /** Maui's, which is compiled in. */
        public static final long USUAL_DELAY = Times.HOUR;

        public static final long USUAL_SPAN = Times.DAY;

        public StuckNodes {
            if (nodes.isEmpty() || end <= start || delay < 1) {
                throw new BadInputException(
                        "this fault needs at least one node and a delay, and must end after it starts");
            }
        }

        @Override
        public Kind kind() {
            return Kind.SLIPPING_RESERVATION;
        }
    }

    /** A backfill test selects nodes again after every running job that it ends, wherever that runs; each selection takes so long. */
    record SlowTests(long micros) implements Fault {
        public static final long USUAL_MICROS = 10_000;

        @Override
        public Kind kind() {
            return Kind.SLOW_CONSTRAINT;
        }
    }
}

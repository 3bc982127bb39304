package org.slipway.model.explain;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Guesses why a decision differs, from the most telling sign to the least. It is sound only for the first that does. */
record LikeliestCause(Input input, Run run, Plan plan, Plan.Entry entry, Difference difference) {
    /** Slurm's codes for a job that waits for nothing but nodes. */
    private static final Pattern FOR_NODES = Pattern.compile("(?i)|Priority|Resources|Nodes.*|ReqNodeNotAvail.*");

    private static final Pattern LIMIT = Pattern.compile("(?i)(Assoc|QOS|Max).*");

    String sentence() {
        Stream<Supplier<Optional<String>>> signs = Stream.of(
                this::heldByThemAlone,
                this::marked,
                this::heldByUsAlone,
                this::unusableNodes,
                this::unseenJobs,
                this::changedDuringPass,
                this::overdue,
                this::onlyOneStart);
        return signs.flatMap(sign -> sign.get().stream()).findFirst().orElseGet(() -> placement() + otherGaps());
    }

    private String they() {
        return input.observations().scheduler().label();
    }

    private long theirs() {
        return difference.theirs().start();
    }

    private NodeSet theirNodes() {
        return difference.theirs().nodes();
    }

    private String hosts(NodeSet nodes) {
        return new Words(run).nodes(nodes);
    }

    private static Optional<String> when(boolean holds, String sentence) {
        return holds ? Optional.of(sentence) : Optional.empty();
    }

    private Optional<String> marked() {
        return when(!difference.notModelled().isEmpty(), "Not modelled: " + difference.notModelled() + ".");
    }

    private Optional<String> heldByThemAlone() {
        boolean planned = entry.start() != Times.NONE && !entry.slots().isEmpty();
        boolean noLimits = LIMIT.matcher(difference.code()).matches()
                && input.snapshot().accounting().qualities().isEmpty();
        return when(
                planned
                        && theirNodes().isEmpty()
                        && !FOR_NODES.matcher(difference.code()).matches(),
                they() + " holds the job for " + difference.code() + ", and Slipway finds nothing that holds it."
                        + (noLimits
                                ? " The capture has no limits; add 'scontrol show assoc_mgr' to it."
                                : marked().map(mark -> " " + mark).orElse("")));
    }

    private Optional<String> heldByUsAlone() {
        return when(
                theirs() != Times.NONE
                        && entry.slots().isEmpty()
                        && (entry.start() == Times.NONE || !theirNodes().isEmpty()),
                they() + " plans the job, and Slipway does not. "
                        + entry.reason().sentence());
    }

    private Optional<String> unusableNodes() {
        NodeSet usable = new UsableNodes(run.snapshot()).of(run.tasks().job(entry.job()));
        NodeSet barred =
                theirNodes().minus(usable.intersection(run.snapshot().cluster().up()));
        return when(
                !barred.isEmpty(),
                they() + " plans it on " + hosts(barred)
                        + ", which Slipway takes to be down, outside its partition or without its features. That may have changed since "
                        + they() + "'s pass.");
    }

    private Optional<String> unseenJobs() {
        NodeSet unseen = NodeSet.unionOf(plan.running().stream()
                .filter(slot -> run.tasks().job(slot.job()).id().startsWith(Job.UNSEEN))
                .map(Plan.Slot::nodes));
        NodeSet shared =
                unseen.intersection(theirNodes().isEmpty() ? difference.ours().nodes() : theirNodes());
        return when(
                !shared.isEmpty(),
                "Jobs that the capture does not list run on " + hosts(shared)
                        + ", so their ends are guessed. Capture as an operator, with 'scontrol -a'.");
    }

    private Optional<String> changedDuringPass() {
        NodeSet either = theirNodes().union(entry.nodes());
        return endedSincePass(job -> job.runsOn(either));
    }

    private Optional<String> endedSincePass(Predicate<Job> test) {
        List<String> ended = input.observations().lastPass().changed().stream()
                .filter(job -> job.running() != null && test.test(job))
                .map(Job::id)
                .toList();
        return when(
                !ended.isEmpty(),
                (ended.size() == 1 ? "Job " : "Jobs ") + Phrases.list(ended) + " ended after " + they()
                        + "'s pass began. If it was still under way, it planned with parts of two states. Another capture will tell.");
    }

    private Optional<String> overdue() {
        return when(
                theirs() != Times.NONE && theirs() <= input.snapshot().now() && entry.start() > plan.at(),
                they()
                        + " meant to start it at once, and has not. It may be waiting for nodes that are completing, booting or being preempted.");
    }

    private Optional<String> onlyOneStart() {
        return when(
                theirs() == Times.NONE,
                they() + "'s pass gave it no start. The pass may have reached a limit of time or of jobs"
                        + (input.observations().scheduler() == SiteScheduler.SLURM
                                ? ", or have found no start within bf_window."
                                : "."));
    }

    private String placement() {
        if (theirs() == entry.start()) {
            return theirNodes().isEmpty()
                    ? they() + " shows the same start, but keeps no nodes for it, as for a job over a limit."
                    : "Both start it at the same time, and choose differently among the free nodes." + unlikeNodes();
        }
        if (theirs() > entry.start()) {
            return "Slipway finds room sooner, on " + hosts(entry.nodes()) + "."
                    + holder(slot -> slot.end() == theirs())
                            .map(job -> " " + they() + " waits until " + job
                                    + " ends, and so may ask more of a node for this job than Slipway does.")
                            .orElse("");
        }
        return they() + " finds room sooner."
                + holder(slot -> slot.start() <= theirs() && slot.end() > theirs())
                        .map(job -> " In Slipway's plan " + job
                                + " is on those nodes then, and leaves too little for this job.")
                        .orElse("");
    }

    /** The first other job on Slurm's nodes that passes a test. */
    private Optional<String> holder(Predicate<Plan.Slot> test) {
        return Stream.concat(plan.running().stream(), plan.slots())
                .filter(slot -> slot.job() != entry.job()
                        && test.test(slot)
                        && (theirNodes().isEmpty() || slot.nodes().intersects(theirNodes())))
                .findFirst()
                .map(slot -> "job " + run.tasks().job(slot.job()).id());
    }

    private String unlikeNodes() {
        NodeSet onlyTheirs = theirNodes().minus(entry.nodes());
        NodeSet onlyOurs = entry.nodes().minus(theirNodes());
        if (theirNodes().size() != entry.nodes().size()) {
            return " " + they() + " spreads it over "
                    + Phrases.count(theirNodes().size(), "node") + ", and Slipway over "
                    + entry.nodes().size() + ".";
        }
        Node one = run.snapshot().cluster().node(onlyTheirs.first());
        Node other = run.snapshot().cluster().node(onlyOurs.first());
        String pair = " " + one.name() + " and " + other.name();
        return one.weight() != other.weight()
                ? pair + " differ in weight."
                : one.size().equals(other.size()) && one.layout().equals(other.layout())
                        ? pair + " are alike."
                        : pair + " differ in their hardware.";
    }

    private String otherGaps() {
        List<String> gaps = input.notModelled().stream()
                .map(remark -> remark.replaceFirst("( \\(|, in jobs).*", ""))
                .toList();
        return endedSincePass(job -> true)
                .map(sentence -> " " + sentence)
                .orElse(
                        gaps.isEmpty()
                                ? ""
                                : " Not modelled, and not known to concern this job: " + Phrases.list(gaps) + ".");
    }
}

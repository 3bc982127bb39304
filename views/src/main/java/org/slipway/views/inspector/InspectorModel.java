package org.slipway.views.inspector;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.report.Reply;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Job;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Selection;
import org.slipway.views.workspace.Facts;
import org.slipway.views.workspace.Insights;
import org.slipway.views.workspace.ResourceFacts;
import org.slipway.views.workspace.Workspace;

/** What the drawer says of the selection. All that is costly comes from the {@link Insights}. */
final class InspectorModel {
    private final Workspace workspace;

    InspectorModel(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Whether a lesson is asking about the selected job. */
    private boolean veiled() {
        Selection chosen = workspace.selection().get();
        return chosen.hasJob()
                && workspace.panes().veil().get().hides(workspace.moment().job(chosen.job()));
    }

    /** The reply for the selected task, once that is worked out. */
    Optional<Reply> reply() {
        Selection chosen = workspace.selection().get();
        return workspace
                .insights()
                .reply()
                .get()
                .filter(reply -> chosen.hasJob() && !veiled() && reply.task() == chosen.task());
    }

    Optional<Reply.Waiting> waiting() {
        return reply().flatMap(Reply::waiting)
                .filter(any ->
                        !workspace.moment().started(workspace.selection().get().task()));
    }

    Optional<Vacancy.Told> vacancy() {
        return workspace
                .insights()
                .vacancy()
                .get()
                .filter(one -> one.node() == workspace.selection().get().node());
    }

    /** Who asks for what, in a line; empty for a node. */
    String request() {
        Selection chosen = workspace.selection().get();
        if (!chosen.hasJob()) {
            return "";
        }
        Job job = workspace.moment().job(chosen.job());
        return Stream.of(
                        Facts.size(workspace.moment(), job.request()) + " for " + Durations.brief(job.limit()),
                        job.owner().user(),
                        String.join(",", job.partitions()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    /** Without what the reply says better. */
    Facts facts() {
        Selection chosen = workspace.selection().get();
        Moment moment = workspace.moment();
        if (chosen.equals(Selection.NONE)) {
            return overview(moment);
        }
        Facts facts = Facts.of(moment, chosen);
        Map<String, String> details = new LinkedHashMap<>(facts.details());
        details.keySet().removeAll(List.of(Facts.RUNNING, Facts.ASKS));
        if (veiled()) {
            details.keySet().retainAll(Facts.REQUEST);
            return new Facts(facts.title(), "", "The rest is shown once the question is answered.", details);
        }
        Plan.Entry entry = moment.entry(chosen.job());
        if (entry != null && !moment.started(chosen.task())) {
            details.keySet().removeAll(List.of(Facts.PROMISED, Facts.FORECAST, Facts.PLACE));
            return new Facts(facts.title(), state("Waiting"), "", details);
        }
        if (entry != null && entry.slots().stream().anyMatch(slot -> slot.task() == chosen.task())) {
            // Until its marks are known, nothing is said of a start that only the plan has made.
            return new Facts(
                    facts.title(),
                    state("…"),
                    reply().isPresent() ? entry.reason().sentence() : "",
                    details);
        }
        return new Facts(facts.title(), facts.state(), facts.sentence(), details);
    }

    private String state(String meanwhile) {
        return reply().map(Reply::state).filter(text -> !text.isEmpty()).orElse(meanwhile);
    }

    private static Facts overview(Moment moment) {
        Plan plan = moment.plan();
        Cluster cluster = moment.cluster();
        Map<String, String> details = new LinkedHashMap<>();
        ResourceFacts.putCluster(details, moment);
        details.put(
                "Running",
                String.format(
                        Locale.ROOT,
                        "%,d, of which %,d backfilled",
                        plan.underWay().count(),
                        plan.underWay().filter(Plan.Slot::backfilled).count()));
        long waiting = plan.waiting().stream().mapToLong(Plan.Entry::tasks).sum()
                - plan.slots().filter(slot -> slot.start() <= plan.at()).count();
        details.put(
                "Waiting",
                String.format(
                        Locale.ROOT,
                        "%,d, of which %,d promised",
                        waiting,
                        plan.promises().count()));
        return new Facts(
                cluster.name(),
                moment.timeBase().brief(moment.at()),
                "Click a job or a " + moment.site().nodeWord(1) + " in any view for its details.",
                details);
    }
}

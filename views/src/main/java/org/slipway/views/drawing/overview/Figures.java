package org.slipway.views.drawing.overview;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Kinds;
import org.slipway.model.explain.overview.Backlog;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.overview.ResourceUse;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.time.Durations;
import org.slipway.model.workload.Job;

/** Words the use and the queue of the cluster and of each partition. */
final class Figures {
    private static final int NAMED = 4;

    private final Overview overview;

    Figures(Overview overview) {
        this.overview = overview;
    }

    List<Briefing.Tile> tiles() {
        Overview.Part whole = overview.whole();
        Stream<Briefing.Tile> uses = whole.uses().stream()
                .filter(use -> Resource.STANDARD.contains(use.kind()))
                .map(this::tile);
        return Stream.concat(uses, Stream.of(queueTile(whole), nodeTile(whole))).toList();
    }

    private Briefing.Tile tile(ResourceUse use) {
        List<Briefing.Line> lines = new ArrayList<>(List.of(Briefing.Line.of(Phrase.muted(amounts(use)))));
        Briefing.Line idle = idle(use, "");
        if (!idle.phrases().isEmpty()) {
            lines.add(idle);
        }
        return new Briefing.Tile(
                use.kind().label().toLowerCase(Locale.ROOT),
                name(use.kind()) + " in use",
                Phrase.to(percent(use), holders(use, "")),
                bar(use),
                lines);
    }

    private Briefing.Tile queueTile(Overview.Part whole) {
        Backlog backlog = whole.backlog();
        List<Briefing.Line> lines = new ArrayList<>();
        if (backlog.tasks() > backlog.jobs()) {
            lines.add(
                    Briefing.Line.of(Phrase.muted(Phrases.count(backlog.tasks(), "task") + ", with those of arrays")));
        }
        if (backlog.jobs() > 0) {
            lines.add(new Briefing.Line(waits(backlog, false)));
        }
        lines.add(
                Briefing.Line.of(Phrase.to(Phrases.count(whole.running()) + " running", new Lead.Jobs("is:running"))));
        return new Briefing.Tile(
                "queue",
                "Jobs waiting",
                Phrase.to(Phrases.count(backlog.jobs()), new Lead.Jobs("is:waiting")),
                List.of(),
                lines);
    }

    private Briefing.Tile nodeTile(Overview.Part whole) {
        NodeSet out = whole.nodes().minus(overview.cluster().up());
        List<Briefing.Line> lines = new ArrayList<>(List.of(Briefing.Line.of(Phrase.muted(
                "of " + overview.snapshot().describeNodes(whole.nodes().size())))));
        for (Node.State state : List.of(Node.State.DRAINED, Node.State.DOWN)) {
            NodeSet nodes = NodeSet.unionOf(
                    overview.out().stream().filter(one -> one.state() == state).map(Overview.Out::nodes));
            if (!nodes.isEmpty()) {
                lines.add(Briefing.Line.of(
                        Phrase.to(Phrases.count(nodes.size()) + " " + word(state), new Lead.Nodes(nodes))));
            }
        }
        Phrase figure = Phrase.to(Phrases.count(out.size()), out.isEmpty() ? Lead.To.NOWHERE : new Lead.Nodes(out));
        return new Briefing.Tile(
                "nodes", Phrases.capitalised(overview.snapshot().nodeWord(2)) + " out", figure, List.of(), lines);
    }

    static String word(Node.State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    Briefing.Card card(Overview.Part part) {
        String submitted = " partition:" + part.name();
        String on = " on:" + part.name();
        List<Briefing.Gauge> gauges = part.uses().stream()
                .map(use -> new Briefing.Gauge(
                        name(use.kind()),
                        bar(use),
                        percent(use),
                        Phrase.to(amounts(use), holders(use, on)),
                        idle(use, on)))
                .toList();
        List<Phrase> summary = new ArrayList<>();
        if (!part.up()) {
            summary.add(Phrase.warning("Starts no jobs"));
        }
        summary.add(Phrase.to(
                overview.snapshot().describeNodes(part.nodes().size()),
                part.nodes().isEmpty() ? Lead.To.NOWHERE : new Lead.Nodes(part.nodes())));
        summary.add(jobs(part.running(), " running", "is:running" + submitted));
        Backlog backlog = part.backlog();
        String tasks = backlog.tasks() > backlog.jobs() ? " (" + Phrases.count(backlog.tasks(), "task") + ")" : "";
        summary.add(jobs(backlog.jobs(), " waiting" + tasks, "is:waiting" + submitted));
        return new Briefing.Card(
                part.name(), new Briefing.Line(summary), gauges, queue(backlog, "is:waiting" + submitted));
    }

    private static Phrase jobs(int count, String what, String words) {
        return count == 0 ? Phrase.muted("none" + what) : Phrase.to(Phrases.count(count) + what, new Lead.Jobs(words));
    }

    private List<Briefing.Fact> queue(Backlog backlog, String words) {
        if (backlog.jobs() == 0) {
            return List.of();
        }
        List<Briefing.Fact> facts =
                new ArrayList<>(List.of(new Briefing.Fact("Waited", new Briefing.Line(waits(backlog, true)))));
        if (backlog.users().stream().anyMatch(user -> !user.key().isEmpty())) {
            facts.add(new Briefing.Fact(
                    "Who waits",
                    counts(
                            backlog.users(),
                            "other user",
                            user -> Phrase.to(
                                    (user.key().isEmpty() ? "no user" : user.key()) + " (" + Phrases.count(user.jobs())
                                            + ")",
                                    new Lead.Jobs(words + " user:" + user.key())))));
        }
        facts.add(new Briefing.Fact(
                "Reasons",
                counts(
                        backlog.reasons(),
                        "other reason",
                        reason -> Phrase.to(
                                        reason.key().label() + " (" + Phrases.count(reason.jobs()) + ")",
                                        new Lead.Jobs(words + " reason:"
                                                + reason.key().key()))
                                .meaning(reason.key().sentence()))));
        return facts;
    }

    private static <K> Briefing.Line counts(
            List<Backlog.Count<K>> counts, String other, Function<Backlog.Count<K>, Phrase> phrase) {
        int named = counts.size() > NAMED + 1 ? NAMED : counts.size();
        Stream<Phrase> rest = named == counts.size()
                ? Stream.of()
                : Stream.of(Phrase.muted("and " + Phrases.count(counts.size() - named, other)));
        return new Briefing.Line(
                Stream.concat(counts.stream().limit(named).map(phrase), rest).toList());
    }

    private static List<Phrase> waits(Backlog backlog, boolean named) {
        Backlog.Waiter longest = backlog.longest().get(0);
        return List.of(
                Phrase.of((named ? "median " : "median wait ") + Durations.brief(backlog.medianWait()))
                        .meaning("Half of the waiting jobs were submitted longer ago than this."),
                Phrase.to(
                        "longest " + Durations.brief(longest.waited()) + (named ? ", " + whose(longest.job()) : ""),
                        new Lead.OneJob(longest.job().id())));
    }

    static String whose(Job job) {
        return "job " + job.id()
                + (job.owner().user().isEmpty() ? "" : " of " + job.owner().user());
    }

    private static String name(Resource kind) {
        return Kinds.heading(kind);
    }

    private static Lead holders(ResourceUse use, String on) {
        String kind = use.kind() == Resource.CORES ? "" : " uses:" + use.kind().label();
        return use.busy() == 0 ? Lead.To.NOWHERE : new Lead.Jobs("is:running" + on + kind);
    }

    /** Only all is 100, and only none is 0. */
    private static String percent(ResourceUse use) {
        double share = use.busy() / (double) use.capacity();
        long percent = Math.round(100 * share);
        return percent == 0 && share > 0 ? "<1%" : (percent == 100 && share < 1 - 1e-9 ? 99 : percent) + "%";
    }

    private static String amounts(ResourceUse use) {
        return amount(use.kind(), use.busy()) + " of " + amount(use.kind(), (double) use.capacity());
    }

    private static String amount(Resource kind, double amount) {
        if (kind == Resource.MEMORY) {
            return amount == 0 ? "0" : Memory.brief(Math.round(amount));
        }
        return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(amount);
    }

    private static List<Briefing.Segment> bar(ResourceUse use) {
        double capacity = (double) use.capacity();
        Stream<Briefing.Segment> held = Stream.of(
                new Briefing.Segment(Fill.BUSY, use.busy() / capacity),
                new Briefing.Segment(Fill.STARTING, use.starting() / capacity));
        return Stream.concat(
                        held,
                        use.idle().stream()
                                .map(idle -> new Briefing.Segment(Fill.of(idle.why()), idle.amount() / capacity)))
                .toList();
    }

    private Briefing.Line idle(ResourceUse use, String on) {
        List<Phrase> phrases = new ArrayList<>();
        if (use.starting() > 1e-6 && use.kind() != Resource.MEMORY) {
            phrases.add(new Phrase(
                    amount(use.kind(), use.starting()) + " for jobs that start now",
                    Phrase.Tone.PLAIN,
                    new Lead.Jobs("is:waiting is:starting" + on),
                    Fill.STARTING,
                    "The plan starts waiting jobs on these at this instant."));
        }
        for (ResourceUse.Idle idle : use.idle()) {
            phrases.add(new Phrase(
                    amount(use.kind(), idle.amount()) + " " + cause(idle),
                    Phrase.Tone.PLAIN,
                    new Lead.Nodes(idle.nodes()),
                    Fill.of(idle.why()),
                    idle.why().help()));
        }
        if (!phrases.isEmpty()) {
            phrases.add(0, Phrase.muted("Idle:"));
        }
        return new Briefing.Line(phrases);
    }

    private String cause(ResourceUse.Idle idle) {
        NodeSet reserved = idle.nodes().intersection(overview.cluster().up());
        return switch (idle.why()) {
            case DRAINED ->
                reserved.isEmpty()
                        ? "drained or down"
                        : reserved.equals(idle.nodes()) ? "in a reservation" : "drained or in a reservation";
            case NO_DEMAND -> "with no demand";
            default -> idle.why().label().toLowerCase(Locale.ROOT);
        };
    }
}

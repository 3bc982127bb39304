package org.slipway.views.drawing.overview;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.StandIn;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.overview.Backlog;
import org.slipway.model.explain.overview.DuePromises;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sched.queue.Tasks;
import org.slipway.model.schedulers.Schedulers;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;

/** Words what needs attention, and how far the plan can be trusted. */
final class Attention {
    private static final int LONGEST_HOST_LIST = 36;

    private final Input input;
    private final Overview overview;
    private final Briefing.Extras extras;
    private final TimeBase clock;
    private final int most;

    Attention(Input input, Overview overview, Briefing.Extras extras, int most) {
        this.input = input;
        this.overview = overview;
        this.extras = extras;
        this.most = most;
        clock = overview.snapshot().timeBase();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        String ofAll = input.observations().notModelled(Observations.ANY_JOB);
        if (!ofAll.isEmpty()) {
            warnings.add("Every start, and why anything is idle, is in doubt. Not modelled: " + ofAll + ".");
        }
        if (overview.unseenCores() > 0) {
            warnings.add("The queue is partly hidden: jobs that are not listed hold "
                    + Resource.CORES.describe(overview.unseenCores())
                    + ". Those count as in use, but the jobs are in no count.");
        }
        return warnings;
    }

    List<Briefing.Topic> topics() {
        return List.of(
                new Briefing.Topic(
                        "out", Phrases.capitalised(overview.snapshot().nodeWord(2)) + " out", out()),
                new Briefing.Topic("longest", "Waited longest", longest()),
                new Briefing.Topic("slips", "Slipping promises", slips()),
                new Briefing.Topic("findings", "Findings", findings()),
                new Briefing.Topic("maintenance", "Next maintenance", maintenance()),
                new Briefing.Topic("trust", "How far the plan can be trusted", trust()));
    }

    private <T> List<Briefing.Line> list(List<T> items, Function<T, Briefing.Line> line, Lead all, String none) {
        if (items.isEmpty()) {
            return none.isEmpty() ? List.of() : List.of(said(none));
        }
        int shown = items.size() > most + 1 ? most : items.size();
        List<Briefing.Line> lines =
                new ArrayList<>(items.stream().limit(shown).map(line).toList());
        if (shown < items.size()) {
            lines.add(Briefing.Line.of(Phrase.to("and " + Phrases.count(items.size() - shown) + " more", all)));
        }
        return lines;
    }

    /** Without its date, if that is today's. */
    private String time(long time) {
        return new Words(overview.snapshot(), new Tasks(List.of())).time(time, overview.at());
    }

    private static Briefing.Line said(String text) {
        return Briefing.Line.of(Phrase.muted(text));
    }

    private List<Briefing.Line> out() {
        Lead all = new Lead.Nodes(NodeSet.unionOf(overview.out().stream().map(Overview.Out::nodes)));
        return list(
                overview.out(),
                one -> Briefing.Line.of(
                        hosts(one.nodes()),
                        Phrase.muted(Figures.word(one.state())),
                        one.reason().isEmpty() ? Phrase.muted("with no reason given") : Phrase.of(one.reason())),
                all,
                "None is drained or down.");
    }

    private Phrase hosts(NodeSet nodes) {
        String hosts = overview.cluster().hostList(nodes);
        boolean counted = hosts.length() > LONGEST_HOST_LIST
                || overview.snapshot().timeBase().trace();
        return Phrase.to(counted ? overview.snapshot().describeNodes(nodes.size()) : hosts, new Lead.Nodes(nodes));
    }

    private List<Briefing.Line> longest() {
        return list(
                overview.whole().backlog().longest(),
                one -> Briefing.Line.of(
                        Phrase.of(Durations.brief(one.waited())),
                        Phrase.to(
                                Figures.whose(one.job()),
                                new Lead.OneJob(one.job().id())),
                        Phrase.muted(state(one)).meaning(one.reason().sentence())),
                new Lead.Jobs("is:waiting"),
                "No job is waiting.");
    }

    private String state(Backlog.Waiter one) {
        return one.reason().label()
                + (one.reason() == Reason.PROMISED ? " " + time(one.start()) : "")
                + (one.doubted() ? ", in doubt" : "");
    }

    private List<Briefing.Line> slips() {
        if (!input.hasHistory()) {
            return foreseen();
        }
        return extras.slips().map(this::observed).orElse(List.of(said("Looking…")));
    }

    private List<Briefing.Line> observed(PromiseHistory history) {
        String span = "from " + clock.brief(history.from()) + " to " + clock.brief(history.until());
        if (history.slips().isEmpty()) {
            return List.of(said("None was seen to slip " + span + "."));
        }
        List<Briefing.Line> lines = new ArrayList<>(List.of(Briefing.Line.of(
                Phrase.to(Phrases.count(history.slips().size(), "slip"), Lead.To.SLIPPAGE),
                Phrase.muted("seen " + span))));
        lines.addAll(list(
                List.copyOf(history.byJob().entrySet()),
                job -> {
                    String id = history.jobs().get(job.getKey()).id();
                    long delay = job.getValue().delay();
                    return Briefing.Line.of(
                            Phrase.to("job " + id, new Lead.OneJob(id)),
                            Phrase.of(
                                    delay == 0
                                            ? "lost its promise"
                                            : Durations.brief(delay) + " later, in "
                                                    + Phrases.count(
                                                            job.getValue().slips(), "slip")));
                },
                Lead.To.SLIPPAGE,
                ""));
        return lines;
    }

    /** One snapshot shows no slip, so the run is asked. */
    private List<Briefing.Line> foreseen() {
        DuePromises promises = overview.promises();
        String span = Durations.brief(DuePromises.SPAN);
        if (promises.due() == 0) {
            return List.of(said("No promise falls due within " + span + "."));
        }
        if (!promises.known()) {
            return List.of(said("The run has not yet covered the next " + span + "…"));
        }
        String missed = promises.missed().isEmpty()
                ? "none"
                : Phrases.count(promises.missed().size());
        String summary = "Of " + Phrases.count(promises.due(), "promise") + " due within " + span + ", a run "
                + Briefing.load(input, overview.snapshot()) + " misses " + missed + " by over "
                + Durations.brief(DuePromises.TOLERANCE) + ".";
        List<Briefing.Line> lines = new ArrayList<>(List.of(said(summary)));
        lines.addAll(list(
                promises.missed(),
                miss -> Briefing.Line.of(
                        Phrase.to("job " + miss.job(), new Lead.OneJob(miss.job())),
                        Phrase.of(lateness(miss)),
                        Phrase.muted("for " + time(miss.promised()))),
                Lead.To.SLIPPAGE,
                ""));
        return lines;
    }

    private String lateness(DuePromises.Miss miss) {
        long late = Math.min(miss.start(), DuePromises.needs(overview.at())) - miss.promised();
        return (miss.start() == Times.FOREVER ? "over " : "") + Durations.brief(late) + " late";
    }

    private List<Briefing.Line> findings() {
        return extras.findings()
                .map(found -> {
                    Map<Finding.Kind, Long> kinds = found.stream()
                            .collect(Collectors.groupingBy(Finding::kind, LinkedHashMap::new, Collectors.counting()));
                    return list(
                            List.copyOf(kinds.entrySet()),
                            kind -> Briefing.Line.of(Phrase.to(
                                    kind.getKey().title() + (kind.getValue() > 1 ? " (" + kind.getValue() + ")" : ""),
                                    Lead.To.FINDINGS)),
                            Lead.To.FINDINGS,
                            "Nothing was found.");
                })
                .orElse(List.of(said("Looking…")));
    }

    private List<Briefing.Line> maintenance() {
        List<Briefing.Line> lines = new ArrayList<>();
        lines.add(overview.reservations().stream()
                .filter(AdvanceReservation::maintenance)
                .findFirst()
                .map(this::reservation)
                .orElse(said("None is reserved.")));
        List<AdvanceReservation> others = overview.reservations().stream()
                .filter(one -> !one.maintenance())
                .toList();
        if (!others.isEmpty()) {
            lines.add(said("Other reservations:"));
            lines.addAll(list(others, this::reservation, Lead.To.NOWHERE, ""));
        }
        return lines;
    }

    private Briefing.Line reservation(AdvanceReservation one) {
        String when = one.start() <= overview.at()
                ? "now, until " + clock.brief(one.end())
                : clock.brief(one.start()) + ", in " + Durations.brief(one.start() - overview.at()) + ", for "
                        + Durations.brief(one.end() - one.start());
        Phrase nodes = one.nodes().isEmpty()
                ? Phrase.muted("no nodes")
                : Phrase.to(overview.snapshot().describeNodes(one.nodes().size()), new Lead.Nodes(one.nodes()));
        return Briefing.Line.of(Phrase.of(one.name()), nodes, Phrase.muted(when));
    }

    private List<Briefing.Line> trust() {
        List<Briefing.Line> lines = new ArrayList<>();
        if (input.observations().estimates().isEmpty()) {
            lines.add(said("The input has no estimates of a scheduler to check the plan against."));

        } else {
            lines.addAll(extras.agreement()
                    .map(this::agreement)
                    .orElse(List.of(said("Comparing with the scheduler's estimates…"))));
        }
        // Beside estimates, the agreement itself says whose rules stand in for a scheduler that has no model.
        (input.observations().estimates().isEmpty() ? StandIn.of(input) : Schedulers.standIn(input.scenario()))
                .ifPresent(clause -> lines.add(Briefing.Line.of(Phrase.warning(Phrases.capitalised(clause) + "."))));
        Optional<String> difference = Schedulers.knownDifference(input.scenario());
        difference.ifPresent(clause -> lines.add(Briefing.Line.of(Phrase.warning(Phrases.capitalised(clause) + "."))));
        if (overview.doubted() > 0) {
            lines.add(Briefing.Line.of(Phrase.to(
                    Phrases.count(overview.doubted(), "waiting job") + " in doubt",
                    new Lead.Jobs("is:waiting is:doubted"))));
        }
        lines.add(
                input.notModelled().isEmpty()
                        ? said((difference.isEmpty() ? "Nothing" : "Nothing else")
                                + " in the input is known to matter and not be modelled.")
                        : Briefing.Line.of(Phrase.to(
                                Phrases.count(input.notModelled().size(), "thing") + " not modelled", Lead.To.NOTES)));
        if (!input.warnings().isEmpty()) {
            lines.add(Briefing.Line.of(
                    Phrase.to(Phrases.count(input.warnings().size(), "thing") + " assumed or skipped", Lead.To.NOTES)));
        }
        return lines;
    }

    private List<Briefing.Line> agreement(Agreement agreement) {
        boolean asRead = input.scenario().edits().isEmpty()
                && overview.at() == input.snapshot().now();
        Briefing.Line verdict = Briefing.Line.of(
                Phrase.to((asRead ? "It " : "The snapshot's unedited plan ") + agreement.summary(), Lead.To.AGREEMENT));
        return agreement.caveat().isEmpty()
                ? List.of(verdict)
                : List.of(verdict, Briefing.Line.of(Phrase.warning(Phrases.capitalised(agreement.caveat()) + ".")));
    }
}

package org.slipway.model.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.io.Changes;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.AssumedFuture;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Options;
import org.slipway.model.study.Shift;
import org.slipway.model.study.Spread;
import org.slipway.model.study.maintenance.Approach;
import org.slipway.model.study.maintenance.Downtime;
import org.slipway.model.study.maintenance.Maintenance;
import org.slipway.model.study.maintenance.Rack;
import org.slipway.model.study.maintenance.ShareUp;
import org.slipway.model.study.maintenance.Work;
import org.slipway.model.time.TimeBase;

/** A maintenance plan in sentences and rows. */
public record MaintenanceReport(Maintenance plan, Observations seen) {
    private Snapshot snapshot() {
        return plan.site().edited();
    }

    public String question() {
        return "How best to take down " + plan.work().describe(snapshot()) + "?";
    }

    public String recommendation() {
        Approach planned = plan.planned();
        TimeBase clock = snapshot().timeBase();
        String when = planned.steps().size() == 1
                ? "Take the nodes down together on "
                : "Roll through the racks in " + Phrases.count(planned.steps().size(), "step") + " from ";
        return when + clock.brief(planned.start()) + ", to finish on " + clock.brief(planned.finish()) + ": "
                + cost(planned) + "." + rival();
    }

    /** A usual way that keeps the constraints too, and is no worse in any figure. */
    private String rival() {
        Approach planned = plan.planned();
        double change = plan.option(planned).change(Metric.MEAN_WAIT);
        return plan.approaches().stream()
                .filter(one -> one.breaks().isEmpty() && one.finish() <= planned.finish())
                .filter(one -> plan.nodeHoursLost(one) < plan.nodeHoursLost(planned)
                        && plan.option(one).change(Metric.MEAN_WAIT) <= change)
                .map(one -> " " + one.name() + " keeps the constraints too, and loses less.")
                .collect(Collectors.joining());
    }

    private String cost(Approach approach) {
        Options.Option option = plan.option(approach);
        Optional<String> unknown = option.comparison().unknown();
        if (unknown.isPresent()) {
            return "what that does to jobs is unknown, as " + unknown.get();
        }
        double change = option.change(Metric.MEAN_WAIT);
        String waits = switch (standing(option)) {
            case REAL, UNTESTED -> (change > 0 ? "rises by " : "falls by ") + Metric.MEAN_WAIT.format(Math.abs(change));
            case NOISE -> "changes by " + WaitCells.change(change) + ", which may be noise";
            case NONE -> "stays the same";
        };
        int stranded = option.comparison().effects().stranded();
        return Phrases.count(Math.round(plan.nodeHoursLost(approach))) + " "
                + snapshot().nodeWord(1) + "-hours are lost, and the mean wait " + waits + otherRuns(option)
                + (stranded > 0 ? "; " + Phrases.count(stranded, "job") + " would never start" : "");
    }

    /** One run can be lucky, so its figure never stands alone. */
    private static String otherRuns(Options.Option option) {
        return option.noise()
                .filter(noise -> noise.changes().containsKey(Metric.MEAN_WAIT))
                .map(noise ->
                        " (" + noise.range(Metric.MEAN_WAIT) + " in " + Phrases.count(noise.runs(), "other run") + ")")
                .orElse("");
    }

    private static GroupChange.Standing standing(Options.Option option) {
        double change = option.change(Metric.MEAN_WAIT);
        return Metric.MEAN_WAIT.formatChange(change).isEmpty()
                ? GroupChange.Standing.NONE
                : option.noise()
                        .map(noise -> noise.hides(Metric.MEAN_WAIT, change)
                                ? GroupChange.Standing.NOISE
                                : GroupChange.Standing.REAL)
                        .orElse(GroupChange.Standing.UNTESTED);
    }

    /** A sentence for each of the other ways. */
    public List<String> alternatives() {
        return plan.approaches().stream()
                .skip(1)
                .map(one -> one.name() + " would finish on "
                        + snapshot().timeBase().brief(one.finish()) + ": " + cost(one) + "."
                        + (one.breaks().isEmpty() ? "" : " It breaks " + Phrases.list(one.breaks()) + "."))
                .toList();
    }

    public List<String> assumptions() {
        List<String> all = new ArrayList<>();
        all.add(plan.options().future().sentence());
        all.add((plan.tried() == 1
                        ? "Only one timetable was found within the constraints."
                        : "Of " + plan.tried()
                                + " timetables, the plan is the first to finish among those with about the shortest waits, on draws of their own.")
                + " No running job is cut short, so long as the script is run at once.");
        Work work = plan.work();
        if (!work.full()) {
            all.add("The racks are taken to be "
                    + Phrases.list(work.racks().stream().map(Rack::name).toList()) + ".");
        }
        all.add("Lost time is that of the outage itself, and that in which nodes stand idle as they are emptied. "
                + WaitCells.noise(plan.options()));
        return all;
    }

    public Rows options() {
        List<String> columns = List.of(
                "option",
                "finish",
                "nodeHoursLost",
                "down",
                "draining",
                "waitChange",
                "low",
                "high",
                "noise",
                "leastUp",
                "breaks");
        return Rows.of(columns, plan.approaches(), this::cells);
    }

    /** The options where there is little room. {@link #particulars} has the rest. */
    public Rows briefOptions() {
        return WaitCells.only(options(), "option", "finish", "nodeHoursLost", "waitChange", "noise", "breaks");
    }

    public String particulars(Approach approach) {
        Options.Option option = plan.option(approach);
        String up = approach.leastUp()
                .map(least -> " At the least, " + least.describe() + " is up.")
                .orElse("");
        if (option.comparison().unknown().isPresent()) {
            return Phrases.capitalised(cost(approach)) + "." + up;
        }
        String waits = " The mean wait changes by " + WaitCells.change(option.change(Metric.MEAN_WAIT))
                + otherRuns(option) + ".";
        return WaitCells.count(plan.nodeHoursDown(approach)) + " " + snapshot().nodeWord(1)
                + "-hours are lost to the outage, and " + WaitCells.count(plan.nodeHoursDraining(approach))
                + " to draining." + up + waits;
    }

    private List<Object> cells(Approach approach) {
        Options.Option option = plan.option(approach);
        boolean known = option.comparison().unknown().isEmpty();
        Optional<Spread> spread =
                option.noise().filter(any -> known).map(noise -> noise.changes().get(Metric.MEAN_WAIT));
        return List.of(
                approach.name(),
                time(approach.finish()),
                known ? WaitCells.count(plan.nodeHoursLost(approach)) : "unknown",
                WaitCells.count(plan.nodeHoursDown(approach)),
                known ? WaitCells.count(plan.nodeHoursDraining(approach)) : "unknown",
                known ? WaitCells.change(option.change(Metric.MEAN_WAIT)) : "unknown",
                WaitCells.end(spread, Spread::p10),
                WaitCells.end(spread, Spread::p90),
                known ? standing(option).word() : "",
                approach.leastUp().map(ShareUp::describe).orElse(""),
                String.join(", ", approach.breaks()));
    }

    private Rows.Cell time(long time) {
        return new Rows.Cell(
                snapshot().timeBase().brief(time), Rows.time(snapshot().timeBase(), time));
    }

    public Rows steps(Approach approach) {
        List<Downtime> steps = approach.steps();
        return new Rows(
                List.of("step", "start", "end", "count", "nodes"),
                steps.size(),
                index -> List.of(
                        index + 1,
                        time(steps.get(index).start()),
                        time(steps.get(index).end()),
                        steps.get(index).nodes().size(),
                        snapshot().cluster().hostList(steps.get(index).nodes())));
    }

    /** The groups whose mean wait grows, but not by chance, the most first. */
    public Rows delayed(Approach approach) {
        List<GroupChange> losers = plan.option(approach).felt().stream()
                .filter(one -> one.change() > 0)
                .toList();
        return Rows.of(
                List.of("who", "jobs", "waitBefore", "waitAfter", "change", "noise"),
                losers,
                one -> List.of(
                        one.group().title(),
                        one.tasks(),
                        WaitCells.level(one.before()),
                        WaitCells.level(one.after()),
                        WaitCells.change(one.change()),
                        one.standing().word()));
    }

    /** The jobs that the input itself lists and that start later, but not by reshuffling, the most delayed first. */
    public Rows jobs(Approach approach) {
        Options.Option option = plan.option(approach);
        List<Shift> later = option.comparison().moved().stream()
                .filter(shift -> shift.delay() > 0 && !AssumedFuture.isAssumed(shift.job()))
                .filter(shift ->
                        option.noise().filter(noise -> noise.hides(shift)).isEmpty())
                .toList();
        return Rows.of(
                List.of("job", "user", "startBefore", "startAfter", "delay"),
                later,
                shift -> List.of(
                        shift.id(),
                        shift.job().owner().user(),
                        time(shift.before()),
                        time(shift.after()),
                        shift.startsInBoth() ? WaitCells.level((double) shift.delay()) : "never starts"));
    }

    /** With the edits of the scenario that it was planned on, since the plan rests on them. */
    public String script(Approach approach) {
        return Changes.of(plan.option(approach).scenario(), seen).script();
    }

    public Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("question", question());
        json.put("recommendation", recommendation());
        json.put("assumptions", assumptions());
        json.put("options", options());
        Approach planned = plan.planned();
        json.put("steps", steps(planned));
        json.put("delayed", delayed(planned));
        json.put("jobs", jobs(planned));
        json.put("script", script(planned));
        return json;
    }
}

package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** What a policy must not do, whatever it gains, measured against the scenario as it stands. Each breach is a clause. */
public final class Guards {
    private static final double MOST_GROWTH = 0.1;

    /** Less than this is not felt, however large a share of a short wait it is. */
    private static final long UNFELT = 5 * Times.MINUTE;

    private final Scenario site;
    private final List<Finding> known;

    public Guards(Scenario site) {
        this.site = site;
        // A pass that is cut short hides what the jobs beyond it suffer from, and a longer one is not to blame for
        // that.
        List<Edit> mending =
                remedies(site).stream().<Edit>map(PolicyEdit.Change::new).toList();
        known = mending.isEmpty()
                ? findings(site)
                : Stream.concat(findings(site).stream(), findings(site.withAll(mending)).stream())
                        .toList();
    }

    /** What the doctor finds of a scenario's settings. */
    public static List<Finding> ofSettings(Scenario scenario) {
        long now = scenario.edited().now();
        Run run = Trials.until(scenario, now);
        return Doctor.ofSettings(run, run.planAt(now));
    }

    /** The values that mend those. Mending one setting can bring the other's finding to light. */
    public static List<Setting.Value<?>> remedies(Scenario scenario) {
        List<Edit> edits = new ArrayList<>();
        for (int turn = 0; turn < 2; turn++) {
            ofSettings(scenario.withAll(edits)).forEach(finding -> edits.addAll(finding.remedy()));
        }
        return edits.stream()
                .<Setting.Value<?>>flatMap(
                        edit -> edit instanceof PolicyEdit.Change change ? Stream.of(change.value()) : Stream.empty())
                .toList();
    }

    private static List<Finding> findings(Scenario scenario) {
        long now = scenario.edited().now();
        Run run = Trials.until(scenario, now);
        return Doctor.examine(run, run.planAt(now), List.of(), new RunCache());
    }

    /** The breaches that show without a run. */
    public List<String> atOnce(Scenario changed) {
        Snapshot snapshot = changed.edited();
        long promises = snapshot.policy().get(Settings.ARRAY_PROMISES);
        long waiting = snapshot.jobs().stream()
                .filter(job -> job.running() == null && job.submit() <= snapshot.now())
                .mapToLong(job -> Math.min(job.taskCount() - 1, promises) + 1)
                .sum();
        return Stream.concat(
                        findings(changed).stream()
                                .filter(this::isNew)
                                .map(Finding::kind)
                                .distinct()
                                .map(Guards::found),
                        Catalogue.tooCostly(site.edited().policy(), snapshot.policy(), waiting).stream())
                .toList();
    }

    /** A setting that is at fault already must not come to harm more jobs. */
    private boolean isNew(Finding finding) {
        boolean ofSetting = finding.kind() == Finding.Kind.SHORT_WINDOW || finding.kind() == Finding.Kind.DEEP_QUEUE;
        return known.stream()
                .noneMatch(old -> old.kind() == finding.kind()
                        && (!ofSetting || old.jobs().size() >= finding.jobs().size()));
    }

    private static String found(Finding.Kind kind) {
        return "doctor finds \"" + kind.title() + "\"";
    }

    /** The breaches that show in runs of the same futures before and after, taken on average. */
    public static List<String> inRuns(List<Score> before, List<Score> after) {
        List<String> breaches = new ArrayList<>();
        Set<Finding.Kind> seen =
                before.stream().flatMap(score -> score.findings().stream()).collect(Collectors.toSet());
        after.stream()
                .flatMap(score -> score.findings().stream())
                .distinct()
                .sorted()
                .filter(kind -> !seen.contains(kind))
                .forEach(kind -> breaches.add(found(kind)));
        // A job that never starts is in no wait, and so would count as a gain.
        if (mean(after, score -> score.metrics().neverStarted())
                > mean(before, score -> score.metrics().neverStarted())) {
            breaches.add("more jobs never start");
        }
        before.stream()
                .flatMap(score -> score.longestWaits().keySet().stream())
                .distinct()
                .map(group -> new Growth(group, longest(before, group), longest(after, group)))
                .filter(growth -> growth.seconds() > Math.max(UNFELT, MOST_GROWTH * growth.before()))
                .max(Comparator.comparingDouble(Growth::seconds))
                .ifPresent(growth -> breaches.add(growth.clause()));
        return breaches;
    }

    private record Growth(String group, double before, double after) {
        double seconds() {
            return after - before;
        }

        String clause() {
            return "the longest wait of " + group + " grows from " + Durations.brief(Math.round(before)) + " to "
                    + Durations.brief(Math.round(after));
        }
    }

    private static double longest(List<Score> scores, String group) {
        return mean(scores, score -> score.longestWaits().getOrDefault(group, 0L));
    }

    private static double mean(List<Score> scores, ToDoubleFunction<Score> figure) {
        return scores.stream().mapToDouble(figure).average().orElse(0);
    }
}

package org.slipway.model.study.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.study.Recorded;
import org.slipway.model.time.Times;

/** The rules that a site seems to have had. */
final class PolicyInferences {
    private static final long DELAYED = 10 * Times.MINUTE;
    private static final long AT_ONCE = 2 * Times.MINUTE;
    private static final int FEWEST_HANDOVERS = 10;

    /** A limit may have been lifted now and then. */
    private static final double MOST_ABOVE = 0.05;

    private PolicyInferences() {}

    /** A user is taken to have a limit where their delayed jobs start just as their others end, always at the same count. */
    static Optional<Inference> userLimits(List<Recorded> record) {
        Map<String, List<Recorded>> byUser = record.stream()
                .filter(one -> !one.job().owner().user().isEmpty())
                .collect(Collectors.groupingBy(one -> one.job().owner().user(), TreeMap::new, Collectors.toList()));
        List<Edit> edits = new ArrayList<>();
        byUser.forEach((user, own) -> ceiling(own)
                .ifPresent(most -> edits.add(new AccountEdit.SetQuota(
                        new AccountEdit.Holder(AccountEdit.Kind.USER, user, "", ""),
                        new Limit(Limit.Scope.GROUP, Limit.Measure.JOBS, most)))));
        if (edits.isEmpty()) {
            return Optional.empty();
        }
        String what = "A limit on the running jobs of " + Phrases.count(edits.size(), "user");
        edits.add(new PolicyEdit.Change(Settings.ENFORCE_LIMITS.is(true)));
        return Optional.of(new Inference(what, edits));
    }

    private static Optional<Integer> ceiling(List<Recorded> own) {
        PriorityQueue<Long> ends = new PriorityQueue<>();
        NavigableMap<Integer, Integer> handovers = new TreeMap<>();
        List<Integer> counts = new ArrayList<>();
        long lastEnd = Times.NONE;
        for (Recorded one :
                own.stream().sorted(Comparator.comparingLong(Recorded::start)).toList()) {
            while (!ends.isEmpty() && ends.element() <= one.start()) {
                lastEnd = ends.remove();
            }
            ends.add(one.end());
            counts.add(ends.size());
            if (one.waited() >= DELAYED && lastEnd >= one.start() - AT_ONCE) {
                handovers.merge(ends.size(), 1, Integer::sum);
            }
        }
        return handovers.entrySet().stream()
                .filter(seen -> seen.getValue() >= FEWEST_HANDOVERS)
                .map(Map.Entry::getKey)
                .filter(most -> counts.stream().filter(count -> count > most).count() <= MOST_ABOVE * counts.size())
                .findFirst();
    }

    /** The record does not show the order, so a few are tried. */
    static List<Inference> orders() {
        return List.of(
                order("The queue is in order of fair share", MultifactorSettings.SHARE_WEIGHT.is(100_000L)),
                order("The smallest jobs go first", Settings.ORDER.parse(Settings.ORDER.key(), "smallest")),
                order("The largest jobs go first", Settings.ORDER.parse(Settings.ORDER.key(), "largest")),
                order("The shortest jobs go first", Settings.ORDER.parse(Settings.ORDER.key(), "shortest")));
    }

    private static Inference order(String what, Setting.Value<?> value) {
        return new Inference(what, List.of(new PolicyEdit.Change(value)));
    }
}

package org.slipway.model.api;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.study.Comparison;
import org.slipway.model.study.Fidelity;
import org.slipway.model.time.TimeBase;

/** How one study's run differs from another's, as {@code compare} prints it. */
public final class Changes {
    /** A job, or a task of an array, whose start moves. A start is empty in a run in which it never starts. */
    public record Move(String job, Optional<LocalDateTime> before, Optional<LocalDateTime> after) {}

    /** The jobs of one user, account or size that start in both runs, with their mean waits. */
    public record Group(String name, int jobs, int sooner, int later, Duration waitBefore, Duration waitAfter) {}

    private final Comparison comparison;
    private final String noise;

    Changes(Comparison comparison, String noise) {
        this.comparison = comparison;
        this.noise = noise;
    }

    /** Who wins and who loses, in words. */
    public String summary() {
        return comparison.effects().sentence();
    }

    /** For a history, how close its unchanged replay comes to what happened; otherwise empty. */
    public String replay() {
        return comparison.fidelity().map(Fidelity::sentence).orElse("");
    }

    /** Whether the change in the mean wait is beyond the noise; empty if that was not measured. */
    public String noise() {
        return noise;
    }

    /** As {@link Outcome#metrics}. */
    public Map<String, Double> metricsBefore() {
        return Collections.unmodifiableMap(comparison.before().metrics().byKey());
    }

    public Map<String, Double> metricsAfter() {
        return Collections.unmodifiableMap(comparison.after().metrics().byKey());
    }

    /** From the greatest loser to the greatest winner. */
    public List<Group> byUser() {
        return groups(Comparison.By.USER);
    }

    /** From the greatest loser to the greatest winner. */
    public List<Group> byAccount() {
        return groups(Comparison.By.ACCOUNT);
    }

    /** From the smallest jobs. */
    public List<Group> bySize() {
        return groups(Comparison.By.SIZE);
    }

    /** From the greatest loser to the greatest winner. */
    public List<Move> byJob() {
        TimeBase timeBase = comparison.after().run().snapshot().timeBase();
        return comparison.moved().stream()
                .map(shift -> new Move(
                        shift.id(), Study.local(timeBase, shift.before()), Study.local(timeBase, shift.after())))
                .toList();
    }

    private List<Group> groups(Comparison.By by) {
        return comparison.parties(by).stream()
                .map(party -> new Group(
                        party.name(),
                        party.tasks(),
                        party.sooner(),
                        party.later(),
                        Duration.ofSeconds(party.before()),
                        Duration.ofSeconds(party.after())))
                .toList();
    }
}

package org.slipway.model.explain.why;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.explain.Vocabulary;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.QueueOrder;
import org.slipway.model.policy.Settings;
import org.slipway.model.sched.QueueEntry;
import org.slipway.model.sched.SchedulerState;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.pbspro.JobOrder;

/**
 * Where a job stands in the queue, and why behind the job ahead.
 *
 * @param rank among the waiting jobs, from 1. An array counts once.
 * @param rivals how many of those before it could start but for nodes, and share a node of its partition
 * @param ahead the nearest of these, or -1
 * @param factors the terms of the two priorities, then their totals; empty if there is nothing to tell
 * @param order what puts that job ahead, as a sentence; or empty
 */
public record QueuePlace(
        int rank, int of, int rivals, int ahead, List<Factor> factors, String order, Vocabulary vocabulary) {
    public static final String TOTAL = "Priority";
    /** A site factor, a nice value, a priority set by hand, or a term whose inputs were not captured. */
    public static final String UNEXPLAINED = "Not explained";

    /** Each term is rounded by itself, so the rest can be this large for no other cause. */
    private static final int ROUNDING = 3;

    /** {@code ahead} is 0 where there is no such job. */
    public record Factor(String name, long own, long ahead) {}

    /** From the state before the pass that made the plan. Empty if the job is not in the queue. */
    static Optional<QueuePlace> of(SchedulerState state, Plan plan, int job) {
        return state.queue().stream()
                .filter(entry -> entry.job == job)
                .findFirst()
                .map(own -> of(state, plan, own));
    }

    private static QueuePlace of(SchedulerState state, Plan plan, QueueEntry own) {
        List<Plan.Entry> before = plan.waiting().stream()
                .takeWhile(entry -> entry.job() != own.job)
                .toList();
        Set<Integer> wanting = before.stream()
                .filter(entry -> entry.reason().wantsNodes())
                .map(Plan.Entry::job)
                .collect(Collectors.toSet());
        Map<String, Boolean> overlaps = new HashMap<>();
        List<QueueEntry> rivals = state.queue().stream()
                .takeWhile(entry -> entry.job != own.job)
                .filter(entry -> wanting.contains(entry.job))
                .filter(entry -> overlaps.computeIfAbsent(
                        entry.partition.name(), name -> entry.partition.nodes().intersects(own.partition.nodes())))
                .toList();
        QueueEntry ahead = rivals.isEmpty() ? null : rivals.get(rivals.size() - 1);
        List<Factor> factors = factors(terms(state, own), ahead == null ? Map.of() : terms(state, ahead));
        int count =
                (int) rivals.stream().mapToInt(entry -> entry.job).distinct().count();
        return new QueuePlace(
                before.size() + 1,
                plan.waiting().size(),
                count,
                ahead == null ? -1 : ahead.job,
                factors,
                ahead == null
                        ? ""
                        : "Job " + ahead.record.id() + " is ahead " + cause(state, own, ahead, factors) + ".",
                Vocabulary.of(state.setup.context.policy()));
    }

    private static Map<String, Long> terms(SchedulerState state, QueueEntry entry) {
        Map<String, Long> terms = new LinkedHashMap<>();
        state.factors(entry).forEach((name, value) -> terms.put(name, Math.round(value)));
        long total = Math.round(state.priority(entry));
        long rest = total - terms.values().stream().mapToLong(value -> value).sum();
        terms.put(UNEXPLAINED, Math.abs(rest) <= ROUNDING ? 0 : rest);
        terms.put(TOTAL, total);
        return terms;
    }

    private static List<Factor> factors(Map<String, Long> own, Map<String, Long> ahead) {
        Stream<String> named = Stream.concat(own.keySet().stream(), ahead.keySet().stream())
                .filter(name -> !name.equals(UNEXPLAINED) && !name.equals(TOTAL))
                .distinct();
        List<Factor> factors = Stream.concat(named, Stream.of(UNEXPLAINED, TOTAL))
                .map(name -> new Factor(name, own.getOrDefault(name, 0L), ahead.getOrDefault(name, 0L)))
                .filter(factor -> factor.own() != 0 || factor.ahead() != 0)
                .toList();
        // With no formula, there is only the total.
        boolean formula = factors.stream()
                .anyMatch(factor ->
                        !factor.name().equals(UNEXPLAINED) && !factor.name().equals(TOTAL));
        return formula
                ? factors
                : factors.stream().filter(factor -> factor.name().equals(TOTAL)).toList();
    }

    private static String cause(SchedulerState state, QueueEntry own, QueueEntry ahead, List<Factor> factors) {
        Policy policy = state.setup.context.policy();
        if (ahead.rank().band() > own.rank().band()) {
            return "whatever its priority, since " + band(own, ahead, Vocabulary.of(policy));
        }
        QueueOrder order = policy.get(Settings.ORDER);
        if (ahead.rank().equals(own.rank()) && state.setup.scheduler.priority() instanceof JobOrder pbs) {
            return pbs.tieBreak(ahead, own, state).map("by "::concat).orElse("since it was submitted first");
        }
        if (ahead.rank().equals(own.rank()) || order == QueueOrder.ARRIVAL) {
            return "since it was submitted first";
        }
        if (order != QueueOrder.PRIORITY && order != QueueOrder.MAUI && order != QueueOrder.PBS) {
            return "since the queue has the " + order.name().toLowerCase(Locale.ROOT) + " first";
        }
        double lead = state.priority(ahead) - state.priority(own);
        if (lead <= 0) {
            return "though its own priority is no higher, as a rule of the scheduler orders the two otherwise";
        }
        long shown = Math.round(state.priority(ahead)) - Math.round(state.priority(own));
        return shown == 0
                ? "by less than 1 in priority"
                : "by " + Phrases.count(shown) + (order == QueueOrder.PBS ? " in job_sort_formula" : " in priority")
                        + largest(factors);
    }

    private static String largest(List<Factor> factors) {
        return factors.stream()
                .filter(factor -> !factor.name().equals(TOTAL) && factor.ahead() > factor.own())
                .max(Comparator.comparingLong(factor -> factor.ahead() - factor.own()))
                .map(factor -> factor.name().equals(UNEXPLAINED)
                        ? ", and its largest lead is one that the formula does not explain"
                        : ", and its largest lead is in " + factor.name())
                .orElse("");
    }

    private static String band(QueueEntry own, QueueEntry ahead, Vocabulary vocabulary) {
        if (ahead.record.gates().forced()) {
            return "its start is forced";
        }
        if (ahead.request.reservation() != null && own.request.reservation() == null) {
            return "it is in an advance reservation";
        }
        return ahead.partition.tier() > own.partition.tier()
                ? "its " + vocabulary.partition() + ", " + ahead.partition.name() + ", has a higher "
                        + vocabulary.tier()
                : "the scheduler takes its kind of job first";
    }

    public Map<String, Long> ownFactors() {
        return byName(factors, Factor::own);
    }

    public Map<String, Long> factorsAhead() {
        return byName(ahead < 0 ? List.of() : factors, Factor::ahead);
    }

    private static Map<String, Long> byName(List<Factor> factors, ToLongFunction<Factor> value) {
        Map<String, Long> named = new LinkedHashMap<>();
        factors.forEach(factor -> named.put(factor.name(), value.applyAsLong(factor)));
        return Collections.unmodifiableMap(named);
    }

    /** Its rank and its rivals, as a sentence. */
    public String summary() {
        String others = rivals == 0
                ? "and no job before it waits for its " + vocabulary.partition() + "'s nodes"
                : "behind " + Phrases.count(rivals) + (rivals == 1 ? " that waits" : " that wait") + " for its "
                        + vocabulary.partition() + "'s nodes";
        return "Number " + Phrases.count(rank) + " of " + Phrases.count(of)
                + (vocabulary == Vocabulary.PBS ? " in line, " : " in the queue, ") + others + ".";
    }
}

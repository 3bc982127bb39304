package org.slipway.model.schedulers.pbspro;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Partition;
import org.slipway.model.cluster.Tres;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.resource.Memory;
import org.slipway.model.sched.availability.Booking;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** The entries of {@code max_run} and {@code max_run_res} of a server and its queues. They count what jobs ask for. */
public record RunLimits(List<Entry> entries) implements LimitSource {
    public static final RunLimits NONE = new RunLimits(List.of());

    private static final String GENERIC = "PBS_GENERIC";
    private static final String EVERYONE = "PBS_ALL";
    private static final Map<String, Limit.Measure> MEASURES = Map.of(
            "max_run",
            Limit.Measure.JOBS,
            "max_run_res.ncpus",
            Limit.Measure.CORES,
            "max_run_res.mem",
            Limit.Measure.MEMORY,
            "max_run_res.ngpus",
            Limit.Measure.GPUS);
    private static final Pattern ENTRY = Pattern.compile(
            "(?:([^\\s:=\\[]+):)?([\\w.]+)=\\[(?:([ug]):([^\\s=\\]]+)|o:PBS_ALL)=(\\d{1,15})((?i:[kmgtp]?b)?)]");

    /** PBS tests counts of jobs before resources, the queue before the server, and groups, all and users in turn. */
    private static final Comparator<Entry> TESTED = Comparator.<Entry, Boolean>comparing(
                    entry -> entry.attribute().contains("."))
            .thenComparing(entry -> entry.queue().isEmpty())
            .thenComparing(
                    entry -> List.of(Holder.GROUP, Holder.OVERALL, Holder.USER).indexOf(entry.holder()));

    /** Whose jobs count together. */
    public enum Holder {
        USER,
        GROUP,
        OVERALL
    }

    /**
     * One limit.
     *
     * @param queue empty for the server
     * @param most memory is in megabytes
     */
    public record Entry(String queue, String attribute, Holder holder, String name, long most) {
        /** Whether the two limit the same thing for the same jobs. */
        public boolean sameAs(Entry other) {
            return onSameAs(other) && name.equals(other.name);
        }

        private boolean onSameAs(Entry other) {
            return queue.equals(other.queue) && attribute.equals(other.attribute) && holder == other.holder;
        }

        boolean generic() {
            return name.equals(GENERIC);
        }

        /** As qmgr takes it. */
        public String value() {
            return "[" + holder.name().toLowerCase(Locale.ROOT).charAt(0) + ":" + name + "=" + most
                    + (attribute.endsWith(".mem") ? "mb]" : "]");
        }

        @Override
        public String toString() {
            return (queue.isEmpty() ? "" : queue + ":") + attribute + "=" + value();
        }
    }

    public RunLimits {
        entries = List.copyOf(entries);
    }

    public static RunLimits parse(String text) {
        RunLimits limits = NONE;
        for (String word : text.strip().equals("none") ? new String[0] : StringUtils.split(text)) {
            limits = limits.with(
                    entry(word)
                            .orElseThrow(
                                    () -> new BadInputException(
                                            "'" + word
                                                    + "' is not a limit of a user, a group or all on jobs, ncpus, mem or ngpus, such as max_run=[u:PBS_GENERIC=5]")));
        }
        return limits;
    }

    /** Reads {@code short:max_run=[u:ada=2]}; empty if that is no limit that is modelled. */
    public static Optional<Entry> entry(String text) {
        Matcher found = ENTRY.matcher(text);
        if (!found.matches() || !MEASURES.containsKey(found.group(2))) {
            return Optional.empty();
        }
        Holder holder =
                found.group(3) == null ? Holder.OVERALL : found.group(3).equals("u") ? Holder.USER : Holder.GROUP;
        long most = Long.parseLong(found.group(5));
        if (found.group(2).endsWith(".mem")) {
            most = found.group(6).length() < 2 ? most >> 20 : Memory.parse(most + found.group(6));
        }
        return Optional.of(new Entry(
                requireNonNullElse(found.group(1), ""),
                found.group(2),
                holder,
                requireNonNullElse(found.group(4), EVERYONE),
                most));
    }

    /** It takes the place of one that limits the same. The order is that of their text, so equal limits are equal values. */
    public RunLimits with(Entry entry) {
        return new RunLimits(Stream.concat(without(entry::sameAs).entries.stream(), Stream.of(entry))
                .sorted(Comparator.comparing(Entry::toString))
                .toList());
    }

    public RunLimits without(Predicate<Entry> unwanted) {
        return new RunLimits(entries.stream().filter(unwanted.negate()).toList());
    }

    /** With other names for the users and groups that it mentions. */
    public RunLimits renaming(BiFunction<Holder, String, String> names) {
        RunLimits renamed = NONE;
        for (Entry one : entries) {
            String name = one.holder() == Holder.OVERALL || one.name().equals(GENERIC)
                    ? one.name()
                    : names.apply(one.holder(), one.name());
            renamed = renamed.with(new Entry(one.queue(), one.attribute(), one.holder(), name, one.most()));
        }
        return renamed;
    }

    @Override
    public List<Rule> rules(Owner owner, Partition partition) {
        return binding(owner, partition).map(entry -> rule(entry, owner)).toList();
    }

    /** The entry that a violation is of. */
    Optional<Entry> broken(LimitViolation violation, Owner owner, Partition partition) {
        return binding(owner, partition)
                .filter(entry -> rule(entry, owner).holder().equals(violation.holder()))
                .findFirst();
    }

    private Stream<Entry> binding(Owner owner, Partition partition) {
        return entries.stream()
                .sorted(TESTED)
                .filter(entry -> entry.queue().isEmpty() || entry.queue().equals(partition.name()))
                .filter(entry -> !nameOf(owner, entry).isEmpty() && binds(entry, nameOf(owner, entry)));
    }

    private static String nameOf(Owner owner, Entry entry) {
        return switch (entry.holder()) {
            case USER -> owner.user();
            case GROUP -> owner.group();
            case OVERALL -> EVERYONE;
        };
    }

    /** A named limit replaces the generic one, even if it is higher. */
    private boolean binds(Entry entry, String name) {
        return entry.name().equals(name)
                || (entry.name().equals(GENERIC)
                        && entries.stream()
                                .noneMatch(other ->
                                        other.onSameAs(entry) && other.name().equals(name)));
    }

    private static Rule rule(Entry entry, Owner owner) {
        String name = nameOf(owner, entry);
        Limit limit = new Limit(Limit.Scope.GROUP, requireNonNull(MEASURES.get(entry.attribute())), entry.most());
        String where = entry.queue().isEmpty() ? "the server" : "queue " + entry.queue();
        String whose = entry.holder() == Holder.OVERALL
                ? where
                : entry.holder().name().toLowerCase(Locale.ROOT) + " " + name + " on " + where;
        return new Rule(
                limit,
                limit,
                List.of(entry.queue(), entry.holder(), name),
                Reason.THROTTLED,
                whose + " (" + entry.attribute() + ")",
                true);
    }

    @Override
    public long held(Tres tres, Job job, Partition partition, Booking booking) {
        return job.request().total(requireNonNull(tres.kind()));
    }

    @Override
    public String toString() {
        return entries.isEmpty()
                ? "none"
                : entries.stream().map(Entry::toString).collect(Collectors.joining(" "));
    }
}

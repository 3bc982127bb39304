package org.slipway.model.io.evidence;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.columns.ColumnChoice;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Observations.Focus;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** What the readers of every dialect have found so far. {@link #input} and {@link #replay} hand it over. */
public final class Evidence {
    private static final Pattern CLOCK = Report.loose(
            "(?m)^\\h*(?:(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)|(" + Dates.STAMP + " [A-Z]{2,5} \\d{4}))\\h*$");

    public final String title;
    public final Dates dates;
    public final Notes warnings;
    public final Notes notModelled = new Notes();
    public final List<Event> events = new ArrayList<>();

    // What the scheduler itself says, by job.
    public final Map<String, Long> estimates = new LinkedHashMap<>();
    public final Map<String, Long> evaluated = new LinkedHashMap<>();
    public final Map<String, String> plannedNodes = new LinkedHashMap<>();
    public final Map<String, String> reasons = new LinkedHashMap<>();
    public final Map<String, Long> endedStarts = new LinkedHashMap<>();

    /** How many listed jobs are over, or left out. */
    public int ended;

    public SiteScheduler scheduler = SiteScheduler.SLURM;
    public String version = "";
    public String parameters = "";
    public Map<String, String> configuration = Map.of();
    public Map<String, String> otherKeys = Map.of();
    public Past past = Past.NONE;

    /** What the user has said of the columns of a table of jobs. */
    public ColumnChoice columns = ColumnChoice.NONE;

    public LastPass lastPass = LastPass.UNKNOWN;

    /** Logs of jobs that have ended, and how to read them if they turn out to be what is replayed. */
    public final List<Source> accounting = new ArrayList<>();

    public Consumer<JobHistory> history = none -> {};

    /** Those that the resource manager lists. */
    public final Map<String, Node> nodes = new LinkedHashMap<>();

    /** The processors of hosts that are only mentioned, at the least. */
    public final Map<String, Integer> mentioned = new LinkedHashMap<>();

    /** Advance reservations by name, each with its hosts. */
    public final Map<String, Window> reservations = new LinkedHashMap<>();

    /** The queues whose jobs may not start. */
    public final Set<String> stoppedQueues = new HashSet<>();

    /** The machine's processors, where a report adds them up. */
    public int processors;

    /** How many logs were opened, if nothing else was; otherwise 0. */
    public int loneLogs;

    /** The moment of capture as it is given, or {@link Times#NONE}. */
    public long stated;

    final Map<String, JobFacts> jobs = new LinkedHashMap<>();
    long latest = Times.NONE;

    /** A stretch of time on some hosts, and the starts of any that repeat it. */
    public record Window(long start, long end, Set<String> hosts, List<Long> repeats) {
        public Window(long start, long end, Set<String> hosts) {
            this(start, end, hosts, List.of());
        }
    }

    /** {@code now} is the moment of capture, or {@link Times#NONE}. The texts are searched only for the year. */
    public Evidence(String title, List<String> texts, long now, Notes warnings) {
        this.title = title;
        this.warnings = warnings;
        dates = new Dates(texts, now);
        stated = now;
    }

    /** Torque adds its server to an id, and cuts that short in tables. */
    public JobFacts job(String id) {
        return jobs.computeIfAbsent(id.replaceFirst("^(\\d+(?:\\[\\d*]|-\\d+)?)\\..*", "$1"), JobFacts::new);
    }

    /** For a record that turns out to be no job. */
    public void forget(JobFacts job) {
        jobs.remove(job.id);
    }

    /** Puts the jobs in another order, which decides among those that were submitted in one second. */
    public void sortJobs(Comparator<JobFacts> order) {
        List<JobFacts> sorted = jobs.values().stream().sorted(order).toList();
        jobs.clear();
        sorted.forEach(job -> jobs.put(job.id, job));
    }

    public Collection<JobFacts> jobs() {
        return Collections.unmodifiableCollection(jobs.values());
    }

    /** Notes what was assumed for want of a report. Of logs alone, nearly everything is, and one remark says so. */
    void assume(String report, String remark, String... subjects) {
        if (loneLogs == 0) {
            String text = "For want of " + report + ", " + remark;
            warnings.add(text);
            Stream.of(subjects).forEach(subject -> warnings.add(text, subject));
        }
    }

    public void mention(String host, int processors) {
        mentioned.merge(host, processors, Math::max);
    }

    /** Notes a time that had come when the reports were made, and returns it. */
    public long passed(long time) {
        latest = Math.max(latest, time);
        return time;
    }

    /** Takes the output of {@code date}, unless the time was given. */
    public void readClock(Report report) {
        report.forEach(CLOCK, clock -> {
            if (stated == Times.NONE) {
                stated = clock.group(1) != null ? TimeBase.CALENDAR.parse(clock.group(1)) : dates.time(clock.group(2));
            }
        });
    }

    /** The moment of capture: as stated, or else the latest that has passed; {@link Times#NONE} if nothing tells. */
    public long now() {
        return stated != Times.NONE ? stated : latest;
    }

    /** Says so, if the moment of capture had to be worked out. */
    public void takenToBe(long now) {
        if (stated == Times.NONE) {
            warnings.add("The time of the capture is not given, and is taken to be " + TimeBase.CALENDAR.format(now));
        }
    }

    /** Whether there is an accounting log and no queue. */
    public boolean replays() {
        return !accounting.isEmpty() && jobs().stream().allMatch(job -> job.queue.isEmpty());
    }

    /** A snapshot with all that was observed of it. Contradictions have no time until now. */
    public Input input(Snapshot snapshot) {
        List<Event> timed = events.stream()
                .map(event -> event.kind() == Event.Kind.CONTRADICTION ? event.madeAt(snapshot.now()) : event)
                .toList();
        Map<String, List<String>> remarks = Concerned.remarksByJob(notModelled, snapshot);
        Observations seen = new Observations(
                scheduler,
                version,
                estimates,
                remarks,
                plannedNodes,
                reasons,
                endedStarts,
                timed,
                Focus.NONE,
                past,
                parameters,
                lastPass,
                configuration,
                otherKeys);
        return input(snapshot, seen);
    }

    /** Another input with a changed snapshot, and with these remarks after its own. */
    public Input addedTo(Input other, Snapshot snapshot) {
        Map<String, List<String>> remarks =
                new LinkedHashMap<>(other.observations().notModelled());
        Concerned.remarksByJob(notModelled, snapshot).forEach((job, more) -> remarks.merge(job, more, Evidence::both));
        return new Input(
                other.title(),
                Scenario.of(snapshot).withAll(other.scenario().edits()),
                other.endedJobs(),
                other.observations().withRemarks(remarks),
                both(other.warnings(), warnings.list()),
                both(other.notModelled(), notModelled.list()),
                other.others(),
                other.drafts());
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    /** A history to run again, of which only the waits were observed. */
    public Input replay(Snapshot snapshot, List<Long> waits) {
        return input(
                snapshot,
                Observations.of(new Past(List.of(), waits), parameters).from(scheduler));
    }

    private Input input(Snapshot snapshot, Observations seen) {
        return new Input(
                title, Scenario.of(snapshot), ended, seen, warnings.list(), notModelled.list(), List.of(), List.of());
    }
}

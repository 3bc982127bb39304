package org.slipway.model.io.evidence;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.text.Notes;
import org.slipway.model.scenario.Event;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** What the readers have found so far. */
public final class Evidence {
    public final Dates dates;
    public final Notes warnings;
    public final Notes notModelled = new Notes();
    public final List<Event> events = new ArrayList<>();

    /** Those that the resource manager lists. */
    public final Map<String, Node> nodes = new LinkedHashMap<>();

    /** The processors of hosts that are only mentioned, at the least. */
    public final Map<String, Integer> mentioned = new LinkedHashMap<>();

    /** Advance reservations by name, each with its hosts. */
    public final Map<String, Window> reservations = new LinkedHashMap<>();

    /** The machine's processors, where a report adds them up. */
    public int processors;

    public boolean logsOnly;

    final Map<String, JobFacts> jobs = new LinkedHashMap<>();
    long stated = Times.NONE;
    long latest = Times.NONE;

    /** A stretch of time on some hosts. */
    public record Window(long start, long end, Set<String> hosts) {}

    /** {@code now} is the moment of capture, or {@link Times#NONE}. The texts are searched only for the year. */
    public Evidence(List<String> texts, long now, Notes warnings) {
        this.warnings = warnings;
        dates = new Dates(texts, now);
        stated = now;
    }

    /** Torque adds its server to an id, and cuts that short in tables. */
    public JobFacts job(String id) {
        return jobs.computeIfAbsent(id.replaceFirst("^(\\d+(?:\\[\\d*]|-\\d+)?)\\..*", "$1"), JobFacts::new);
    }

    public Collection<JobFacts> jobs() {
        return Collections.unmodifiableCollection(jobs.values());
    }

    /** Notes what was assumed for want of a report. Of logs alone, nearly everything is, and one remark says so. */
    void assume(String report, String remark, String... subjects) {
        if (!logsOnly) {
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
        report.forEach(
                Report.loose("(?m)^\\h*(?:(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d)|(" + Dates.STAMP
                        + " [A-Z]{2,5} \\d{4}))\\h*$"),
                clock -> stated = stated != Times.NONE
                        ? stated
                        : clock.group(1) != null
                                ? TimeBase.CALENDAR.parse(clock.group(1))
                                : dates.time(clock.group(2)));
    }

    /** The moment of capture: as stated, or else the latest that has passed; {@link Times#NONE} if nothing tells. */
    public long now() {
        return stated != Times.NONE ? stated : latest;
    }
}

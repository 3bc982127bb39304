package org.slipway.model.io.slurm.records;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slipway.model.cluster.Node;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Event;

/** Makes one list of the records that several kinds of source give, and notes where they contradict each other. */
final class Merger {
    private static final int MOST_NOTED = 1000;

    private final List<Event> contradictions = new ArrayList<>();

    /** They have no time yet. */
    List<Event> contradictions() {
        return contradictions;
    }

    /** The fullest kind of source says what there is. The others fill its gaps, and add jobs and partitions that it lacks. */
    List<Stanza> merge(Stanza.Kind kind, List<Stanza> all) {
        Stanza.Origin best =
                all.stream().map(Stanza::origin).min(Comparator.naturalOrder()).orElse(Stanza.Origin.TEXT);
        if (best == Stanza.Origin.TEXT && all.stream().allMatch(stanza -> stanza.origin() == best)) {
            return all;
        }
        List<Stanza> merged = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        for (Stanza stanza :
                all.stream().sorted(Comparator.comparing(Stanza::origin)).toList()) {
            Integer place = places.get(identity(kind, stanza));
            Stanza known = place == null ? null : merged.get(place);
            if (place == null
                    || known == null
                    || (known.origin() == stanza.origin()
                            && known.at().source().equals(stanza.at().source()))) {
                if (stanza.origin() != best && (kind == Stanza.Kind.JOB || kind == Stanza.Kind.NODE)) {
                    note(kind, stanza, merged.get(0), "is listed", "is not");
                }
                if (stanza.origin() == best || kind != Stanza.Kind.NODE) {
                    places.put(identity(kind, stanza), merged.size());
                    merged.add(stanza);
                }
            } else {
                compare(kind, known, stanza);
                merged.set(place, known.origin() == Stanza.Origin.TEXT ? known : known.over(stanza.layers()));
            }
        }
        return merged;
    }

    /** A task has an id of its own in some listings, and only its array's with an index in others. */
    private static String identity(Stanza.Kind kind, Stanza stanza) {
        Fields fields = stanza.fields();
        return kind != Stanza.Kind.JOB || fields.text("ArrayTaskId").isEmpty()
                ? stanza.name()
                : fields.text("ArrayJobId") + "_" + fields.text("ArrayTaskId").replaceFirst("\\D.*", "");
    }

    private void compare(Stanza.Kind kind, Stanza known, Stanza other) {
        Map<String, Function<Fields, Object>> views = new LinkedHashMap<>();
        if (kind == Stanza.Kind.JOB) {
            views.put("JobState", fields -> JobPhase.of(fields).name().toLowerCase(Locale.ROOT));
        } else if (kind == Stanza.Kind.NODE) {
            views.put("CPUTot", fields -> Phrases.count(fields.count("CPUTot", 0), "core"));
            views.put("Gres", fields -> Phrases.count(fields.read("Gres", SlurmValues::gpus), "GPU"));
            if (other.origin().compareTo(Stanza.Origin.CONFIGURATION) < 0) {
                Predicate<Fields> up = fields -> SlurmValues.nodeState(fields.text("State")) == Node.State.UP;
                views.put("State", fields -> up.test(fields) ? "up" : "out of service");
            }
        }
        Fields first = known.fields();
        Fields second = other.fields();
        views.forEach((key, view) -> {
            if (first.lists(key) && second.lists(key) && !view.apply(first).equals(view.apply(second))) {
                String verb = key.endsWith("State") ? "is " : "has ";
                note(kind, known, other, verb + view.apply(first), verb + view.apply(second));
            }
        });
    }

    private void note(Stanza.Kind kind, Stanza one, Stanza other, String here, String there) {
        boolean job = kind == Stanza.Kind.JOB;
        if (contradictions.size() < MOST_NOTED) {
            String text = (job ? "Job " : "Node ") + one.name() + " " + here + " in " + one.at() + ", and " + there
                    + " in " + other.at().source();
            contradictions.add(
                    new Event(0, Event.Kind.CONTRADICTION, job ? one.name() : "", job ? "" : one.name(), 0, text));
        }
    }
}

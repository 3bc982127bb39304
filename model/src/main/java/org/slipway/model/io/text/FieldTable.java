package org.slipway.model.io.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every field of one kind of record, or every word of one list of flags or states, with what becomes of it: it is
 * modelled, it is known to move no job, or it is reported. One that is not listed is reported as unknown. Readers report
 * from the table, and the manual is made of it.
 *
 * <p>Names and values are given as words between spaces, in which {@code *} stands for any text and case is ignored.
 */
public final class FieldTable {
    /** Ends the remark on a field that no table lists. */
    public static final String UNKNOWN = " is unknown to Slipway (it is ignored)";

    /** The values at which a field matters: those that are listed, or all others. */
    public record Values(Words words, boolean listed) {
        public static final Values ANY = unless("");

        public static Values when(String values) {
            return new Values(Words.of(values), true);
        }

        public static Values unless(String values) {
            return new Values(Words.of(values), false);
        }

        boolean include(String value) {
            return words.match(value) == listed;
        }
    }

    /**
     * Fields that the real scheduler heeds and Slipway does not.
     *
     * @param assumed what is done instead, as a clause
     * @param marks whether it can move the jobs that are listed, which are then marked
     */
    public record Gap(Words names, Values values, String assumed, boolean marks) {}

    private final String title;
    private final Words modelled;
    private final Words translated;
    private final Words harmless;
    private final Words unset;
    private final List<Gap> gaps;
    private final Words reported;
    private final boolean quotesValues;

    /** The names, as they are spelled here, that never give a remark: nearly all that a large queue has. */
    private final Set<String> quiet;

    /** Likewise for the reported names. */
    private final Map<String, List<Gap>> gapsByName;

    private FieldTable(Builder builder) {
        title = builder.title;
        modelled = Words.of(builder.modelled.toString());
        translated = Words.of(builder.translated.toString());
        harmless = Words.of(builder.harmless.toString());
        unset = builder.unset;
        gaps = List.copyOf(builder.gaps);
        reported = Words.of(
                gaps.stream().flatMap(gap -> gap.names().list().stream()).collect(Collectors.joining(" ")));
        quotesValues = builder.quotesValues;
        quiet = Stream.concat(modelled.list().stream(), harmless.list().stream())
                .filter(name -> !reported.match(name))
                .map(String::intern)
                .collect(Collectors.toSet());
        gapsByName = reported.list().stream().distinct().collect(Collectors.toMap(name -> name, this::gapsNaming));
    }

    /** The title says what one entry is, as in "job field" or "node state". */
    public static Builder of(String title) {
        return new Builder(title);
    }

    public String title() {
        return title;
    }

    public List<String> modelled() {
        return modelled.list();
    }

    public List<String> harmless() {
        return harmless.list();
    }

    public List<Gap> gaps() {
        return gaps;
    }

    public boolean knows(String name) {
        return quiet.contains(name)
                || gapsByName.containsKey(name)
                || modelled.match(name)
                || reported.match(name)
                || harmless.match(name);
    }

    public boolean translates(String name) {
        return translated.match(name);
    }

    public boolean models(String name) {
        return modelled.match(name);
    }

    /** Notes what is not modelled of one record, which is the {@code subject} that {@code reach} says it is. */
    public void report(Map<String, String> fields, Notes notes, Notes.Reach reach, String subject) {
        fields.forEach((name, value) -> report(name, value, notes, reach, subject));
    }

    /** The same for a list of flags, states or parameters, each a name or {@code name=value}. */
    public void report(Collection<String> words, Notes notes, Notes.Reach reach, String subject) {
        for (String word : words) {
            String[] parts = word.strip().split("=", 2);
            if (!parts[0].isEmpty()) {
                report(parts[0], parts.length > 1 ? parts[1] : null, notes, reach, subject);
            }
        }
    }

    /** The same for one field, or for a flag, which has no value. */
    public void report(String name, @Nullable String value, Notes notes, Notes.Reach reach, String subject) {
        if (quiet.contains(name)) {
            return;
        }
        List<Gap> naming = gapsByName.get(name);
        boolean isReported = naming != null || reported.match(name);
        if (!isReported && (modelled.match(name) || harmless.match(name))) {
            return;
        }
        boolean set = value == null || !(value.isEmpty() || unset.match(value));
        if (!isReported) {
            note("The " + title + " " + name + UNKNOWN, set, notes, reach, subject);
            return;
        }
        if (!set) {
            return;
        }
        for (Gap gap : naming != null ? naming : gapsNaming(name)) {
            if (gap.values().include(value == null ? "" : value)) {
                String quoted = quotesValues && value != null ? name + "=" + value : name;
                note(quoted + " (" + gap.assumed() + ")", gap.marks(), notes, reach, subject);
                return;
            }
        }
    }

    private List<Gap> gapsNaming(String name) {
        return gaps.stream().filter(gap -> gap.names().match(name)).toList();
    }

    private static void note(String remark, boolean marks, Notes notes, Notes.Reach reach, String subject) {
        if (marks) {
            notes.add(remark, reach, subject);
        } else {
            notes.mention(remark, reach, subject);
        }
    }

    /** Collects the entries. A field that is modelled at some values may be reported at others, by the first entry that fits. */
    public static final class Builder {
        private final String title;
        private final StringJoiner modelled = new StringJoiner(" ");
        private final StringJoiner translated = new StringJoiner(" ");
        private final StringJoiner harmless = new StringJoiner(" ");
        private final List<Gap> gaps = new ArrayList<>();
        private Words unset = Words.of("");
        private boolean quotesValues;

        private Builder(String title) {
            this.title = title;
        }

        /** The values, besides the empty one, that say of any field that it is not set. */
        public Builder unsetAt(String values) {
            unset = Words.of(values);
            return this;
        }

        /** Remarks give the value too. That suits settings, but not records, whose values differ and name people. */
        public Builder quotingValues() {
            quotesValues = true;
            return this;
        }

        /** A reader asks for each of these by its name. */
        public Builder modelled(String names) {
            modelled.add(names);
            return this;
        }

        /** Names that are modelled through a map or a catalogue which a reader goes through; several may be joined by commas. */
        public Builder translated(Collection<String> names) {
            String words = String.join(" ", names).replace(',', ' ');
            translated.add(words);
            return modelled(words);
        }

        /** These move no job, or only repeat what a modelled field says. */
        public Builder harmless(String names) {
            harmless.add(names);
            return this;
        }

        /** Reported wherever they are set, on the jobs that the record concerns. */
        public Builder reported(String names, String assumed) {
            return reported(names, Values.ANY, assumed);
        }

        public Builder reported(String names, Values values, String assumed) {
            gaps.add(new Gap(Words.of(names), values, assumed, true));
            return this;
        }

        /** Reported with the input, but on no job: they bear only on what-ifs, or on what a run never has. */
        public Builder mentioned(String names, Values values, String assumed) {
            gaps.add(new Gap(Words.of(names), values, assumed, false));
            return this;
        }

        public FieldTable build() {
            return new FieldTable(this);
        }
    }

    /** Whether a field is never reported, whatever its value. */
    public boolean isQuiet(String name) {
        return quiet.contains(name);
    }
}

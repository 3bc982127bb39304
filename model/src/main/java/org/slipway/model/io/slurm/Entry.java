package org.slipway.model.io.slurm;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One record in the words of {@code scontrol show}, with where it begins.
 *
 * @param layers the fields of one that was translated from another source; of several values, the first counts
 */
record Entry(String source, int line, String text, Origin origin, List<Map<String, String>> layers) {
    /** The kinds of source, from the one that says most. */
    enum Origin {
        TEXT,
        JSON,
        TABLE,
        CONFIGURATION,
        GRES
    }

    /** What a record describes. */
    enum Kind {
        NODE("NodeName=", "State", "RealMemory", "Weight", "CfgTRES", "CurrentWatts"),
        PARTITION("PartitionName=", "MaxTime", "Nodes", "State", "TotalNodes"),
        JOB(
                "JobId=",
                "JobState",
                "TimeLimit",
                "SubmitTime",
                "Partition",
                "NumNodes",
                "MinCPUsNode",
                "Features",
                "Contiguous",
                "WorkDir"),
        RESERVATION("ReservationName=", "EndTime", "Nodes", "Flags", "Users"),
        LICENCE("LicenseName=", "Total"),
        ASSOCIATION("ClusterName=", "UsageRaw/Norm/Efctv", "MaxTRESPJ"),
        QOS("QOS=", "MaxTRESPJ");

        final String opening;
        /** Fields that Slurm prints for all records of the kind or for none, in their order. */
        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        final List<String> landmarks;

        Kind(String opening, String... landmarks) {
            this.opening = opening;
            this.landmarks = List.of(landmarks);
        }
    }

    Fields fields() {
        return new Fields(this);
    }

    int lineAt(int offset) {
        return line + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }

    /** The job's id, or the name of any other record. */
    String name() {
        return text.substring(text.indexOf('=') + 1).split("\\s", 2)[0];
    }

    /** With further fields, where it has none of its own. */
    Entry over(List<Map<String, String>> more) {
        return new Entry(
                source,
                line,
                text,
                origin,
                Stream.concat(layers.stream(), more.stream()).toList());
    }

    /** Reads a table of names, written as {@code Key=value} words. */
    static Map<String, String> pairs(String words) {
        Map<String, String> pairs = new LinkedHashMap<>();
        Stream.of(words.split("\\s+", -1)).map(word -> word.split("=", 2)).forEach(pair -> pairs.put(pair[0], pair[1]));
        return Collections.unmodifiableMap(pairs);
    }
}

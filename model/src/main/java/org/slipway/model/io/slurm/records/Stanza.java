package org.slipway.model.io.slurm.records;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.message.Location;

/**
 * One record in the words of {@code scontrol show}, with where it begins.
 *
 * @param layers the fields of one that was translated from another source; of several values, the first counts
 */
public record Stanza(Location at, String text, Origin origin, List<Map<String, String>> layers) {
    /** The kinds of source, from the one that says most. */
    public enum Origin {
        TEXT,
        JSON,
        TABLE,
        CONFIGURATION,
        GRES
    }

    /** What a record describes. */
    public enum Kind {
        NODE("NodeName=", "State RealMemory Weight CfgTRES CurrentWatts"),
        PARTITION("PartitionName=", "MaxTime Nodes State TotalNodes"),
        JOB("JobId=", "JobState TimeLimit SubmitTime Partition NumNodes MinCPUsNode Features Contiguous WorkDir"),
        RESERVATION("ReservationName=", "EndTime Nodes Flags Users"),
        LICENCE("LicenseName=", "Total"),
        ASSOCIATION("ClusterName=", "UsageRaw/Norm/Efctv MaxTRESPJ"),
        QOS("QOS=", "MaxTRESPJ");

        final String opening;
        /** Fields that Slurm prints for all records of the kind or for none, in their order. */
        final String landmarks;

        Kind(String opening, String landmarks) {
            this.opening = opening;
            this.landmarks = landmarks;
        }

        /** One that was translated from another source. */
        public Stanza stanza(String name, Location at, Origin origin, Map<String, String> fields) {
            return new Stanza(at, opening + name, origin, List.of(fields));
        }
    }

    public Fields fields() {
        return new Fields(this, new FieldNames());
    }

    Location at(int offset) {
        long breaks = text.chars().limit(offset).filter(c -> c == '\n').count();
        return new Location(at.source(), at.line() + breaks);
    }

    /** The job's id, or the name of any other record. */
    public String name() {
        int from = text.indexOf('=') + 1;
        int to = from;
        while (to < text.length() && " \t\n\013\f\r".indexOf(text.charAt(to)) < 0) {
            to++;
        }
        return text.substring(from, to);
    }

    /** With further fields, where it has none of its own. */
    public Stanza over(List<Map<String, String>> more) {
        return new Stanza(
                at, text, origin, Stream.concat(layers.stream(), more.stream()).toList());
    }

    /** With fields that count before those of its layers. */
    public Stanza under(Map<String, String> first) {
        return new Stanza(at, text, origin, List.of(first)).over(layers);
    }
}

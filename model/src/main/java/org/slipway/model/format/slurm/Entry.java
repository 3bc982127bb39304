package org.slipway.model.format.slurm;

import java.util.List;

/** One record of {@code scontrol show}, as text, with where it begins. */
record Entry(String source, int line, String text) {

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
}

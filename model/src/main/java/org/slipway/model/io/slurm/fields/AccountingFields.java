package org.slipway.model.io.slurm.fields;

import java.util.stream.Collectors;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.io.text.FieldTable;

/** The fields of {@code scontrol show assoc_mgr}, and the columns of {@code sacctmgr show qos}. */
public final class AccountingFields {
    private static final String LIMITS =
            Quota.ALL.stream().flatMap(quota -> quota.keys().stream()).collect(Collectors.joining(" "));

    /** A limit that is not set is printed as N, with its use in brackets. */
    private static final String UNSET = "0 N N(*)";

    public static final FieldTable ASSOCIATION = FieldTable.of("association field")
            .unsetAt(UNSET)
            .modelled(LIMITS)
            .modelled(
                    "Account ParentAccount Partition Priority SharesRaw/Norm/Level/Factor UsageRaw/Norm/Efctv UserName")
            .harmless("ClusterName Comment DefAssoc ID Lft Lft-Rgt Lineage")
            .build();

    public static final FieldTable QOS = FieldTable.of("QOS field")
            .unsetAt(UNSET)
            .modelled(LIMITS)
            .modelled("""
                    Flags GraceTime LimitFactor Name Preempt PreemptExemptTime PreemptMode Priority QOS UsageFactor
                    UsageThres UsageThreshold""")
            .harmless("Descr Description ID UsageRaw")
            .reported("GrpCPU* GrpMem GrpNodes MaxCPU* MaxNodes* MinCPUs", "a limit counts only in its TRES form")
            .build();

    public static final FieldTable QOS_FLAGS = FieldTable.of("QOS flag")
            .modelled("""
                    DenyOnLimit EnforceUsageThreshold NoDecay NoReserve OverPartQOS PartitionMaxNodes PartitionMinNodes
                    PartitionTimeLimit Relative RequiresReservation UsageFactorSafe""")
            .harmless("Deleted NotSet PartQOS")
            .build();

    private AccountingFields() {}
}

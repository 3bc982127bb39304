package org.slipway.model.io.slurm.tables;

import java.util.List;
import java.util.regex.Pattern;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.table.RowReader;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.message.BadInputException;

/** Keeps the rows of one cluster, where {@code -M} or a federation has put several in a table. */
public final class OneCluster {
    private final Notes warnings;
    private final String configured;
    private final boolean named;
    private String chosen;

    /** It is the configuration's, if the tables have that one, and else the first that they name. */
    public OneCluster(Listings listings, List<SlurmTable> tables, Notes warnings) {
        this.warnings = warnings;
        Listings.ConfigLine line = listings.config().get("ClusterName");
        configured = line == null ? listings.clusterName() : line.value();
        String word = "(?i)(?<![\\w-])" + Pattern.quote(configured) + "(?![\\w-])";
        named = !configured.isEmpty()
                && tables.stream()
                        .anyMatch(table -> Patterns.found(word, table.source().head()));
        chosen = named ? configured : "";
    }

    public SlurmTable filtered(SlurmTable table) {
        return table.only(row -> keeps(row.text(RowReader.CLUSTER), table.kind()));
    }

    private boolean keeps(String cluster, SlurmTable.Kind kind) {
        if (cluster.isEmpty() || cluster.equalsIgnoreCase(chosen) || isCutShort(cluster)) {
            return true;
        }
        if (chosen.isEmpty()) {
            chosen = cluster;
            if (!configured.isEmpty()) {
                warnings.add("The configuration is of the cluster " + configured + ", and the tables are of", cluster);
            }
            return true;
        }
        if (named) {
            warnings.add("Rows of clusters other than " + chosen + " are left out", cluster);
            return false;
        }
        if (kind == SlurmTable.Kind.HISTORY) {
            warnings.add("The history is taken as one cluster's, though beside " + chosen + " it has jobs of", cluster);
            return true;
        }
        throw new BadInputException("the tables are of two clusters, " + chosen + " and " + cluster
                + "; list one with -M, or add its 'scontrol show config'");
    }

    private boolean isCutShort(String cluster) {
        return cluster.endsWith("+") && chosen.startsWith(cluster.substring(0, cluster.length() - 1));
    }
}

package org.slipway.model.io.slurm.snapshot;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.JobRules.LabelSource;
import org.slipway.model.cluster.JobRules.Labels;
import org.slipway.model.io.slurm.conf.SlurmConfig;
import org.slipway.model.io.slurm.records.Fields;

/** Reads what Slurm would make of a job that is submitted to a partition. */
record SlurmJobRules(SlurmConfig config) {
    private static final Pattern SWITCH_WAIT = Pattern.compile("(?i)max_switch_wait=(\\d{1,9})");
    private static final Map<String, LabelSource> PLUGINS = Map.of(
            "mcs/user",
            LabelSource.USER,
            "mcs/account",
            LabelSource.ACCOUNT,
            "mcs/group",
            LabelSource.GROUP,
            "mcs/label",
            LabelSource.GIVEN);

    static boolean exclusive(Fields partition) {
        return partition.text(partition.key("OverSubscribe", "Shared")).equals("EXCLUSIVE")
                || partition.text("Exclusive").equals("NODE");
    }

    JobRules read(Fields partition) {
        Matcher wait = SWITCH_WAIT.matcher(config.parameters());
        return new JobRules(
                exclusive(partition),
                config.selects("CR_ONE_TASK_PER_CORE"),
                config.selects("ENFORCE_BINDING_GRES"),
                !config.text("JobRequeue").matches("(?i)0|no"),
                wait.find() ? Long.parseLong(wait.group(1)) : JobRules.USUAL.switchWait(),
                labels());
    }

    private Labels labels() {
        LabelSource source = PLUGINS.get(config.text("MCSPlugin"));
        // Labels that keep no job off a node are as good as none.
        if (source == null || !config.keepsLabelsApart(true)) {
            return Labels.NONE;
        }
        boolean enforced = config.text("MCSParameters").toLowerCase(Locale.ROOT).contains("enforced");
        return new Labels(source, enforced, config.keepsLabelsApart(false));
    }
}

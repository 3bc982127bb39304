package org.slipway.model.io.slurm.snapshot;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.Admission;
import org.slipway.model.cluster.Admission.Ground;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.PartitionTerms;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Times;

/** Reads whom a partition admits, its defaults for new jobs, and its billing weights. */
final class SlurmPartitionTerms {
    /** Fields that can refuse a job, with the values at which they do not. */
    private static final Map<String, Pattern> OPEN = Names.pairs("""
            AllowGroups=ALL AllowAccounts=ALL AllowQos=ALL DenyAccounts= DenyQos= AllocNodes=ALL RootOnly=NO ReqResv=NO
            DisableRootJobs=NO MaxCPUsPerNode=UNLIMITED""", Pattern::compile);

    private final Listings listings;
    private final Notes notModelled;
    private final List<Fields> waiting;

    SlurmPartitionTerms(Listings listings, Notes notModelled) {
        this.listings = listings;
        this.notModelled = notModelled;
        waiting = listings.of(Stanza.Kind.JOB)
                .filter(job -> job.text("JobState").equals("PENDING"))
                .toList();
    }

    PartitionTerms read(Fields partition, JobRules rules) {
        String name = partition.text("PartitionName");
        // Without enforced associations, Slurm does not look at a job's account.
        boolean byAccount = listings.config().isEmpty()
                || !configured("AccountingStorageEnforce").matches("(?i)|none|0");
        Admission admission = new Admission(
                byAccount ? guests(partition, "Accounts") : Admission.Guests.ALL,
                guests(partition, "Qos"),
                waiting.stream()
                        .flatMap(job -> refusal(job, partition).stream())
                        .distinct()
                        .toList(),
                partition.count("MinNodes", 0) > 1 ? partition.count("MinNodes", 0) : 0,
                partition.text("ReqResv").equals("YES"));
        noteUnseenGroups(partition, admission);

        TresWeights billing = partition.read("TRESBillingWeights", TresWeights::parse);
        billing.trimmed().weights().keySet().stream()
                .filter(tres -> !tres.counted())
                .forEach(tres -> notModelled.add("The billing weight of " + tres + " (it is not charged)", name));
        return new PartitionTerms(admission, defaults(partition), billing, rules);
    }

    private String configured(String key) {
        Listings.ConfigLine line = listings.config().get(key);
        return line == null || line.value().equals("(null)") ? "" : line.value();
    }

    private static Admission.Guests guests(Fields partition, String kind) {
        return new Admission.Guests(names(partition.text("Allow" + kind)), names(partition.text("Deny" + kind)));
    }

    private static List<String> names(String list) {
        return list.equalsIgnoreCase("ALL") ? List.of() : SlurmValues.list(list);
    }

    private static String user(Fields job) {
        return plain(job.text("UserId"));
    }

    private static String plain(String numbered) {
        return numbered.replaceFirst("\\(\\d+\\)$", "");
    }

    /** No listing has a user's groups, or the QOS that an association may use. Only a job's reason tells of them. */
    private Optional<Admission.Refusal> refusal(Fields job, Fields partition) {
        String reason = job.text("Reason").replace(' ', '_');
        if (reason.equals("InvalidQOS")) {
            return Optional.of(new Admission.Refusal(Ground.QOS, user(job), job.text("QOS")));
        }
        if (reason.equals("InvalidAccount")) {
            return Optional.of(new Admission.Refusal(Ground.ACCOUNT, user(job), job.text("Account")));
        }
        boolean said = reason.contains(
                "not_in_group_permitted_to_use_this_partition_(" + partition.text("PartitionName") + ")");
        return said || (reason.equals("PartitionConfig") && onlyGroupsExplain(job, partition))
                ? Optional.of(new Admission.Refusal(Ground.GROUP, user(job), ""))
                : Optional.empty();
    }

    /** Whether nothing else in any of a job's partitions would give it the reason {@code PartitionConfig}. */
    private boolean onlyGroupsExplain(Fields job, Fields partition) {
        String name = partition.text("PartitionName");
        List<String> groups = names(partition.text("AllowGroups"));
        List<String> named = SlurmValues.list(job.text("Partition"));
        if (groups.isEmpty() || !named.contains(name) || groups.contains(plain(job.text("GroupId")))) {
            return false;
        }
        int cores = job.read("NumCPUs", text -> SlurmValues.count(text.replaceFirst("-.*", "")), 0);
        return listings.of(Stanza.Kind.PARTITION)
                .filter(one -> named.contains(one.text("PartitionName")))
                .allMatch(one -> one.beyond(OPEN)
                                .allMatch(key -> key.equals("AllowGroups")
                                        && one.text("PartitionName").equals(name))
                        && cores <= one.count("TotalCPUs", Integer.MAX_VALUE));
    }

    private void noteUnseenGroups(Fields partition, Admission admission) {
        String name = partition.text("PartitionName");
        List<String> groups = names(partition.text("AllowGroups"));
        if (groups.isEmpty()) {
            return;
        }
        Set<String> known = listings.of(Stanza.Kind.JOB)
                .filter(job -> groups.contains(plain(job.text("GroupId")))
                        || (job.text("JobState").equals("RUNNING")
                                && job.text("Partition").equals(name)))
                .map(SlurmPartitionTerms::user)
                .collect(Collectors.toCollection(HashSet::new));
        admission.refusals().forEach(refusal -> known.add(refusal.user()));
        String enforced = configured("EnforcePartLimits").toUpperCase(Locale.ROOT);
        for (Fields job : waiting) {
            List<String> partitions = SlurmValues.list(job.text("Partition"));
            boolean vetted = enforced.equals("ALL") || (enforced.matches("ANY|YES") && partitions.size() == 1);
            if (partitions.contains(name) && !vetted && !known.contains(user(job))) {
                notModelled.addForJob(
                        "AllowGroups of " + name
                                + " (a capture shows only a user's first group; they are taken to be let in)",
                        job.text("JobId"));
            }
        }
    }

    /** The cluster's default for each core is a setting of its own. */
    private JobDefaults defaults(Fields partition) {
        long limit = partition.read("DefaultTime", SlurmValues::limit, Times.FOREVER);
        long perCore = partition.read("DefMemPerCPU", SlurmPartitionTerms::megabytes);
        long perNode = partition.read("DefMemPerNode", SlurmPartitionTerms::megabytes);
        long mostPerCore = partition.read("MaxMemPerCPU", SlurmPartitionTerms::megabytes);
        long mostPerNode = partition.read("MaxMemPerNode", SlurmPartitionTerms::megabytes);
        boolean ownMost = mostPerCore + mostPerNode > 0;
        return new JobDefaults(
                limit == Times.FOREVER ? 0 : limit,
                perCore == ofCluster("DefMemPerCPU") ? 0 : perCore,
                perCore + perNode > 0 ? perNode : ofCluster("DefMemPerNode"),
                ownMost ? mostPerCore : ofCluster("MaxMemPerCPU"),
                ownMost ? mostPerNode : ofCluster("MaxMemPerNode"),
                partition.read("JobDefaults", any -> SlurmValues.firstCount(ofGpus(partition, "DefCpuPerGPU"))),
                partition.read("JobDefaults", any -> megabytes(ofGpus(partition, "DefMemPerGPU"))));
    }

    /** {@code scontrol} prints these together, and {@code slurm.conf} has a key for each. */
    private String ofGpus(Fields partition, String key) {
        return Stream.of(
                        SlurmValues.tres(partition.text("JobDefaults"), key),
                        partition.text(key),
                        SlurmValues.tres(configured("JobDefaults"), key),
                        configured(key))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    private long ofCluster(String key) {
        Listings.ConfigLine line = listings.config().get(key);
        return line == null ? 0 : line.at().check(() -> megabytes(configured(key)));
    }

    private static long megabytes(String text) {
        return text.matches("(?i)|UNLIMITED|INFINITE") ? 0 : Memory.parse(text);
    }
}

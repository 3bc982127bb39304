package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.JobRules.LabelSource;
import org.slipway.model.cluster.JobRules.Labels;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.ThreadUse;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Owner;

/** Reads and prints the options of {@code sbatch} that say where a job lies, and with whom. */
record SbatchPlacing(SbatchOptions given, JobRules rules, Snapshot snapshot) {
    /** Slurm's own word for {@code --exclusive} with no value. */
    static final String WHOLE = "exclusive";

    private String exclusiveTo() {
        return given.oneOf("exclusive", WHOLE, "user", "mcs");
    }

    boolean exclusive() {
        return exclusiveTo().equals(WHOLE) || rules.exclusive();
    }

    boolean bindsGpus() {
        String flag = given.oneOf("gres-flags", "enforce-binding", "disable-binding");
        return flag.isEmpty() ? rules.bindsGpus() : flag.equals("enforce-binding");
    }

    ThreadUse threads(int cpusPerTask, int coresPerGpu) {
        boolean oneThread = !given.oneOf("threads-per-core", "1").isEmpty();
        boolean oneTask = given.oneOf("ntasks-per-core", "1").isEmpty()
                ? rules.oneTaskPerCore() && coresPerGpu == 0
                : cpusPerTask == 1;
        if (snapshot.cluster().nodes().stream().allMatch(node -> node.layout().threads() == 1)) {
            return ThreadUse.ALL;
        }
        return oneThread ? ThreadUse.ONE : oneTask ? ThreadUse.ONE_TASK : ThreadUse.ALL;
    }

    Locality locality() {
        String[] parts = given.text("switches").split("@", 2);
        int switches = given.read("switches", any -> SlurmValues.count(parts[0]), 0);
        long wait = parts.length > 1
                ? given.read("switches", any -> Durations.parse(parts[1], Times.MINUTE), 0L)
                : Times.FOREVER;
        long until = switches == 0 ? Times.NONE : snapshot.now() + Math.min(wait, rules.switchWait());
        return new Locality(
                given.has("contiguous"), switches, until, given.read("prefer", Constraint::parse, Constraint.NONE));
    }

    Company company(Owner owner) {
        if (given.has("exclusive") && given.has("oversubscribe")) {
            throw new BadInputException("sbatch: --exclusive and --oversubscribe exclude each other");
        }
        Labels labels = rules.labels();
        boolean labelled = given.has("mcs-label") || labels.enforced();
        boolean apart = exclusiveTo().equals("mcs") || (labelled && labels.alwaysApart());
        return new Company(exclusiveTo().equals("user"), apart ? label(owner) : "", given.has("oversubscribe"));
    }

    private String label(Owner owner) {
        LabelSource source = rules.labels().source();
        String asked = given.text("mcs-label");
        String own = source == LabelSource.USER ? owner.user() : source == LabelSource.ACCOUNT ? owner.account() : "";
        if (!own.isEmpty() && !asked.isEmpty() && !asked.equals(own)) {
            throw new BadInputException("Slurm would refuse this job: its MCS label can only be " + own);
        }
        if (source != LabelSource.NONE && own.isEmpty() && asked.isEmpty()) {
            throw new BadInputException("the job's MCS label is not known; give it with --mcs-label");
        }
        return source == LabelSource.NONE ? "" : asked.isEmpty() ? own : asked;
    }

    /** The options that give a job its place and company under a partition's rules. */
    static List<String> print(Job job, JobRules rules) {
        NodeNeed need = job.request().need();
        Locality where = job.request().locality();
        Company whom = job.request().company();
        List<String> words = new ArrayList<>();
        if (need.exclusive() && !rules.exclusive()) {
            words.add("--exclusive");
        } else if (whom.ownUser()) {
            words.add("--exclusive=user");
        } else if (whom.sharesCores()) {
            words.add("--oversubscribe");
        } else if (!whom.label().isEmpty() && !rules.labels().alwaysApart()) {
            words.add("--exclusive=mcs");
        }
        if (!whom.label().isEmpty()) {
            words.add("--mcs-label=" + whom.label());
        }
        if (where.switches() > 0) {
            long wait = Math.min(Times.YEAR, Math.max(0, where.switchesUntil() - job.submit()));
            words.add("--switches=" + where.switches() + "@" + Durations.clock(wait));
        }
        if (where.contiguous()) {
            words.add("--contiguous");
        }
        if (!where.preferred().isEmpty()) {
            words.add("--prefer=" + where.preferred());
        }
        if (need.threads() == ThreadUse.ONE) {
            words.add("--threads-per-core=1");
        } else if (need.threads() == ThreadUse.ONE_TASK && need.coresPerTask() == 1) {
            words.add("--ntasks-per-core=1");
        }
        if (job.request().gpus() > 0 && need.gpus().bound() != rules.bindsGpus()) {
            words.add(need.gpus().bound() ? "--gres-flags=enforce-binding" : "--gres-flags=disable-binding");
        }
        return words;
    }
}

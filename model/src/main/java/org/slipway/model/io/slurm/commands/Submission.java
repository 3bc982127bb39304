package org.slipway.model.io.slurm.commands;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.Partition;
import org.slipway.model.explain.LimitWords;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.QosOptions.Flag;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.limits.LimitSource;
import org.slipway.model.sched.limits.LimitTracker;
import org.slipway.model.sched.limits.LimitViolation;
import org.slipway.model.schedulers.slurm.accounting.AccountingLimits;
import org.slipway.model.schedulers.slurm.accounting.Billing;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/**
 * What Slurm does to a job as it is submitted: it fills in the defaults of the first partition, trades memory over
 * {@code MaxMemPerCPU} for more cores, and refuses some jobs outright.
 */
record Submission(Snapshot site) {
    /** From the options of {@code sbatch}, by their long names. */
    Job job(Map<String, String> given) {
        Map<String, String> options = new HashMap<>(given);
        Job asked = asGiven(given);
        Partition partition = site.partitionsOf(asked).get(0);
        AccountingLimits limits = new AccountingLimits(site, new Billing(site.policy(), site));
        options.computeIfAbsent("time", any -> Durations.clock(usualLimit(asked, partition, limits)));
        addDefaults(options, partition.terms().defaults(), asked.request().gpus() > 0);
        int fewest = partition.terms().admission().minNodes();
        if (asked.request().minNodes() < fewest && !has(asked.owner().qos(), Flag.PARTITION_MIN_NODES)) {
            options.putIfAbsent("nodes", Integer.toString(fewest));
        }
        options.putAll(withinMemory(asGiven(options).request(), partition));
        Job job = asGiven(options);
        if (has(job.owner().qos(), Flag.REQUIRES_RESERVATION)
                && job.gates().reservation().isEmpty()) {
            throw refused("QOS " + job.owner().qos() + " is only for jobs in a reservation");
        }
        if (job.latestStart() < Math.max(site.now(), job.gates().begin())) {
            throw refused("it cannot end by its deadline");
        }
        if (site.policy().get(Settings.ENFORCE_LIMITS)) {
            checkLimits(job, partition, limits);
        }
        return job;
    }

    private Job asGiven(Map<String, String> options) {
        return new Sbatch(new SbatchOptions(options), site).job();
    }

    private static void addDefaults(Map<String, String> options, JobDefaults defaults, boolean gpus) {
        if (gpus && defaults.coresPerGpu() > 0 && !options.containsKey("cpus-per-task")) {
            options.putIfAbsent("cpus-per-gpu", Integer.toString(defaults.coresPerGpu()));
        }
        if (Stream.of("mem", "mem-per-cpu", "mem-per-gpu").anyMatch(options::containsKey)) {
            return;
        }
        if (gpus && defaults.memoryPerGpu() > 0) {
            options.put("mem-per-gpu", Long.toString(defaults.memoryPerGpu()));
        } else if (defaults.memoryPerCore() > 0) {
            options.put("mem-per-cpu", Long.toString(defaults.memoryPerCore()));
        } else if (defaults.memoryPerNode() > 0) {
            options.put("mem", Long.toString(defaults.memoryPerNode()));
        }
    }

    private boolean has(String qos, Flag flag) {
        return site.accounting().qos(qos).filter(found -> found.has(flag)).isPresent();
    }

    private static BadInputException refused(String cause) {
        return new BadInputException("Slurm would refuse this job: " + cause);
    }

    private long usualLimit(Job job, Partition partition, AccountingLimits limits) {
        if (partition.terms().defaults().limit() > 0) {
            return partition.terms().defaults().limit();
        }
        long ofOwner = site.policy().get(Settings.ENFORCE_LIMITS)
                ? limits.binding(job, partition, Limit.Measure.SECONDS).min().orElse(Times.FOREVER)
                : Times.FOREVER;
        long longest = Math.min(ofOwner, partition.maxTime());
        if (longest == Times.FOREVER) {
            throw new BadInputException("give the job a time limit, as in -t 2:00:00");
        }
        return longest;
    }

    /** The options that bring a request under the most memory for each core. */
    private static Map<String, String> withinMemory(Request request, Partition partition) {
        JobDefaults defaults = partition.terms().defaults();
        NodeNeed need = request.need();
        long perCore = need.perCore().memoryMb();
        long coresOnNode = parts(request.cores(), request.minNodes());
        long onNode = Math.max(need.perNode().memoryMb(), perCore * need.minCores());
        if (defaults.mostMemoryPerNode() > 0 && onNode > defaults.mostMemoryPerNode()) {
            throw refused("partition " + partition.name() + " allows " + Memory.brief(defaults.mostMemoryPerNode())
                    + " a node");
        }
        // What a job has for each GPU is not held against it.
        long most = need.gpus().memoryEachMb() > 0 ? 0 : defaults.mostMemoryPerCore();
        if (most > 0 && perCore > most) {
            long ratio = parts(perCore, most);
            return Map.of(
                    "cpus-per-task",
                    Long.toString(need.coresPerTask() * ratio),
                    "mem-per-cpu",
                    Long.toString(parts(perCore, ratio)));
        }
        if (most > 0 && !need.exclusive() && parts(onNode, most) > coresOnNode) {
            long tasks = request.cores() / need.coresPerTask();
            long perTask = parts(parts(onNode, most) * request.minNodes(), tasks);
            return request.grows()
                    ? Map.of("cpus-per-task", Long.toString(perTask))
                    : Map.of("cpus-per-task", Long.toString(perTask), "nodes", Integer.toString(request.minNodes()));
        }
        return Map.of();
    }

    private static long parts(long amount, long each) {
        return Times.ceiling(amount, each) / each;
    }

    private void checkLimits(Job job, Partition partition, AccountingLimits limits) {
        if (has(job.owner().qos(), Flag.DENY_ON_LIMIT) || has(partition.qos(), Flag.DENY_ON_LIMIT)) {
            LimitViolation violation = new LimitTracker(List.of(limits)).alone(job, partition);
            if (violation != null && violation.forGood()) {
                throw refused("with DenyOnLimit, it cannot wait for " + LimitWords.limit(violation));
            }
        }
        for (LimitSource.Rule rule : limits.rules(job.owner(), partition)) {
            if (rule.binds() && rule.limit().measure().form() == Limit.Form.SUBMITTED) {
                long present = site.jobs().stream()
                        .filter(other -> other.submit() <= site.now())
                        .filter(other -> site.partitionsOf(other).stream()
                                .flatMap(theirs -> limits.rules(other.owner(), theirs).stream())
                                .anyMatch(theirs -> theirs.pool().equals(rule.pool())))
                        .mapToLong(Job::taskCount)
                        .sum();
                if (present + job.taskCount() > rule.limit().most()) {
                    LimitViolation violation =
                            new LimitViolation(rule.reason(), rule.limit(), rule.holder(), present, job.taskCount());
                    throw refused("it would break " + LimitWords.limit(violation));
                }
            }
        }
    }
}

package org.slipway.model.schedulers.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.policy.Accounting;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Seeded clusters with sockets, threads, devices, tenants, sleeping nodes and QOS, and queues that ask for them. */
final class EquippedSites {
    private static final String ACCOUNTING = """
        'nodes': [{'names': 'n1'}], 'accounting': [
         {'account': 'chem', 'limits': {'group.amount of gres/gpu': 5}}, {'account': 'chem', 'user': 'ada', 'usage': 900},
         {'account': 'bio', 'shares': 2}, {'account': 'bio', 'user': 'ben'}, {'account': 'bio', 'user': 'cy'},
         {'qos': 'plain', 'priority': 1, 'limits': {'user.accruing': 2, 'job.per-node of cpu': 12}},
         {'qos': 'eager', 'priority': 9, 'options': {'flags': ['no-reserve', 'partition-time-limit'], 'limitFactor': 2}},
         {'qos': 'paid', 'limits': {'group.minutes of cpu': 900}, 'spent': {'minutes of cpu': 100},
          'options': {'flags': ['no-decay', 'usage-factor-safe'], 'usageFactor': 2}}]""";

    private final Random random;

    private EquippedSites(long seed) {
        random = new Random(seed);
    }

    static Snapshot of(long seed) {
        return new EquippedSites(seed).site();
    }

    private Snapshot site() {
        Scenario empty = ConfiguredSite.open(configuration()).scenario();
        Snapshot site = empty.base()
                .withCluster(empty.base().cluster().withNetwork(random.nextInt(3) == 0 ? tree() : Network.NONE))
                .withAccounting(
                        random.nextBoolean()
                                ? Fixtures.scenario(3, ACCOUNTING).base().accounting()
                                : Accounting.NONE);
        List<Job> jobs = new ArrayList<>();
        for (int count = 8 + random.nextInt(12); count > 0; count--) {
            Job job = ConfiguredSite.submit(Scenario.of(site), options())
                    .edited()
                    .jobs()
                    .get(0);
            Job arrived = job.arrivingAs("j" + count, site.now() + pick(0, 0, random.nextInt(1500)));
            jobs.add(arrived.withRunTime(pick(Times.NONE, 1L + random.nextInt((int) job.limit()))));
        }
        return site.withJobs(jobs);
    }

    private static Network tree() {
        return new Network(
                List.of(
                        new Network.Unit("a", NodeSet.range(0, 3), List.of()),
                        new Network.Unit("b", NodeSet.range(3, 7), List.of()),
                        new Network.Unit("top", NodeSet.range(0, 7), List.of("a", "b"))),
                List.of());
    }

    private String configuration() {
        return String.join(
                " / ",
                "SelectTypeParameters=" + pick("CR_Core_Memory", "CR_CPU_Memory", "CR_Socket_Memory", "CR_Core")
                        + pick("", "", ",CR_LLN", ",CR_ONE_TASK_PER_CORE"),
                "MCSPlugin=mcs/account MCSParameters=" + pick("ondemand", "ondemand", "enforced,select"),
                "PriorityWeightAge=1000 PriorityWeightFairShare=500 PriorityWeightQOS=100 PriorityMaxAge=1:00:00",
                "ResumeProgram=/bin/true ResumeTimeout=120 SuspendTime=" + pick("INFINITE", "300"),
                "NodeName=DEFAULT Sockets=2 CoresPerSocket=4",
                "NodeName=c[1-2] Features=fast " + pick("", "ThreadsPerCore=2", "CoreSpecCount=1 MemSpecLimit=500"),
                "NodeName=c[3-4] Gres=fpga:2 " + pick("", "State=CLOUD"),
                "NodeName=g[1-2] Gres=gpu:a:2,gpu:b:2",
                "NodeName=g3 Gres=gpu:a:2,shard:8",
                pick(
                        "",
                        "NodeName=g[1-2] Name=gpu Type=a Count=2 Cores=0-3 / NodeName=g[1-2] Name=gpu Type=b Count=2 Cores=4-7"),
                "PartitionName=all Nodes=ALL Default=YES "
                        + pick("", "DefCpuPerGPU=2 DefMemPerGPU=1500", "DenyQos=paid"),
                "PartitionName=side Nodes=c[1-4],g3 "
                        + pick(
                                "OverSubscribe=FORCE:2",
                                "OverSubscribe=YES:2",
                                "ExclusiveUser=YES",
                                "LLN=YES",
                                "MaxCPUsPerNode=4",
                                "OverSubscribe=EXCLUSIVE"));
    }

    private String options() {
        String size = pick("-n 1", "-n 3", "-n 10", "-N 1 -n 4", "-N 2 --ntasks-per-node=2", "-N 2 -c 3", "-N 3");
        String devices = pick(
                "",
                "",
                "",
                "--gres=fpga:1",
                "--gres=shard:3",
                "--gres=gpu:1",
                "--gres=gpu:b:2",
                "--gpus=5",
                "--gres=gpu:1 --gres-flags=enforce-binding",
                "--gpus=2 --cpus-per-gpu=3");
        return String.join(
                " ",
                pick("--uid ada -A chem", "--uid ben -A bio", "--uid cy -A bio"),
                "-q " + pick("plain", "plain", "eager", "paid"),
                "-t " + (2 + random.nextInt(25)),
                pick("", "", "-p side", "-p side,all"),
                devices.isEmpty() || random.nextInt(3) == 0 ? size : "",
                devices,
                pick("", "", "--mem=3000"),
                pick("", "", "", "--exclusive", "--exclusive=user", "--exclusive=mcs", "--oversubscribe"),
                pick("", "", "", "--contiguous", "--prefer=fast", "--switches=1@3", "--threads-per-core=1"));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

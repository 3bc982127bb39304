package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.slips.Blame;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.explain.slips.Promised;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.explain.slips.Slip;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.RandomSites;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

/** Each test injects one cause into seeded sites on which the job {@code victim} otherwise keeps its promise. */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF)
class SlipCausesTest {
    private static final List<String> REBUILDING =
            List.of("conservative keep-promises=off", "slurm", "slurm slurm-version=26.05");
    private static final List<String> ALL = Stream.concat(REBUILDING.stream(), Stream.of("easy", "conservative"))
            .toList();

    /** A full machine. The victim needs all of it, and so waits for {@code last}; small jobs come and go behind it. */
    private static final class Site {
        final Random random;
        final int nodes;
        final int lastEnd;
        final int when;
        final List<String> jobs = new ArrayList<>();
        String fields = "";
        String lastRunTime = "";

        Site(long seed) {
            random = new Random(seed);
            nodes = 6 + random.nextInt(20);
            lastEnd = 200 + random.nextInt(100);
            when = 5 + random.nextInt(90);
            for (int node = 2; node <= nodes; node++) {
                jobs.add("{'id': 'r%d', 'priority': 1, 'limit': '%dm', 'running': {'on': 'n%d'}}"
                        .formatted(node, 100 + random.nextInt(60), node));
            }
            jobs.add("{'id': 'victim', 'user': 'v', 'qos': 'q', 'priority': 50, 'nodes': %d, 'limit': '%dm'}"
                    .formatted(nodes, 60 + random.nextInt(60)));
            for (int small = random.nextInt(8); small > 0; small--) {
                jobs.add("{'id': 's%d', 'priority': 5, 'nodes': %d, 'limit': '%dm', 'submit': '+%dm'}"
                        .formatted(small, 1 + random.nextInt(3), 10 + random.nextInt(300), random.nextInt(150)));
            }
        }

        Site withUrgentJob() {
            jobs.add("{'id': 'urgent', 'priority': 99, 'nodes': %d, 'limit': '%dm', 'submit': '+%dm'}"
                    .formatted(nodes, 30 + random.nextInt(60), when));
            return this;
        }

        List<Slip> slips(String policy) {
            Scenario scenario = Fixtures.scenario(fields
                    + "'nodes': [{'names': 'n[1-%d]', 'cores': 4}], 'jobs': [{'id': 'last', 'priority': 1, 'limit': '%dm', %s 'running': {'on': 'n1'}}, %s]"
                            .formatted(nodes, lastEnd, lastRunTime, String.join(", ", jobs)));
            return ofVictim(scenario, policy + " overrun=1h");
        }
    }

    private static List<Slip> ofVictim(Scenario scenario, String policy) {
        PromiseHistory history = RunSlips.of(Fixtures.with(scenario, policy.split(" ")));
        return history.slips().stream()
                .filter(slip -> history.jobs().get(slip.job()).id().equals("victim"))
                .toList();
    }

    private static void assertFirst(List<Slip> slips, String policy, Cause cause, String by) {
        assertThat(slips).as(policy).isNotEmpty();
        assertThat(slips.get(0).blame())
                .as(policy)
                .extracting(Blame::cause, Blame::by)
                .containsExactly(cause, by);
        assertThat(slips.get(0).sentence()).contains(by);
    }

    @Property(seed = "1")
    void withNothingInjectedThePromiseIsKept(@ForAll long seed) {
        ALL.forEach(
                policy -> assertThat(new Site(seed).slips(policy)).as(policy).isEmpty());
    }

    @Property(seed = "2")
    void overtaken(@ForAll long seed) {
        REBUILDING.forEach(
                policy -> assertFirst(new Site(seed).withUrgentJob().slips(policy), policy, Cause.OVERTAKEN, "urgent"));
    }

    @Property(seed = "3")
    void lostToTheDepthOrToTheJobsTested(@ForAll long seed) {
        for (String policy : List.of("easy", "slurm reservation-depth=1", "slurm bf_max_job_test=1 table-size=100")) {
            List<Slip> slips = new Site(seed).withUrgentJob().slips(policy);
            assertFirst(slips, policy, Cause.DEPTH, "urgent");
            assertThat(slips.get(0).to()).isEqualTo(Times.NONE);
            assertThat(slips.get(1).delay()).isGreaterThanOrEqualTo(30 * Times.MINUTE);
        }
    }

    @Property(seed = "4")
    void lostToTheWindow(@ForAll long seed) {
        for (String policy : REBUILDING) {
            Site site = new Site(seed);
            site.jobs.add("{'id': 'urgent', 'priority': 99, 'nodes': %d, 'limit': '5h', 'submit': '+%dm'}"
                    .formatted(site.nodes, site.when));
            assertFirst(site.slips(policy + " bf_window=" + (site.lastEnd + 10)), policy, Cause.WINDOW, "urgent");
        }
    }

    /** Slurm 22.05 rounds the end of a promise down, and finds out when that job starts. */
    @Property(seed = "5")
    void theResolution(@ForAll long seed) {
        Site site = new Site(seed);
        int limit = 70 - site.lastEnd % 10 + 1 + site.random.nextInt(9);
        site.jobs.add("{'id': 'before', 'priority': 99, 'nodes': %d, 'limit': '%dm'}".formatted(site.nodes, limit));
        assertThat(site.slips("slurm slurm-version=22.05")).isEmpty();
        assertFirst(site.slips("slurm slurm-version=22.05 resolution=10m"), "22.05", Cause.RESOLUTION, "before");
    }

    @Property(seed = "6")
    void anOverrun(@ForAll long seed) {
        Site site = new Site(seed);
        site.lastRunTime = "'runTime': '%dm',".formatted(site.lastEnd + 5 + site.random.nextInt(50));
        ALL.forEach(policy -> assertFirst(site.slips(policy), policy, Cause.OVERRUN, "last"));
    }

    @Property(seed = "7")
    void aNodeThatFailsIsDrainedOrIsMisread(@ForAll long seed, @ForAll Outage.Kind kind) {
        // The scheduler plans with a node that it knows will be back.
        Assume.that(kind != Outage.Kind.REBOOTING);
        Site site = new Site(seed);
        String node = "n" + (1 + site.random.nextInt(site.nodes));
        site.fields = "'outages': [{'nodes': '%s', 'start': '+%dm', 'end': '+20h', 'kind': '%s'}],"
                .formatted(node, site.when, kind);
        for (String policy : ALL) {
            List<Slip> slips = site.slips(policy);
            assertFirst(slips, policy, Cause.NODE, node);
            assertThat(slips)
                    .allMatch(slip -> slip.sentence().contains(node + " " + kind.phrase()))
                    .anyMatch(slip -> slip.delay() > 0);
        }
    }

    @Property(seed = "8")
    void aNewReservation(@ForAll long seed) {
        Site site = new Site(seed);
        site.fields =
                "'reservations': [{'name': 'repair', 'nodes': 'n%d', 'created': '+%dm', 'start': '+%dm', 'end': '+9h'}],"
                        .formatted(1 + site.random.nextInt(site.nodes), site.when, site.lastEnd + 20);
        // Slurm does not check a start that waits for running jobs against reservations, and finds out when it is due.
        ALL.forEach(policy -> assertFirst(site.slips(policy), policy, Cause.RESERVATION, "repair"));
    }

    @Property(seed = "9")
    void aLimit(@ForAll long seed) {
        Site site = new Site(seed);
        site.fields = "'accounting': [{'qos': 'q', 'limits': {'user.jobs': 1}}],";
        site.jobs.add(
                "{'id': 'sibling', 'user': 'v', 'qos': 'q', 'priority': 9, 'nodes': 1, 'limit': '20m', 'submit': '+%dm'}"
                        .formatted(site.when));
        Stream.concat(REBUILDING.stream(), Stream.of("easy"))
                .forEach(policy -> assertFirst(site.slips(policy), policy, Cause.LIMIT, "sibling"));
    }

    /** The small job stands ahead, but has a later promise until {@code early} ends and makes room for it. */
    @Property(seed = "10")
    void aSmallerJobFillsTheHoleOfAnEarlyFinish(@ForAll long seed) {
        Random random = new Random(seed);
        int nodes = 4 + random.nextInt(12);
        String site = """
                'nodes': [{'names': 'n[0-%d]', 'cores': 4}], 'jobs': [{'id': 'early', 'limit': '5h', 'runTime': '%s', 'running': {'on': 'n0'}},
                  {'id': 'r', 'limit': '%dm', 'running': {'on': 'n[1-%1$d]'}}, {'id': 'small', 'priority': 90, 'nodes': 2, 'require': 'n0', 'limit': '%dm'},
                  {'id': 'victim', 'priority': 50, 'nodes': %1$d, 'limit': '1h'}]""";
        int end = 60 + random.nextInt(60);
        int limit = 20 + random.nextInt(90);
        for (String policy : REBUILDING) {
            assertThat(ofVictim(Fixtures.scenario(site.formatted(nodes, "5h", end, limit)), policy))
                    .isEmpty();
            List<Slip> slips = ofVictim(
                    Fixtures.scenario(site.formatted(nodes, 5 + random.nextInt(50) + "m", end, limit)), policy);
            assertFirst(slips, policy, Cause.HOLE_FILLED, "small");
            assertThat(slips.get(0).sentence()).contains("job early ended before its limit");
        }
    }

    /** Whatever happens, a staircase is the promises that the run's own plans show, and it ends at the real start. */
    @Property(seed = "11", tries = 300)
    void staircasesFollowTheRunAndRiseOnlyAtSlips(@ForAll long seed) {
        Scenario scenario = Fixtures.with(RandomSites.troubled(seed), "preemption=off");
        Run run = Fixtures.run(scenario);
        PromiseHistory history = RunSlips.of(scenario);
        history.staircases().forEach((job, treads) -> {
            long last = Times.FOREVER;
            for (Promised tread : treads) {
                assertThat(tread.slip() != null).isEqualTo(tread.start() == Times.NONE || tread.start() > last);
                last = tread.started() ? Times.FOREVER : tread.start() == Times.NONE ? last : tread.start();
            }
            Promised end = treads.get(treads.size() - 1);
            if (end.started()
                    && run.tasks().job(job).taskCount() == 1
                    && scenario.base().outages().isEmpty()) {
                assertThat(end.start()).isEqualTo(run.start(run.tasks().first(job)));
            }
        });
        run.planAt(0).waiting().stream()
                .filter(entry -> entry.reason() == Reason.PROMISED)
                .forEach(entry -> assertThat(
                                history.staircase(entry.job()).get(0).start())
                        .isEqualTo(entry.slots().get(0).start()));
    }
}

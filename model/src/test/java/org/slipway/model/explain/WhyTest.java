package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.explain.why.Occupant;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.io.Inputs;
import org.slipway.model.policy.Settings;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.RandomSites;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

@PropertyDefaults(tries = 250, shrinking = ShrinkingMode.OFF)
class WhyTest {
    private static Why why(Scenario scenario, String id) {
        Run run = new Simulator(scenario).run();
        int job = IntStream.range(0, run.tasks().jobs().size())
                .filter(one -> run.tasks().job(one).id().equals(id))
                .findFirst()
                .orElseThrow();
        return Why.of(run, run.planAt(run.begin()), job).orElseThrow();
    }

    @Test
    void theSentenceFunnelAndBlockersOfAJobBesideIdleNodes() {
        Why why = why(Inputs.open("sample:slipping").scenario(), "206");
        assertThat(why.code()).isEqualTo("Priority");
        assertThat(why.sentence())
                .isEqualTo(
                        "It needs 2 nodes for 2h 30m, and of the 2 nodes free now, none will stay free that long, so it waits for job 204 to have its promised turn.");
        assertThat(why.obstacles())
                .extracting(Why.Obstacle::text)
                .containsExactly("Job 204, promised 11:00 to 13:30", "Job 202, running until 11:00");
        assertThat(why.hint()).isEqualTo("It would start now with a limit of at most 2h.");
    }

    @Test
    void theFunnelNarrowsByEachTest() {
        Scenario site = Fixtures.scenario("""
                'nodes': [{'names': 'o', 'cores': 8}, {'names': 'd', 'cores': 8, 'state': 'drained'}, {'names': 'p', 'cores': 8}, {'names': 's', 'cores': 2, 'features': ['f']}, {'names': 'n[1-4]', 'cores': 8, 'features': ['f']}],
                'partitions': [{'name': 'a', 'nodes': 'd,p,s,n[1-4]'}], 'reservations': [{'name': 'm', 'nodes': 'n2', 'start': '+1h', 'end': '+2h'}],
                'jobs': [{'id': 'r', 'limit': '5h', 'running': {'on': 'n1'}}, {'id': 'j', 'nodes': 3, 'coresPerNode': 4, 'constraint': 'f', 'limit': '3h'}]""");
        Why why = why(site, "j");
        assertThat(why.funnel()).extracting(Why.Stage::nodes).containsExactly(7, 6, 5, 4, 3, 2);
        assertThat(why.obstacles()).extracting(Why.Obstacle::reservation).containsExactly("m");
        assertThat(why.code()).isEqualTo("ReqNodeNotAvail");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'qos': 'q'; Starting it would break the limit of 10 cores of QOS q: job r accounts for 8 cores, and it needs 4 cores.",
                "'licences': {'solver': 2}; It needs 2 solver licences and 1 can be had, since the rest are with job r.",
                "'dependency': 'afterok:r'; It depends on job r (afterok:r).",
                "'gpus': 1; It needs 4 cores, 1 GPU, which partition all cannot give it even when empty: 0 of its nodes have GPUs."
            })
    void whatIsNotNodesIsNamedWithItsHolders(String field, String sentence) {
        Scenario site = Fixtures.scenario("""
                'nodes': [{'names': 'n[1-2]', 'cores': 8}], 'licences': {'solver': 2}, 'accounting': [{'qos': 'q', 'limits': {'group.cores': 10}}],
                'jobs': [{'id': 'r', 'qos': 'q', 'licences': {'solver': 1}, 'limit': '5h', 'running': {'on': 'n1'}}, {'id': 'j', 'cores': 4, 'limit': '1h', %s}]""".formatted(field));
        assertThat(why(site, "j").sentence()).isEqualTo(sentence);
    }

    @Property(seed = "1", tries = 1600)
    void withoutTheBlockersItFitsEarlierAndWithoutOnlySomeOfThemItDoesNot(@ForAll long seed) {
        long at = Math.floorMod(seed, 3) * 500;
        Run run = new Simulator(RandomSites.of(seed)).runUntil(at);
        for (Plan.Entry entry : run.planAt(at).waiting()) {
            Job job = run.tasks().job(entry.job());
            PendingDiagnosis diagnosis =
                    PendingDiagnosis.at(run, at, entry.job()).orElse(null);
            if (diagnosis == null
                    || run.snapshot().cluster().torus() != null
                    || !job.request().constraint().counts().isEmpty()
                    || !job.gates().reservation().isEmpty()) {
                continue;
            }
            long start = diagnosis.promise() == null
                    ? diagnosis.firstHole()
                    : diagnosis.promise().start();
            boolean fitsNow = fits(run, diagnosis, diagnosis.occupants(), at);
            Statistics.label("blockers")
                    .collect(Math.min(3, diagnosis.blockers().size()));
            assertThat(diagnosis.blockers().isEmpty())
                    .isEqualTo(!diagnosis.reason().wantsNodes() || diagnosis.reason() == Reason.BEHIND || fitsNow);
            if (!diagnosis.blockers().isEmpty()) {
                assertThat(diagnosis.startWithout()).isBetween(at, start - 1);
                assertThat(fits(
                                run,
                                diagnosis,
                                without(diagnosis.occupants(), diagnosis.blockers()),
                                diagnosis.startWithout()))
                        .isTrue();
                // Room only shrinks as holds are added, so it is enough to put each one back alone.
                diagnosis
                        .blockers()
                        .forEach(kept -> assertThat(fits(
                                        run,
                                        diagnosis,
                                        without(diagnosis.occupants(), without(diagnosis.blockers(), List.of(kept))),
                                        diagnosis.startWithout()))
                                .as("%s", kept)
                                .isFalse());
            }
        }
        Statistics.label("blockers").coverage(seen -> seen.check(3).count(count -> count > 50));
    }

    private static List<Occupant> without(List<Occupant> all, List<Occupant> some) {
        List<Occupant> rest = new ArrayList<>(all);
        some.forEach(rest::remove);
        return rest;
    }

    /** Worked out from the request and the holds alone, node by node. */
    private static boolean fits(Run run, PendingDiagnosis diagnosis, List<Occupant> occupants, long start) {
        Job job = run.tasks().job(diagnosis.job());
        Request request = job.request();
        Cluster cluster = run.snapshot().cluster();
        long end = start + (Settings.keepsPromises(run.snapshot().policy()) ? job.limit() : job.shortestLimit());
        List<Long> instants = Stream.concat(
                        Stream.of(start),
                        occupants.stream().map(Occupant::start).filter(time -> time > start && time < end))
                .toList();
        Function<Long, Stream<Occupant>> during =
                time -> occupants.stream().filter(occupant -> occupant.start() <= time && time < occupant.end());
        if (occupants.stream().anyMatch(occupant -> occupant.nodes().isEmpty())) {
            return instants.stream()
                    .allMatch(time -> during.apply(time)
                                            .mapToInt(occupant ->
                                                    occupant.booking().cores())
                                            .sum()
                                    + request.cores()
                            <= cluster.up().size());
        }
        IntUnaryOperator room = node -> instants.stream()
                .mapToInt(time -> room(
                        run,
                        request.need(),
                        cluster.node(node).size(),
                        during.apply(time)
                                .map(occupant -> occupant.booking().allocation().on(node))
                                .toList()))
                .min()
                .orElseThrow();
        return request.constraint().choices().stream().anyMatch(choice -> {
            List<Integer> usable =
                    diagnosis.partition().nodes().intersection(cluster.up()).minus(request.excluded()).stream()
                            .filter(node -> choice.test(cluster.node(node).features()) && room.applyAsInt(node) > 0)
                            .boxed()
                            .sorted(Comparator.comparing((Integer node) ->
                                            !request.required().contains(node))
                                    .thenComparing(node -> -room.applyAsInt(node)))
                            .limit(request.maxNodes())
                            .toList();
            return usable.size() >= request.minNodes()
                    && request.required().stream().allMatch(usable::contains)
                    && usable.stream().mapToInt(room::applyAsInt).sum() >= request.cores();
        });
    }

    private static int room(Run run, NodeNeed need, Resources size, List<Resources> held) {
        ToLongFunction<Resource> free = resource -> size.get(resource)
                - held.stream().mapToLong(one -> one.get(resource)).sum();
        long cores = Math.min(
                free.applyAsLong(Resource.CORES),
                need.perCore().memoryMb() == 0
                        ? size.cores()
                        : free.applyAsLong(Resource.MEMORY) / need.perCore().memoryMb());
        boolean refused = free.applyAsLong(Resource.GPUS) < need.perNode().gpus()
                || free.applyAsLong(Resource.MEMORY) < need.memoryMb()
                || cores < need.minCores()
                || ((need.exclusive() || run.snapshot().wholeNodes())
                        && free.applyAsLong(Resource.CORES) < size.cores());
        return refused ? 0 : (int) (cores - cores % need.coresPerTask());
    }

    @Property(seed = "2")
    void theLimitThatIsOfferedStartsTheJobAndAMinuteMoreDoesNot(@ForAll long seed) {
        Scenario scenario = Fixtures.with(RandomSites.of(seed), "queue-order=priority");
        Run run = new Simulator(scenario).run();
        for (Plan.Entry entry : run.planAt(0).waiting()) {
            Job job = run.tasks().job(entry.job());
            long limit = PendingDiagnosis.at(run, 0, entry.job())
                    .map(PendingDiagnosis::limitToStartNow)
                    .orElse(0L);
            Statistics.collect(limit > 0);
            if (limit > 0 && job.array() == null && job.partitions().size() < 2) {
                LongPredicate startsNow =
                        seconds -> new Simulator(scenario.with(new JobEdit.SetLimit(job.id(), seconds)))
                                        .run()
                                        .start(run.tasks().first(entry.job()))
                                == 0;
                assertThat(startsNow.test(limit)).isTrue();
                assertThat(limit + 60 < job.shortestLimit() && startsNow.test(limit + 60))
                        .isFalse();
            }
        }
        Statistics.coverage(seen -> seen.check(true).count(count -> count > 30));
    }

    @ParameterizedTest
    @CsvSource({"easy, 120", "conservative, 120", "slurm, 119"})
    void theLargestJobForAnIdleNodeStartsThereAndALongerOneDoesNot(String preset, int minutes) {
        String site = """
                'nodes': [{'names': 'n[1-2]', 'cores': 8}], 'jobs': [{'id': 'r', 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'wide', 'nodes': 2, 'limit': '1h'}%s]""";
        Run run = Fixtures.run(Fixtures.scenario(site.formatted("")), preset);
        Vacancy vacancy = Vacancy.of(run, run.planAt(0), 1).orElseThrow();
        assertThat(vacancy)
                .extracting(Vacancy::keptFor, Vacancy::free, Vacancy::limit)
                .containsExactly(1, new Resources(8, 0, 0), minutes * 60L);
        LongPredicate startsNow = limit -> Fixtures.run(
                                Fixtures.scenario(
                                        site.formatted(", {'id': 'new', 'cores': 8, 'limit': " + limit + "}")),
                                preset)
                        .start(2)
                == 0;
        assertThat(startsNow.test(vacancy.limit())).isTrue();
        assertThat(startsNow.test(vacancy.limit() + 60)).isFalse();
        assertThat(Vacancy.of(run, run.planAt(0), 0)).isEmpty();
    }

    @Test
    void everyJobBeforeTheStartIsListedAndAReservationThatThePromiseRunsInto() {
        Run run = new Simulator(Fixtures.scenario("""
 'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n1'}],
 'reservations': [{'name': 'power', 'nodes': 'n1', 'start': '+150m', 'end': '+9h'}],
 'jobs': [{'id': 'r', 'limit': '2h', 'running': {'on': 'n1'}}, {'id': 'a', 'limit': '1h'}, {'id': 'b', 'limit': '4h'}]""")).run();
        Plan plan = run.planAt(run.begin());
        assertThat(Why.of(run, plan, 1).orElseThrow().outcome()).contains("cannot be kept", "power");
        assertThat(Why.of(run, plan, 2).orElseThrow().obstacles())
                .extracting(Why.Obstacle::job)
                .contains(0, 1);
    }
}

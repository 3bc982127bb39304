package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

@PropertyDefaults(tries = 120, shrinking = ShrinkingMode.OFF)
class BlockPropertiesTest {
    private record Taken(long start, long end, Set<Integer> things) {
        boolean clashes(Taken other) {
            return start < other.end && other.start < end && !Collections.disjoint(things, other.things);
        }
    }

    private static BlockOracle oracle(Scenario scenario) {
        return new BlockOracle(scenario.edited(), scenario.edited().cluster().torus());
    }

    @Property(seed = "1")
    void aBruteForceSearchAgreesOnWhetherAndWhenEachBlockFits(@ForAll long seed) {
        Scenario scenario = RandomTori.of(seed);
        BlockOracle oracle = oracle(scenario);
        List<Taken> taken = new ArrayList<>();
        scenario.edited()
                .reservations()
                .forEach(one -> taken.add(new Taken(one.start(), one.end(), oracle.things(one.nodes(), Wiring.NONE))));
        for (Plan.Entry entry : new Simulator(scenario).run().planAt(0).waiting()) {
            Job job = scenario.edited().jobs().get(entry.job());
            List<BlockOracle.Candidate> candidates = oracle.candidates(job.request());
            long earliest = LongStream.concat(LongStream.of(0), taken.stream().mapToLong(Taken::end))
                    .sorted()
                    .filter(time -> candidates.stream()
                            .anyMatch(one -> taken.stream()
                                    .noneMatch(new Taken(time, time + job.limit(), one.things())::clashes)))
                    .findFirst()
                    .orElse(Times.NONE);
            assertThat(entry.start()).as("%s", job).isEqualTo(earliest);
            Statistics.collect(earliest == Times.NONE ? "never" : earliest == 0 ? "now" : "later");
            for (Plan.Slot slot : entry.slots()) {
                Taken own = new Taken(
                        slot.start(),
                        slot.end(),
                        oracle.things(
                                slot.allocation().nodes(), slot.allocation().wiring()));
                assertThat(candidates).anyMatch(one -> one.things().equals(own.things()));
                assertThat(taken).noneMatch(own::clashes);
                taken.add(own);
            }
        }
        Statistics.coverage(coverage -> Stream.of("never", "now", "later")
                .forEach(kind -> coverage.check(kind).count(count -> count > 100)));
    }

    @Provide
    Arbitrary<Preset> presets() {
        return Arbitraries.of(Catalogue.PRESETS);
    }

    @Property(seed = "2")
    void noMidplaneNodeCardOrCableIsEverBookedTwice(@ForAll long seed, @ForAll("presets") Preset preset) {
        Scenario scenario = Fixtures.with(RandomTori.of(seed), preset.key());
        Run run = Fixtures.run(scenario);
        List<Taken> taken = new ArrayList<>();
        for (int task = 0; task < run.tasks().count(); task++) {
            assertThat(run.start(task) == Times.NONE).isEqualTo(run.barred(task) != null);
            Taken own = new Taken(
                    run.start(task),
                    run.end(task),
                    oracle(scenario)
                            .things(
                                    run.allocation(task).nodes(),
                                    run.allocation(task).wiring()));
            assertThat(taken).noneMatch(own::clashes);
            taken.add(own);
        }
    }

    @Property(seed = "3", tries = 40)
    void aTorusIsSavedWhole(@ForAll long seed) throws IOException {
        Snapshot snapshot = RandomTori.of(seed).base();
        StringWriter text = new StringWriter();
        NativeWriter.write(Input.of("torus", snapshot), text);
        assertThat(NativeReader.read(
                                Source.of("torus", text.toString().getBytes(StandardCharsets.UTF_8)),
                                "torus",
                                new Notes())
                        .snapshot())
                .isEqualTo(snapshot);
    }
}

package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Sample;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.OnBlocked;
import org.slipway.model.sched.Scheduler;
import org.slipway.model.sched.Stage;
import org.slipway.model.sched.availability.Availability;
import org.slipway.model.sched.availability.PlainAvailability;
import org.slipway.model.time.Times;

@PropertyDefaults(tries = 100, shrinking = ShrinkingMode.OFF)
class VerifierTest {
    @Property(seed = "1", tries = 300)
    void theTwinAgreesOnClustersWithAnyMixOfRules(@ForAll long seed) {
        assertThat(difference(new Verifier(RandomSites.eccentric(seed)))).isEmpty();
    }

    @Property(seed = "2")
    void theTwinAgreesOnTori(@ForAll long seed) {
        assertThat(difference(
                        new Verifier(Fixtures.with(RandomTori.of(seed), seed % 2 == 0 ? "easy" : "conservative"))))
                .isEmpty();
    }

    @Provide
    Arbitrary<String> samplesAndCaptures() throws IOException {
        try (Stream<Path> captures = Files.list(Path.of("src/test/resources/captures"))) {
            Stream<String> samples = Sample.ALL.stream().map(Sample::location);
            return Arbitraries.of(
                    Stream.concat(samples, captures.map(Path::toString)).toList());
        }
    }

    /** The twin takes minutes over the whole runs of the largest, so those stop early. */
    @Property(generation = GenerationMode.EXHAUSTIVE)
    void theTwinAgreesOnEverySampleAndCapture(@ForAll("samplesAndCaptures") String location) {
        Scenario scenario = Fixtures.opened(location).scenario();
        Verifier verifier = new Verifier(scenario);
        long length = location.matches(".*(campus|condo).*")
                ? 10 * Times.MINUTE
                : location.matches(".*-(mixed|devices|sharing)-.*") ? Times.HOUR : Times.YEAR;
        while (!verifier.done(scenario.base().now() + length)) {
            verifier.step();
        }
        assertThat(verifier.difference()).isEmpty();
    }

    /** Job x puts off the close of a batch, which then falls between b and c, though they end in the same second. */
    @Example
    void theTwinAgreesWhereABatchOfEndsFreesHalfOfANode() {
        Scenario scenario = Fixtures.scenario("""
                'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-4]', 'cores': 4}],
                'jobs': [{'id': 'a', 'cores': 4, 'limit': '10m', 'running': {'on': 'n2'}},
                  {'id': 'x', 'cores': 4, 'limit': '601s', 'running': {'on': 'n1'}},
                  {'id': 'b', 'cores': 2, 'limit': '1h', 'running': {'on': 'n4'}},
                  {'id': 'c', 'cores': 2, 'limit': '1h', 'running': {'on': 'n4'}},
                  {'id': 'd', 'cores': 4, 'limit': '61m', 'running': {'on': 'n3'}},
                  {'id': 'w', 'nodes': 2, 'cores': 4, 'exclude': 'n1', 'limit': '1h'}]""");

        assertThat(difference(new Verifier(scenario))).isEmpty();
    }

    /** An availability that goes on believing in a job after its end, as one with a stale cache would. */
    @Example
    void aStaleAvailabilityIsCaughtAtItsFirstWrongDecision() {
        Scenario scenario = Fixtures.scenario("""
                'nodes': [{'names': 'n1', 'cores': 4}],
                'jobs': [{'id': 'a', 'nodes': 1, 'limit': '1h', 'runTime': '10m'}, {'id': 'b', 'nodes': 1, 'limit': '1h'}]""");
        Scheduler stale = new Scheduler(Stage.of(OnBlocked.WAIT))
                .searching(
                        (context, now) -> {
                            Availability sound = Availability.exact(context, now);
                            return (Availability) Proxy.newProxyInstance(
                                    Availability.class.getClassLoader(),
                                    new Class<?>[] {Availability.class},
                                    (proxy, method, arguments) ->
                                            method.getName().equals("release")
                                                    ? null
                                                    : method.invoke(sound, arguments));
                        },
                        PlainAvailability::new);

        assertThat(difference(new Verifier(scenario, any -> stale)))
                .contains(
                        "At 600, the engine finds no room for job b, and the slow twin job b from 600 until 4200 with 4 cores of n1.");
    }

    static Optional<String> difference(Verifier verifier) {
        while (!verifier.done(Times.FOREVER)) {
            verifier.step();
        }
        return verifier.difference();
    }
}

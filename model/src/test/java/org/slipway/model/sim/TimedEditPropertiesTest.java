package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.sim.EnginePropertiesTest.slots;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class TimedEditPropertiesTest {
    @Property(seed = "1")
    void aResumedRunEqualsOneFromTheStart(@ForAll long seed) {
        Scenario fewer = edited(RandomSites.eccentric(seed), new Random(seed), 1);
        Scenario more = edited(fewer, new Random(~seed), 3);
        Run whole = Fixtures.run(more);

        Run resumed = new Simulator(more, Fixtures.run(fewer)).finish();

        assertThat(slots(resumed)).isEqualTo(slots(whole));
        assertThat(resumed.refusals()).isEqualTo(whole.refusals());
        for (long time = 0; time < 6000; time += 1500) {
            assertThat(resumed.planAt(time)).isEqualTo(whole.planAt(time));
        }
    }

    @Property(seed = "2")
    void theTwinAgreesAndNothingIsOverbooked(@ForAll long seed) {
        assertThat(VerifierTest.difference(new Verifier(edited(RandomSites.eccentric(seed), new Random(seed), 4))))
                .isEmpty();
    }

    @Property(seed = "3", tries = 20)
    void aLateEditReusesTheRunUpToIt(@ForAll long seed) {
        Scenario scenario = RandomSites.of(seed);
        Run earlier = Fixtures.run(scenario);
        long late = earlier.end() + 1;

        Simulator resumed = new Simulator(scenario.with(new Edit.At(late, new JobEdit.Hold("0", true))), earlier);

        assertThat(slots(resumed.run())).isEqualTo(slots(earlier));
    }

    static Scenario edited(Scenario scenario, Random random, int count) {
        Scenario edited = scenario;
        for (int i = 0; i < count; i++) {
            String job = Integer.toString(random.nextInt(10));
            String node = "n" + random.nextInt(3);
            List<String> commands = List.of(
                    "scontrol hold " + job,
                    "scontrol release " + job,
                    "scancel " + job,
                    "scontrol update JobId=" + job + " TimeLimit=" + (1 + random.nextInt(40)),
                    "scontrol update JobId=" + job + " NumCPUs=2",
                    "scontrol update JobId=" + job + " Priority=99999",
                    "scontrol update NodeName=" + node + " State=DOWN Reason=x",
                    "scontrol update NodeName=" + node + " State=DRAIN Reason=x",
                    "scontrol update NodeName=" + node + " State=RESUME",
                    "scontrol create reservation StartTime=now+5minutes Duration=9 Users=root Nodes=" + node,
                    "sbatch -n2 -t 7",
                    "add 2 like n0",
                    "set overrun=none",
                    "preset " + Catalogue.PRESETS.get(random.nextInt(5)).key());
            try {
                Scenario next = edited.withAll(Commands.parse(
                        "at " + (1 + random.nextInt(4000)) + " " + commands.get(random.nextInt(commands.size())),
                        edited));
                new Simulator(next);
                edited = next;
            } catch (BadInputException refused) {
                assertThat(refused)
                        .hasMessageMatching(
                                "(there is no job|there is already|nodes cannot be added|fair share cannot).*");
            }
        }
        return edited;
    }
}

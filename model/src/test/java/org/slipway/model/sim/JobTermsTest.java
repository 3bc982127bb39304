package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;

/** Dependencies, deadlines and heterogeneous jobs, with the schedules worked out on paper. */
class JobTermsTest {
    private static Scenario site(String jobs) {
        return scenario(3, """
                'policy': {'preset': 'slurm'}, 'nodes': [{'names': 'n[1-8]', 'cores': 8}], 'accounting': [{'qos': 'q', 'limits': {'group.cores': 16}}],
                'partitions': [{'name': 'all', 'nodes': 'ALL'}, {'name': 'left', 'nodes': 'n1'}, {'name': 'right', 'nodes': 'n2'}], 'jobs': [%s]""".formatted(jobs));
    }

    private static final String ARRAY =
            "{'id': 'a', 'array': '1-3', 'runTimes': ['30m', '10m', '20m'], 'limit': '1h', 'begin': '+5m'},";

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "after:a; 5",
                "after:a+7; 12",
                "afterany:a; 35",
                "afterok:a_2; 15",
                "afterok:a_2:a_3; 25",
                "afterok:a_1?afterok:a_3; 25",
                "aftercorr:a; 35",
                "afternotok:a; never",
                "afterok:a_9; 0"
            })
    void eachFormOfDependencyFallsDueAtItsOwnTime(String dependency, String start) {
        assertThat(starts(run(site(ARRAY + "{'id': 'b', 'limit': '1h', 'dependency': '" + dependency + "'}"))))
                .endsWith("b@" + start);
    }

    @Test
    void correspondingTasksStartInTheOrderInWhichTheirOwnAreDone() {
        assertThat(starts(run(site(ARRAY + "{'id': 'b', 'array': '1-4', 'limit': '1h', 'dependency': 'aftercorr:a'}"))))
                .endsWith("b_1@35 b_2@15 b_3@25 b_4@0");
    }

    @Test
    void cancellingAJobFailsIt() {
        Scenario site = site(
                ARRAY
                        + "{'id': 'ok', 'limit': '1h', 'dependency': 'afterok:a'}, {'id': 'any', 'limit': '1h', 'dependency': 'afterany:a'}");
        assertThat(starts(run(site.withAll(List.of(new QueueEdit.Cancel("a"))))))
                .isEqualTo("ok@never any@0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'deadline': '+90m'; j@60 after@90",
                "'deadline': '+80m'; j@never after@50",
                "'deadline': '+80m', 'minLimit': '15m'; j@60 after@80"
            })
    void aJobIsShortenedToMeetItsDeadlineOrElseGivenUp(String terms, String expected) {
        Scenario site = site("""
                {'id': 'r', 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'j', 'partition': 'left', 'limit': '30m', %s},
                {'id': 'after', 'limit': '1m', 'dependency': 'afterany:j'}""".formatted(terms));
        assertThat(starts(run(site))).isEqualTo("r@0 " + expected);
    }

    @Test
    void whyWarnsOfAPromiseThatIsTooLateForTheDeadline() {
        Run run = new Simulator(
                        site(
                                "{'id': 'r', 'limit': '1h', 'running': {'on': 'ALL'}}, {'id': 'j', 'limit': '30m', 'deadline': '+80m'}"))
                .run();
        assertThat(Why.of(run, run.planAt(0), 1).orElseThrow().outcome())
                .isEqualTo(
                        "It is promised a start at 01:00. That is too late for its deadline: it is given up unless it starts by 00:50.");
    }

    private static Scenario parts(int left, int right) {
        return site("""
                {'id': 'r', 'limit': '1h', 'running': {'on': 'n2'}}, {'id': 'x', 'partOf': 'x', 'partition': 'left', 'priority': %d, 'nodes': 1, 'limit': '10m'},
                {'id': 'y', 'partOf': 'x', 'partition': 'right', 'priority': %d, 'nodes': 1, 'limit': '10m'}""".formatted(left, right));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fcfs", "easy", "slurm"})
    void partsStartTogether(String preset) {
        assertThat(starts(run(parts(2, 1), preset))).isEqualTo("r@0 x@60 y@60");
        assertThat(starts(run(parts(1, 2), preset))).isEqualTo("r@0 x@60 y@60");
    }

    @Test
    void aPartIsPlannedFromWhereThoseBeforeItWerePut() {
        assertThat(plan(parts(1, 2))).containsExactly("y promised 60 n2", "x promised 60 n1");
        assertThat(plan(parts(2, 1))).containsExactly("x other-parts 0 n1", "y promised 60 n2");
        Run run = new Simulator(parts(2, 1)).run();
        assertThat(Why.of(run, run.planAt(0), 1).orElseThrow().sentence())
                .isEqualTo(
                        "It is part of the heterogeneous job x, which starts only when all its parts can, so it waits for job y.");
    }

    @ParameterizedTest
    @CsvSource({"own, x j y", "min, j x y", "avg, x y j", "max, x y j"})
    void partsQueueByTheirOwnPriorityOrTogether(String order, String expected) {
        Scenario site = site("""
                {'id': 'x', 'partOf': 'x', 'priority': 30, 'limit': '10m'}, {'id': 'y', 'partOf': 'x', 'priority': 10, 'limit': '10m'}, {'id': 'j', 'priority': 15, 'limit': '10m'}""");
        assertThat(plan(site, "bf_hetjob_prio=" + order).stream().map(line -> line.split(" ")[0]))
                .containsExactly(expected.split(" "));
    }

    @Test
    void aLimitMustAllowAllThePartsAtOnce() {
        Scenario site = site("""
                {'id': 'r', 'qos': 'q', 'limit': '1h', 'running': {'on': 'n8'}}, {'id': 'x', 'partOf': 'x', 'qos': 'q', 'nodes': 1, 'limit': '10m'},
                {'id': 'y', 'partOf': 'x', 'qos': 'q', 'nodes': 1, 'limit': '10m'}""");
        assertThat(starts(run(site))).isEqualTo("r@0 x@60 y@60");
    }
}

package org.slipway.model.study.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.study.Metric;
import org.slipway.model.study.Trials;
import org.slipway.model.time.Times;

/** The clock begins at midnight before a Monday. */
class MaintenanceTest {
    private static final Trials TRIALS = new Trials(2, share -> {}, new RunCache());
    private static final String CLUSTER = """
            'policy': {'preset': 'easy'}, 'nodes': [{'names': 'n[1-8]'}],
            'partitions': [{'name': 'all', 'nodes': 'n[1-8]'}, {'name': 'half', 'nodes': 'n[5-8]'}],""";
    private static final String JOBS = """
            'jobs': [{'id': '1', 'nodes': 2, 'limit': '5h', 'running': {'since': 0, 'on': 'n[1-2]'}},
                     {'id': '2', 'nodes': 2, 'limit': '3h', 'user': 'ben'},
                     {'id': '3', 'nodes': 8, 'limit': '2h', 'user': 'cy'}]""";
    private static final Scenario SITE = Fixtures.scenario(CLUSTER + JOBS);

    private static Work work(
            Scenario site, String atOnce, String length, String hours, String days, String keptUp, String by) {
        Snapshot snapshot = site.edited();
        return new WorkForm("2", atOnce, length, hours, days, keptUp, "", by)
                .read(snapshot, snapshot.cluster().all(), List.of());
    }

    /** Each step of the first timetable, as its nodes and its hour. */
    private static String steps(Scenario site, Work work) {
        return Timetables.of(site.edited(), work).get(0).stream()
                .map(step -> site.edited().cluster().hostList(step.nodes()) + "@" + (double) step.start() / Times.HOUR)
                .collect(Collectors.joining(" "));
    }

    @Test
    void emptyRacksGoFirstAndARunningJobIsWaitedFor() {
        assertThat(steps(SITE, work(SITE, "1", "1h", "", "", "", "")))
                .isEqualTo("n[3-4]@0.25 n[5-6]@1.25 n[7-8]@2.25 n[1-2]@5.0");
        assertThat(steps(SITE, work(SITE, "", "1h", "", "", "", ""))).isEqualTo("n[1-8]@5.0");
    }

    @Test
    void theShareOfTheSmallestPartitionKeepsItsRacksApart() {
        assertThat(steps(SITE, work(SITE, "3", "1h", "", "", "25", "")))
                .isEqualTo("n[3-6]@0.25 n[7-8]@1.25 n[1-2]@5.0");
    }

    @Test
    void anOutageLiesWhollyWithinTheHours() {
        assertThat(steps(SITE, work(SITE, "1", "4h", "08:00-17:00", "mon,wed", "", "")))
                .isEqualTo("n[3-4]@8.0 n[5-6]@12.0 n[7-8]@56.0 n[1-2]@60.0");
        // Sunday's night runs into Monday.
        assertThat(steps(SITE, work(SITE, "2", "2h", "22-03", "sun", "", "")))
                .isEqualTo("n[3-6]@0.25 n[1-2,7-8]@166.0");
        assertThat(steps(SITE, work(SITE, "", "30h", "", "sat-sun", "", ""))).isEqualTo("n[1-8]@120.0");
    }

    @Test
    void reservationsAreAvoidedAndOtherMaintenanceCountsAsDown() {
        Scenario site = Fixtures.scenario(CLUSTER + """
                'reservations': [{'name': 'class', 'nodes': 'n3', 'start': 0, 'end': 36000},
                                 {'name': 'maint-1', 'nodes': 'n[7-8]', 'start': 0, 'end': 7200, 'maintenance': true}]""");
        Work work = work(site, "1", "1h", "", "", "50", "");
        assertThat(steps(site, work)).isEqualTo("n[1-2]@0.25 n[5-6]@2.0 n[7-8]@3.0 n[3-4]@10.0");
        Approach plan =
                Approach.reserving("plan", Timetables.of(site.edited(), work).get(0), site.edited(), work);
        assertThat(site.withAll(plan.edits()).edited().reservations()).hasSize(6);
    }

    @Test
    void aConstraintThatCannotBeMetIsNamed() {
        assertThatThrownBy(() -> steps(SITE, work(SITE, "1", "1h", "", "", "60", "")))
                .hasMessageContaining("60% of partition half cannot be kept up")
                .hasMessageContaining("2 of its 4");
        assertThatThrownBy(() -> steps(SITE, work(SITE, "1", "9h", "09-17", "", "", "")))
                .hasMessageContaining("does not fit within the allowed hours, 09:00 to 17:00");
        assertThatThrownBy(() -> steps(SITE, work(SITE, "1", "1h", "", "", "", "+5h")))
                .hasMessageContaining("job 1 on n[1-2] may run until Mon 5 Jan 05:00");
        assertThatThrownBy(() -> steps(SITE, work(SITE, "1", "3h", "", "", "", "+10h")))
                .hasMessageContaining("in 4 steps of 3h it would end on Mon 5 Jan 12:15");
        Scenario booked = Fixtures.scenario(
                CLUSTER + "'reservations': [{'name': 'owner', 'nodes': 'n3', 'start': 0, 'end': 9000000}]");
        assertThatThrownBy(() -> steps(booked, work(booked, "1", "1h", "", "", "", "")))
                .hasMessageContaining("no time for rack n[3-4], since reservation owner holds");
    }

    @Test
    void noTimetableBreaksAConstraintOrMeetsAJob() {
        Random dice = new Random(1);
        for (int round = 0; round < 25; round++) {
            String hours = dice.nextInt(24) + "-" + dice.nextInt(24);
            Work work = work(
                    SITE,
                    "" + (1 + dice.nextInt(4)),
                    (10 + dice.nextInt(50)) + "m",
                    hours,
                    "fri-tue",
                    "" + dice.nextInt(51),
                    "");
            for (List<Downtime> steps : Timetables.of(SITE.edited(), work)) {
                Approach plan = Approach.reserving("plan", steps, SITE.edited(), work);
                assertThat(plan.breaks()).isEmpty();
                assertThat(steps.stream().flatMap(step -> step.nodes().stream().boxed()))
                        .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7);
                Run run = Fixtures.run(SITE.withAll(plan.edits()));
                for (int task = 0; task < run.tasks().count(); task++) {
                    Downtime job = new Downtime(run.allocation(task).nodes(), run.start(task), run.end(task));
                    assertThat(steps)
                            .noneMatch(
                                    step -> step.overlaps(job) && step.nodes().intersects(job.nodes()));
                }
            }
        }
    }

    @Test
    void thePlanStandsBesideTheUsualWaysWhichBreakItsConstraints() {
        Maintenance plan = Maintenance.plan(SITE, Past.NONE, work(SITE, "1", "2h", "06-20", "", "50", ""), 3, TRIALS);
        assertThat(plan.approaches())
                .extracting(Approach::name)
                .containsExactly("Rolling plan", "Plain outage", "Reboot ASAP");
        assertThat(plan.approaches())
                .extracting(Approach::breaks)
                .containsExactly(
                        List.of(),
                        List.of("the racks at a time", "the share up"),
                        List.of("the racks at a time", "the hours", "the share up"));
        assertThat(plan.approaches().subList(1, 3))
                .extracting(Approach::finish)
                .containsExactly(8 * Times.HOUR, 7 * Times.HOUR);
        assertThat(plan.approaches()).extracting(plan::nodeHoursDown).containsOnly(16.0);
        assertThat(plan.nodeHoursLost(plan.approaches().get(1))).isGreaterThan(16);
        assertThat(plan.options().first().comparison().until())
                .isGreaterThan(plan.planned().finish());
    }

    @Test
    void anOutageWaitsForTheQueueToClearWhereThatCostsLess() {
        // Next to nothing arrives. At 5h the outage would hold up the wide job, and at 17h nothing.
        Scenario site = Fixtures.with(SITE, "load=1");
        Maintenance plan = Maintenance.plan(site, Past.NONE, work(site, "", "8h", "", "", "", ""), 0, TRIALS);
        assertThat(plan.planned().start()).isEqualTo(17 * Times.HOUR);
        assertThat(plan.options().first().change(Metric.MEAN_WAIT))
                .isLessThan(plan.options().others().get(1).change(Metric.MEAN_WAIT));
    }
}

package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.why.PendingDiagnosis;
import org.slipway.model.io.Commands;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sched.queue.Reason;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.sim.Simulator;
import org.slipway.model.sim.fault.Refusal;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** The five samples, as they are and with other node names, job ids and dates. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class IncidentsTest {
    private static final long SHIFT = 1000 * Times.DAY + 4321;

    @Parameter
    boolean disguised;

    private String text(String original) {
        if (!disguised) {
            return original;
        }
        String renamed = original.replace("bgp", "surveyor")
                .replace("compute-", "blade-")
                .replaceAll("\\bnode(?=[\\[0])", "x")
                .replaceAll("\\bn(?=[\\[0])", "host")
                .replaceAll("(\"(?:id|job|selected)\": \")", "$17");
        return Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}")
                .matcher(renamed)
                .replaceAll(date -> TimeBase.CALENDAR.format(TimeBase.CALENDAR.parse(date.group()) + SHIFT));
    }

    private String id(int job) {
        return (disguised ? "7" : "") + job;
    }

    private long time(String stamp) {
        return TimeBase.CALENDAR.parse(text(stamp));
    }

    private Scenario sample(String name, String... commands) throws IOException {
        byte[] json = text(Files.readString(Path.of("../sample-clusters", name, "snapshot.json")))
                .getBytes(StandardCharsets.UTF_8);
        Scenario scenario =
                NativeReader.read(Source.of(name, json), "site", new Notes()).scenario();
        for (String command : commands) {
            scenario = scenario.withAll(Commands.parse(command, scenario));
        }
        return scenario;
    }

    private static List<Finding> findings(Scenario scenario) {
        Run run = new Simulator(scenario).run();
        return Doctor.examine(run, run.planAt(run.begin()), List.of(), new RunCache());
    }

    private static List<String> faults(Scenario scenario) {
        return findings(scenario).stream()
                .map(Finding::kind)
                .filter(kind -> kind.compareTo(Finding.Kind.OVERSIZED_ALLOCATION) >= 0)
                .map(Finding.Kind::key)
                .toList();
    }

    private int index(Run run, int job) {
        return run.snapshot().jobs().indexOf(run.snapshot().job(id(job)));
    }

    private long start(Run run, int job) {
        return run.start(run.tasks().first(index(run, job)));
    }

    private Plan.Entry entry(Run run, long at, int job) {
        return run.planAt(at).waiting().stream()
                .filter(entry -> entry.job() == index(run, job))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "phantom-block, repeated-failed-start short-pass",
        "full-node, node-disagreement repeated-failed-start",
        "slipping-reservation, receding-promise",
        "condensed-host-list, oversized-allocation",
        "slow-constraint, slow-tests"
    })
    void theDoctorNamesTheFaultOnlyWhileItIsOn(String name, String expected) throws IOException {
        assertThat(faults(sample(name))).containsExactly(expected.split(" "));
        assertThat(faults(sample(name, "fault off " + name))).isEmpty();
        Scenario cured = sample(name);
        for (int round = 0; round < 2 && !faults(cured).isEmpty(); round++) {
            cured = cured.withAll(findings(cured).get(0).remedy());
        }
        assertThat(faults(cured)).isEmpty();
    }

    @Test
    void aHoldLetsTheOthersPastThePhantomBlock() throws IOException {
        Run ill = Fixtures.run(sample("phantom-block"));
        assertThat(ill.planAt(ill.begin()).waiting())
                .extracting(Plan.Entry::reason)
                .containsExactly(Reason.REFUSED, Reason.NOT_TESTED, Reason.NOT_TESTED, Reason.NOT_TESTED);
        assertThat(start(ill, 32264) - ill.begin()).isGreaterThan(5 * Times.HOUR);
        Run held = Fixtures.run(sample("phantom-block", "scontrol hold " + id(32263)));
        assertThat(IntStream.of(32264, 32265, 32266).mapToLong(job -> start(held, job)))
                .containsOnly(held.begin());
        Run sound = Fixtures.run(sample("phantom-block", "fault off phantom-block"));
        assertThat(entry(sound, sound.begin(), 32263).start())
                .isEqualTo(Times.ceiling(sound.begin() + 11 * Times.HOUR, Times.MINUTE));
        assertThat(start(sound, 32264)).isEqualTo(sound.begin());
    }

    @Test
    void aJobIsDeferredHourlyBesideEmptyNodes() throws IOException {
        Run ill = Fixtures.run(sample("full-node"));
        assertThat(entry(ill, ill.begin(), 1710).reason()).isEqualTo(Reason.DEFERRED);
        assertThat(ill.refusals().stream()
                        .filter(refusal -> refusal.job() == index(ill, 1710))
                        .limit(2)
                        .map(Refusal::at))
                .containsExactly(time("2012-07-12T09:38:19"), time("2012-07-12T10:38:19"));
        Scenario site = sample("full-node");
        for (Scenario cured : List.of(
                sample("full-node", "fault off full-node"),
                sample("full-node", "qrun " + id(1710)),
                site.withAll(findings(site).get(1).remedy()))) {
            assertThat(start(Fixtures.run(cured), 1710)).isEqualTo(ill.begin());
        }
    }

    @Test
    void shortJobsFillTheGapThatTheSlipOpens() throws IOException {
        long arrival = time("2009-05-05T09:51:38");
        Run ill = Fixtures.run(sample("slipping-reservation"));
        assertThat(entry(ill, ill.begin(), 99468).start()).isEqualTo(time("2009-05-05T10:11:12"));
        assertThat(entry(ill, arrival, 99468).start()).isEqualTo(time("2009-05-05T10:51:38"));
        assertThat(start(ill, 99470)).isBetween(arrival, arrival + 3 * Times.MINUTE);
        Run sound = Fixtures.run(sample("slipping-reservation", "fault off slipping-reservation"));
        assertThat(start(sound, 99468)).isEqualTo(time("2009-05-05T10:11:12"));
        assertThat(start(sound, 99470)).isGreaterThan(start(sound, 99468));
    }

    @Test
    void phantomHostsKeepWholeNodeJobsWaiting() throws IOException {
        Scenario site = sample("condensed-host-list");
        Finding finding = findings(site).get(0);
        assertThat(finding.evidence()).contains("72 hosts with 252 tasks, against 12 hosts and 192 tasks");
        assertThat(Commands.print(finding.remedy(), site, Observations.NONE))
                .containsExactly("RMCFG[base] FLAGS=NoCondensedQuery", "releaseres " + id(820417));
        assertThat(start(Fixtures.run(site), 820804)).isGreaterThan(site.base().now() + Times.DAY);
        assertThat(start(Fixtures.run(sample("condensed-host-list", "releaseres " + id(820417))), 820804))
                .isEqualTo(site.base().now());
    }

    @Test
    void aCountHalvesTheCostAndLeavesTheStart() throws IOException {
        List<Long> costs = new ArrayList<>();
        for (String features : List.of("hugemem", "hugemem*1")) {
            Run run = Fixtures.run(
                    sample("slow-constraint", "scontrol update JobId=" + id(5757574) + " Features=" + features));
            Plan.Entry entry = entry(run, run.begin(), 5757574);
            assertThat(entry.start()).isEqualTo(time("2011-03-01T14:58:48"));
            assertThat(PendingDiagnosis.at(run, run.begin(), entry.job())
                            .orElseThrow()
                            .funnel())
                    .extracting(PendingDiagnosis.Funnel::featured, PendingDiagnosis.Funnel::largeEnough)
                    .containsExactly(2, 1);
            costs.add(run.testCost(run.planAt(run.begin()), entry).orElseThrow().micros());
        }
        assertThat(costs).containsExactly(5_000_000L, 2_500_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"backfill", "slipping", "campus", "intrepid", "mira", "bluegene"})
    void aHealthySampleHasNoneOfThem(String name) throws IOException {
        assertThat(faults(
                        disguised ? Fixtures.with(Inputs.open("sample:" + name).scenario(), "maui") : sample(name)))
                .isEmpty();
    }

    @Test
    void aCaptureOfAHealthySlurmHasNoneOfThem() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.shared("slurm"))) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("jobs.txt")
                            && file.toString().contains("large") == disguised))
                    .isNotEmpty()
                    .allSatisfy(jobs -> assertThat(faults(
                                    Fixtures.opened(jobs.getParent().toString()).scenario()))
                            .isEmpty());
        }
    }
}

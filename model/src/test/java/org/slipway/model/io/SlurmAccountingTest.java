package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Difference;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Limit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.LastPass;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Past;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class SlurmAccountingTest {
    private static final String CAPTURE = "src/test/resources/capture";

    @TempDir
    Path folder;

    private String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "slurm", ""), text)
                .toString();
    }

    @Test
    void readsSharesAndLimitsFromTheAssociationManager() throws IOException {
        Input input = Inputs.open(CAPTURE, file("""
                Current Association Manager state

                Association Records

                ClusterName=tiny Account=chem UserName= Partition= Priority=0 ID=3
                    SharesRaw/Norm/Level/Factor=40/0.40/100/0.00
                    UsageRaw/Norm/Efctv=1200.50/0.50/0.50
                    ParentAccount=root(1) DefAssoc=No
                    GrpJobs=N(1) GrpJobsAccrue=N(0)
                    GrpTRES=cpu=24(12),mem=N(24000),gres/gpu=2(2)
                    GrpTRESMins=cpu=9000(20),mem=N(0)
                    MaxJobs= MaxWallPJ=
                    MaxTRESPJ=

                QOS Records

                QOS=normal(1)
                    GrpJobs=N(1)
                    MaxWallPJ=240
                    MaxTRESPJ=node=2
                    Priority=7
                    User Limits
                      user1(1001)={MaxJobsPU=3(1) MaxSubmitJobsPU=N(3)
                        MaxTRESPU=cpu=N(12),node=N(2)}
                """));
        Accounting accounting = input.snapshot().accounting();
        assertThat(accounting.associations())
                .hasSize(1)
                .first()
                .extracting(Association::parent, Association::shares, Association::usage)
                .containsExactly("root", 40L, 1200.5);
        assertThat(accounting.associations().get(0).limits())
                .containsExactlyInAnyOrder(
                        new Limit(Limit.Scope.GROUP, Limit.Measure.of(Limit.Form.MINUTES), 9000),
                        new Limit(Limit.Scope.GROUP, Limit.Measure.CORES, 24),
                        new Limit(Limit.Scope.GROUP, Limit.Measure.GPUS, 2));
        assertThat(accounting.qualities())
                .containsExactly(new Accounting.Qos(
                        "normal",
                        7,
                        List.of(
                                new Limit(Limit.Scope.USER, Limit.Measure.JOBS, 3),
                                new Limit(Limit.Scope.JOB, Limit.Measure.SECONDS, 4 * Times.HOUR),
                                new Limit(Limit.Scope.JOB, Limit.Measure.NODES, 2))));
        assertThat(accounting.associations().get(0).spent())
                .isEqualTo(Map.of(Limit.Measure.of(Limit.Form.MINUTES), 20L));
    }

    @Test
    void readsTheTreeFromSshare() throws IOException {
        Input input = Inputs.open(
                CAPTURE,
                file(
                        "Account|User|RawShares|NormShares|RawUsage\nroot|||0.0|90\n sci||5|1.0|90\n  chem||2|1.0|90\n   chem|user1|parent|1.0|90\n art||1|0.1|0\n"));
        assertThat(input.snapshot().accounting().associations())
                .extracting(one -> one.parent() + ">" + one.account() + ":" + one.user() + ":" + one.shares())
                .containsExactly(">root::1", "root>sci::5", "sci>chem::2", ">chem:user1:-1", "root>art::1");
    }

    @Test
    void aHistoryWithNoListOfJobsIsReplayed() throws IOException {
        String history = """
                JobID|JobName|User|Partition|Submit|Start|End|Timelimit|NNodes|NCPUS|AllocTRES
                1|a|b|user1|main|2026-04-01T08:00:00|2026-04-01T09:00:00|2026-04-01T09:30:00|01:00:00|3|64|cpu=64,mem=64G,node=3
                1.batch|batch||main|2026-04-01T08:00:00|2026-04-01T09:00:00|2026-04-01T09:30:00||1|16|
                2|c|user2|main|2026-04-01T08:10:00|2026-04-01T10:00:00|2026-04-01T10:05:00|00:10:00|1|4|cpu=4,gres/gpu=2
                3|d|user2|main|2026-04-01T08:10:00|None|2026-04-01T08:11:00|00:10:00|1|4|
                """;
        Input input = Inputs.open(
                CAPTURE + "/nodes.txt", CAPTURE + "/config.txt", CAPTURE + "/partitions.txt", file(history));
        Run run = Fixtures.run(input.scenario());
        assertThat(input.snapshot().jobs()).extracting(Job::name).containsExactly("a|b", "c");
        assertThat(TimeBase.CALENDAR.format(run.start(1))).isEqualTo("2026-04-01T08:30:00");
        assertThat(input.warnings()).anyMatch(warning -> warning.endsWith("left out: 3"));
        String cut = file(history.substring(0, history.length() - 20));
        assertThat(Inputs.open(CAPTURE + "/nodes.txt", cut).warnings())
                .anyMatch(warning -> warning.contains(cut + ":5") && warning.contains("cut off"));
    }

    @Test
    void theCostOfATestComesFromSdiag() throws IOException {
        String sdiag =
                "sdiag output at Mon\nMain schedule statistics\n\tLast cycle: 5\nBackfilling stats\n\tLast cycle: 90000\n\tLast depth cycle: 40\n\tLast depth cycle (try sched): 30\n";
        assertThat(Inputs.open(CAPTURE, file(sdiag)).snapshot().policy().get(SlurmSettings.TEST_COST))
                .isEqualTo(3000);
    }

    @Test
    void theAgreementListsWhatDiffersAndOwnsUpToAnUntestedVersion() {
        Input input = Inputs.open(CAPTURE);
        Agreement agreement = Agreement.of(input, new RunCache()).orElseThrow();
        assertThat(agreement.summary()).isEqualTo("agrees with Slurm on 1 of 1 starts");
        assertThat(agreement.caveat())
                .isEqualTo("Slurm 23.11.4 has not been tested, and is planned by the rules of 23.02");
        assertThat(input.observations().notModelled("8")).isEmpty();
        Input other = new Input(
                "",
                input.scenario(),
                0,
                new Observations(
                        SiteScheduler.SLURM,
                        "24.11.5",
                        Map.of("9", 5L),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        Map.of(),
                        List.of(),
                        Observations.Focus.NONE,
                        Past.NONE,
                        "",
                        LastPass.UNKNOWN,
                        Map.of(),
                        Map.of()),
                List.of(),
                List.of(),
                List.of(),
                List.of());
        assertThat(Agreement.of(other, new RunCache()).orElseThrow())
                .satisfies(wrong -> assertThat(wrong.differences())
                        .extracting(Difference::id)
                        .containsExactly("8", "9"))
                .extracting(Agreement::caveat)
                .isEqualTo("");
    }
}

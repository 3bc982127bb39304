package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.text.Shell;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.schedulers.slurm.settings.SlurmRanges;
import org.slipway.model.schedulers.slurm.settings.SlurmSettings;
import org.slipway.model.schedulers.slurm.settings.SlurmVersion;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.study.Sweep;
import org.slipway.model.time.Times;

class SafeExportTest {
    private static final String MACHINE = """
        NodeName=k[1-4] CPUs=8 RealMemory=32000 Gres=gpu:t4:2
        PartitionName=all Nodes=k[1-4] Default=YES MaxTime=2-0 TRESBillingWeights="CPU=2,Node=5"
        """;

    @TempDir
    Path folder;

    private static Input site(String release, String lines) {
        Input input = Inputs.pasted(
                        "ClusterName=kite\nSelectType=select/cons_tres\n" + lines.replace(' ', '\n') + "\n" + MACHINE)
                .input();
        Snapshot read = input.snapshot();
        return input.withScenario(Scenario.of(
                read.withPolicy(read.policy().with(SlurmSettings.SLURM_VERSION.is(SlurmVersion.of(release))))));
    }

    private static Scenario edited(Scenario scenario, String commands) {
        Scenario result = scenario;
        for (String command : commands.split(" && ", -1)) {
            result = result.withAll(Commands.parse(command, result));
        }
        return result;
    }

    private static Changes export(Input site, String commands) {
        return Changes.of(edited(site.scenario(), commands), site.observations());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        24.11; SchedulerParameters=bf_continue,bf_max_time=9; pass-time=interval; SchedulerParameters=bf_continue
        24.11; SchedulerParameters=bf_hetjob_prio=max; part-order=own; SchedulerParameters=""
        24.11; SchedulerParameters=defer; main-interval=never; SchedulerParameters=defer,sched_interval=-1
        24.11; SchedulerParameters=defer; main-gap=2s; SchedulerParameters=defer,sched_min_interval=2000000
        24.11; SchedulerParameters=bf_interval=-1,defer; backfill=on; SchedulerType=sched/backfill SchedulerParameters=defer
        24.11; SelectTypeParameters=CR_CPU,CR_Pack_Nodes; least-loaded=on; SelectTypeParameters=CR_CPU,CR_Pack_Nodes,CR_LLN
        24.11; TopologyParam=RouteTree; topology-optional=on; TopologyParam=RouteTree,TopoOptional
        24.11; PreemptParameters=send_user_signal; preempt-youngest=on; PreemptParameters=send_user_signal,youngest_first
        24.11; SchedulerParameters=defer,preempt_strict_order; preempt-strictly=off; PreemptParameters="" SchedulerParameters=defer
        22.05; SchedulerParameters=defer; preempt-reorders=3; SchedulerParameters=defer,preempt_reorder_count=3
        24.11; OverTimeLimit=5; overrun=unlimited; OverTimeLimit=UNLIMITED
        24.11; PriorityMaxAge=60; half-life=none; PriorityDecayHalfLife=0 PriorityUsageResetPeriod=none
        24.11; PriorityType=priority/basic; age-weight=9; PriorityWeightAge=9 PriorityType=priority/multifactor
        24.11; PriorityWeightTRES=Node=3,bb/lua=4; memory-weight=9; PriorityWeightTRES=mem=9,node=3,bb/lua=4
        24.11; PriorityFlags=MAX_TRES,SOMETHING_NEW; fair-share=classic; PriorityFlags=MAX_TRES,NO_FAIR_TREE,SOMETHING_NEW
        24.11; PriorityMaxAge=60; bill-memory=25; PartitionName=all TRESBillingWeights="cpu=2,node=5,mem=0.25G" ...
        """)
    void aLineChangesOneThingAndKeepsTheRest(String release, String configured, String setting, String lines) {
        Changes changes = export(site(release, configured), "set " + setting);
        assertThat(String.join(" ", changes.configuration())).isEqualTo(lines);
        assertThat(changes.refused()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        24.11; set backfill-window=31d; from 1m to 30d
        24.11; set backfill-window=90s; whole minutes
        24.11; set resolution=2h; from 1s to 1h
        24.11; set backfill-interval=always; from 1s to 3h
        24.11; set array-promises=unlimited; from 0 to 1000
        24.11; set overrun=50d; or unlimited
        24.11; set gpu-weight=10; AccountingStorageTRES lacks gres/gpu
        24.11; set bill-gpu=100; AccountingStorageTRES lacks gres/gpu
        24.11; set priority-flags=MAX_TRES_GRES; only from 25.05
        23.02; set magnetic-promises=on; only from 24.11
        22.05; set reclaim-licences=on; only from 23.02
        24.11; scontrol update PartitionName=all PriorityTier=70000; only up to 65533
        """)
    void whatSlurmWouldNotTakeIsRehearsedButNotExported(String release, String command, String cause) {
        Changes changes = export(site(release, "AccountingStorageTRES=license/cad"), command);
        assertThat(changes.configuration()).isEmpty();
        assertThat(changes.commands()).isEmpty();
        assertThat(changes.refused()).singleElement().asString().contains(cause);
        assertThat(changes.script()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        sbatch -t 5 && scancel 1; Slipway's own
        sbatch -t 5 && sbatch -t 5 -d afterok:1; Slipway's own
        scontrol create reservation ReservationName=a StartTime=now Duration=60 Nodes=k1 && scontrol update ReservationName=a StartTime=now+5minutes; has begun
        scontrol create reservation ReservationName=a StartTime=now Duration=60 Nodes=k1 && scontrol create reservation StartTime=now Duration=9 Nodes=ALL; it overlaps a
        sbatch -t 5 -A sky && sacctmgr modify account sky cluster=wren set Fairshare=3; rehearsed on cluster kite
        """)
    void aCommandThatWouldFailOrHitSomethingElseIsLeftOut(String commands, String cause) {
        Changes changes = export(site("24.11", ""), commands);
        assertThat(changes.commands()).hasSize(1);
        assertThat(changes.refused()).singleElement().asString().contains(cause);
    }

    @Test
    void anAccountChangesOnTheCapturedClusterAlone() {
        assertThat(export(site("24.11", ""), "sbatch -t 5 -A sky && sacctmgr modify account sky set Fairshare=3")
                        .commands())
                .last()
                .isEqualTo("sacctmgr modify account Name=sky Cluster=kite set Fairshare=3");
    }

    @Test
    void aLaterLineAndARemedyKeepWhatEarlierEditsSet() {
        Input site = site("24.11", "SchedulerParameters=bf_continue");
        String both = "SchedulerParameters=bf_continue,bf_window=2880,bf_resolution=300";
        assertThat(export(site, "set bf_resolution=300 && at +1h set bf_window=2880")
                        .later())
                .singleElement()
                .asString()
                .endsWith(both);
        assertThat(Commands.print(
                        List.of(Commands.setting("bf_window=2880")),
                        edited(site.scenario(), "set bf_resolution=300"),
                        site.observations()))
                .containsExactly(both);
    }

    @ParameterizedTest
    @CsvSource({
        "22.05.8, SchedulerType, true",
        "23.02.7, NodeName, true",
        "23.11.1, SchedulerType, false",
        "22.05.8, SchedulerParameters, false",
        "2.3.4, NodeName, true"
    })
    void aRestartIsAskedForOnlyWhereAReconfigurationIsNotEnough(String release, String key, boolean restart) {
        assertThat(new SlurmRanges(SlurmVersion.of(release)).needsRestart(key, release))
                .isEqualTo(restart);
    }

    @Test
    void addedNodesAreLikeTheirModel() {
        Changes changes = export(site("22.05", ""), "add 2 like k1");
        assertThat(changes.configuration())
                .containsExactly(
                        "NodeName=k[5-6] CPUs=8 RealMemory=32000 Gres=gpu:t4:2", "PartitionName=all Nodes=k[1-6] ...");
        assertThat(changes.script()).contains("restart slurmctld and every slurmd", "gres.conf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10000000", "99999999999999999999"})
    void tooManyNodesAreRefusedByName(String count) {
        assertThatThrownBy(() -> export(site("24.11", ""), "add " + count + " like k1"))
                .hasMessageContaining("too many nodes");
    }

    @Test
    void everyEndOfEveryRangeReadsBackFromItsLines() {
        String usual = "PreemptType=preempt/partition_prio PreemptMode=REQUEUE AccountingStorageTRES=gres/gpu ";
        Input site = site("24.11", usual);
        List<Exportable> all = Exportable.at(site.snapshot(), site.observations());
        assertThat(all).hasSizeGreaterThan(55);
        for (Exportable one : all) {
            Setting<?> setting = one.present().setting();
            for (String text : Stream.concat(Stream.of(one.least(), one.most()), one.others().stream())
                    .filter(end -> !end.isEmpty())
                    .toList()) {
                Setting.Value<?> value = setting.parse(setting.key(), text);
                List<String> lines = export(site, "set " + value).configuration();
                // Slurm is told no limit as the most that it takes, and partitions' lines are not whole.
                if (!value.value().equals(Settings.UNLIMITED) && !setting.key().startsWith("bill-")) {
                    assertThat(site("24.11", usual + String.join(" ", lines))
                                    .snapshot()
                                    .policy()
                                    .value(setting))
                            .as("%s", lines)
                            .isEqualTo(value);
                }
            }
        }
    }

    @Test
    void mauiIsToldInTheWordsAndRangesOfItsSource() {
        Scenario site = Fixtures.scenario("'policy': {'preset': 'maui'}, 'nodes': [{'names': 'a'}]");
        Changes changes = Changes.of(
                Fixtures.with(
                        site,
                        "backfill=off",
                        "backfill-order=bestfit",
                        "maui-serv-weight=5",
                        "maui-share-decay=80",
                        "maui-share-windows=25",
                        "reservation-depth=unlimited",
                        "maui-user-weight=-1"),
                Observations.NONE);
        assertThat(changes.configuration()).containsExactly("BACKFILLPOLICY NONE", "SERVICEWEIGHT 5", "FSDECAY 0.80");
        assertThat(changes.refused()).hasSize(3);
    }

    @Test
    void aSweepAndASliderStayWithinTheRange() {
        Scenario site = site("24.11", "").scenario();
        Sweep sweep = new Sweep(site, List.of(Sweep.Axis.parse("bf_window=60,43200,43201,unlimited")));
        assertThat(sweep.withinRanges().axes().get(0).text()).isEqualTo("backfill-window=1h,30d");
        assertThat(sweep.refusals()).hasSize(2);
        Domain.Range range = (Domain.Range) Settings.WINDOW.domain();
        assertThat(Catalogue.ranges(site.base().policy()).stops(Settings.WINDOW, range))
                .last()
                .isEqualTo(30 * Times.DAY);
        assertThat(Catalogue.ranges(Policy.of(Textbook.EASY)).stops(Settings.WINDOW, range))
                .last()
                .isEqualTo(Settings.UNLIMITED);
    }

    @Test
    void aScriptsOptionsCountUnlessTheCommandOverridesThem() throws IOException {
        Path script = Files.writeString(folder.resolve("job.sh"), """
            #!/bin/sh
            #SBATCH -N 3 --mem=2G  # it's wide

            #SBATCH --time=90 --exclusive -o out.%j
            true
            #SBATCH -N 4
            """);
        Snapshot site = site("24.11", "").snapshot();
        assertThat(Commands.submission(Shell.line("-t", "30", "--mem-per-cpu=5", script.toString()), site)
                        .job())
                .isEqualTo(Commands.submission("-N 3 --exclusive -t 30 --mem-per-cpu=5", site)
                        .job());
        assertThat(Commands.scriptWarnings(List.of(Commands.submission("-t 5 -o x gone.sh", site))))
                .singleElement()
                .asString()
                .startsWith("gone.sh is not here");
        Files.writeString(script, "#!/bin/sh\n#SBATCH --sockets-per-node 2 -t 7\n");
        QueueEdit.Submit partly = Commands.submission(Shell.line(script.toString()), site);
        assertThat(partly.job().limit()).isEqualTo(7 * Times.MINUTE);
        assertThat(Commands.scriptWarnings(List.of(partly)))
                .containsExactly(script + ":2: --sockets-per-node 2 is not modelled, and is left out");
    }

    @Test
    void aNewDefaultReachesJobsThatHadAllTheMemoryForWantOfOne() {
        Scenario site = edited(site("24.11", "").scenario(), "sbatch -t 5 --mem 0 && sbatch -t 5 --mem 7");
        assertThat(Fixtures.with(site, "default-memory=300").edited().jobs())
                .extracting(job -> job.request().need().memoryMb() + " "
                        + job.request().need().perCore().memoryMb())
                .containsExactly("0 300", "7 0");
    }

    @Test
    void pbsProIsGivenItsOwnCommandsAndNoneOfMauis() {
        Input site = Inputs.pasted("""
{"slipway": 3, "scheduler": "pbspro", "policy": {"preset": "maui"}, "nodes": [{"names": "v[1-2]"}], "jobs": [{"id": "7", "limit": "1h"}]}""").input();
        Changes changes = export(
                site, "sethold 7 && pbsnodes -c v2 && setspri 5 7 && setres -d 60 ALL && set reservation-depth=3");
        assertThat(changes.commands())
                .containsExactly(
                        "qhold 7",
                        "pbsnodes -r v2",
                        "pbs_rsub -R 202601050900.00 -E 202601050901.00 -N SYSTEM-1 --hosts v1 v2");
        assertThat(changes.configuration()).isEmpty();
        assertThat(changes.rehearsed()).hasSize(1);
        assertThat(changes.refused()).hasSize(1);
    }
}

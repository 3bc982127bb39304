package org.slipway.model.io.pbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Changes;
import org.slipway.model.io.Commands;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.pbspro.PbsSite;

class ProCommandsTest {
    private final Input site = new PbsSite()
            .vnode("n1", "ncpus=8 mem=8gb")
            .vnode("n2", "ncpus=8 mem=8gb model=new")
            .set("server max_run = [u:bob=3]")
            .reservation("R1", "(n1:ncpus=8)", "15:00", "16:00")
            .running(1, "(n1:ncpus=8)", "02:00:00")
            .job("2", "2:ncpus=8", "01:00:00")
            .open();

    private Scenario after(List<String> commands) {
        Scenario scenario = site.scenario();
        for (String command : commands) {
            scenario = scenario.withAll(Commands.parse(command, scenario.edited()));
        }
        return scenario;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qmgr -c 'set server backfill_depth = 7'",
                "qmgr -c 'unset server backfill_depth'",
                "qmgr -c 'set queue work backfill_depth = 3'",
                "qmgr -c 'set sched opt_backfill_fuzzy = 300'",
                "qmgr -c 'set server job_sort_formula = \"2 * ncpus - walltime/60\"'",
                "qmgr -c 'set server node_group_key = model'",
                "qmgr -c 'set server max_run += [u:ada=1]'",
                "qmgr -c 'unset server max_run'",
                "qmgr -c 'set queue work max_run_res.mem = [g:chem=4gb]'",
                "qmgr -c 's q work Priority = -5'",
                "qmgr -c 'set queue work started = False'",
                "qmgr -c 'set node n2 state = offline'",
                "qalter -p 100 2.srv",
                "qsub -N test -u ada -J 1-3 -W depend=afterok:1 -l select=2:ncpus=2:mem=1gb+1:model=new,walltime=1:30:00 -l place=scatter:excl run.sh",
                "pbs_rsub -R 1200 -D 2:00:00 --hosts n1 n2",
                "pbs_rdel R1.srv"
            })
    void whatIsExportedIsWhatWasRehearsed(String command) {
        Scenario rehearsed = after(List.of(command));

        Changes changes = Changes.of(rehearsed, site.observations());

        assertThat(rehearsed.edited()).isNotEqualTo(site.snapshot());
        assertThat(after(changes.commands()).edited()).isEqualTo(rehearsed.edited());
    }

    @Test
    void aNewJobAndAMaintenanceArePlanned() {
        Scenario scenario = after(List.of(
                "pbs_rsub -R 202605041030 -E 1200 --hosts n1", "qsub -l select=1:ncpus=8:model=new -l walltime=30:00"));

        assertThat(PbsSite.plan(scenario)).containsExactly("2 12:00:00 n[1-2]", "3 09:00:00 n2");
    }

    @Test
    void anOptionGoesInSchedConfig() {
        Scenario scenario = after(List.of("set strict_ordering=false", "set 'job_sort_key=ncpus HIGH'"));

        assertThat(Changes.of(scenario, site.observations()).configuration())
                .containsExactly("strict_ordering: false ALL", "job_sort_key: \"ncpus HIGH\" ALL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qmgr",
                "qmgr -c 'set server mail_from = x'",
                "qmgr -c 'set server max_run = [p:x=1]'",
                "qalter -p 5000 2",
                "qsub -l select=1",
                "qsub -l walltime=60 -l place=near",
                "qsub -l walltime=60 -l select=0",
                "pbs_rsub -R 9999 -D 60 --hosts n1",
                "pbs_rsub"
            })
    void whatCannotBeRehearsedIsRefused(String command) {
        assertThatThrownBy(() -> after(List.of(command))).isInstanceOf(BadInputException.class);
    }
}

package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.explain.doctor.Doctor;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.why.Why;
import org.slipway.model.scenario.Input;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.RunCache;

/** What {@code why} and {@code doctor} say to an admin of PBS. */
class PbsWordsTest {
    private static final String HOUR = "01:00:00";

    /** Of two vnodes, one is full until 10:00. */
    private static PbsSite site() {
        return new PbsSite()
                .vnode("n1", "ncpus=8 mem=8gb")
                .vnode("n2", "ncpus=8 mem=8gb")
                .running(1, "(n1:ncpus=8)", "02:00:00");
    }

    private static Why why(PbsSite site) {
        Run run = Fixtures.run(site.open().scenario());
        return Why.of(run, run.planAt(run.begin()), run.snapshot().jobs().size() - 1)
                .orElseThrow();
    }

    private static List<Finding> findings(PbsSite site) {
        Input input = site.open();
        Run run = Fixtures.run(input.scenario());
        return Doctor.advise(input, run, run.planAt(run.begin()), new RunCache());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2:ncpus=1 scatter | server max_run = [u:ada=1]                          | Not enough free nodes available
        2:ncpus=8         | server max_run = [u:ada=1]                          | Insufficient amount of resource: ncpus
        2:ncpus=8:mem=8gb | server comment = none                               | Insufficient amount of resource: mem
        1:ncpus=1         | server max_run = [u:ada=1]                          | Server job limit reached for user ada
        1:ncpus=1         | queue work max_run = [u:PBS_GENERIC=1]              | User has reached queue work running job limit
        1:ncpus=1         | queue work max_run = [o:PBS_ALL=1]                  | Queue work job limit has been reached
        1:ncpus=1         | server max_run_res.ncpus = [g:chem=8]               | would exceed group chem's limit on resource ncpus in complex
        1:ncpus=1         | server max_run_res.ncpus = [u:PBS_GENERIC=8]        | Server per-user limit reached on resource ncpus
        """)
    void theCommentNamesTheFirstTestToFail(String request, String setting, String comment) {
        assertThat(why(site().set(setting).job("2", request, HOUR)).code()).isEqualTo(comment);
    }

    @Test
    void whySpeaksOfQueuesAndTopJobs() {
        Why why = why(site().set("queue fast Priority = 20", "server backfill_depth = 1")
                .job("2", "2:ncpus=8", HOUR, "queue = fast")
                .job("3", "1:ncpus=8", "02:00:00"));
        assertThat(why.code()).isEqualTo("Job would conflict with reservation or top job");
        assertThat(why.outcome()).contains("no top job", "backfill_depth");
        assertThat(why.place().order()).contains("its queue, fast, has a higher Priority");
    }

    @Test
    void theDoctorFindsThatThereAreNoTopJobs() {
        PbsSite site = site().job("2", "2:ncpus=8", HOUR)
                .job("3", "1:ncpus=8", "05:00:00", "qtime = Mon May  4 08:00:00 2026");
        assertThat(findings(site)).extracting(Finding::kind).doesNotContain(Finding.Kind.NO_TOP_JOBS);
        assertThat(findings(site.option("strict_ordering: false ALL")))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.evidence()).contains("strict_ordering", "passed by job 3");
                    assertThat(finding.left()).isEmpty();
                });
    }

    @Test
    void aDepthOfNothingIsMendedByItsOwnName() {
        PbsSite site = site().vnode("n3", "ncpus=8")
                .set("server backfill_depth = 0")
                .job("2", "3:ncpus=8", HOUR)
                .job("3", "1:ncpus=8", "00:10:00");
        assertThat(findings(site)).singleElement().satisfies(finding -> {
            assertThat(finding.advice()).contains("backfill_depth");
            assertThat(finding.left()).isEmpty();
        });
    }
}

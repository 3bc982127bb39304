package org.slipway.views.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.report.Rows;
import org.slipway.views.Benches;
import org.slipway.views.workspace.Errand;
import org.slipway.views.workspace.Workspace;

class QueueModelTest {
    private static final String QUEUE = """
            JOBID ST USER ACCOUNT NAME NODES CPUS TIME_LIMIT SUBMIT_TIME START_TIME NODELIST(REASON)
            7_1 R ada bio scan 1 1 10:00 2026-03-02T08:00:00 2026-03-02T08:59:00 n1
            7_2 R ada bio scan 1 1 10:00 2026-03-02T08:00:00 2026-03-02T09:00:00 n2
            7_[3-5] PD ada bio scan 1 1 10:00 2026-03-02T08:00:00 N/A (Resources)
            10 PD adam geo =cmd 1 1 10:00 2026-03-02T06:00:00 N/A (JobHeldUser)
            9 PD bo geo fit 2 2 10:00 2026-03-02T08:30:00 N/A (Priority)
            """;

    private static QueueModel shown(Workspace workspace) {
        QueueModel model = new QueueModel(workspace, new Errand(workspace, Runnable::run, Runnable::run));
        model.shown().set(true);
        return model;
    }

    private static Workspace pasted(String text) {
        return Benches.open(Inputs.pasted(text).input());
    }

    private static String ids(QueueModel model) {
        return model.listing().lines().stream().map(QueueRow::label).collect(Collectors.joining(" "));
    }

    private static QueueRow line(QueueModel model, String label) {
        return model.listing().lines().stream()
                .filter(row -> row.label().equals(label))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource({
        "WAITING, astro, 104 110 113",
        "RUNNING, '', 101 102 103 106",
        "WAITING, is:running, 101 102 103 106",
        "ACTIVE, n01, 104 107 108 101",
        "ACTIVE, HELD, 114",
        "ACTIVE, reason:held, 114",
        "ACTIVE, 'job:101,104,10', 104 101",
        "ALL, chem2 not, 120",
        "ACTIVE, nobody, ''"
    })
    void listsTheJobsInScopeThatMatchEveryWord(QueueModel.Scope scope, String filter, String ids) {
        QueueModel model = shown(Benches.open("backfill"));
        model.scope().set(scope);
        model.filter().set(filter);
        assertThat(ids(model)).isEqualTo(ids);
    }

    @Test
    void aNamedFieldMatchesExactlyAndAPickedScopeReplacesATypedOne() {
        QueueModel model = shown(pasted(QUEUE));
        model.filter().set("ada is:waiting");
        assertThat(model.listing().summary()).isEqualTo("2 waiting (4 tasks)");
        model.filter().set("user:ada is:waiting");
        assertThat(model.listing().summary()).isEqualTo("1 waiting (3 tasks)");
        model.scope().set(QueueModel.Scope.RUNNING);
        assertThat(model.filter().get()).isEqualTo("user:ada");
        assertThat(model.listing().summary()).isEqualTo("2 running");
    }

    @Test
    void aStartThatTheSchedulerContradictsIsShownAsInDoubt() {
        QueueModel model = shown(pasted("""
                JOBID ST NODES CPUS TIME_LIMIT NODELIST(REASON)
                1 PD 1 1 10:00 (FedJobLock)
                2 PD 1 1 10:00 (JobHeldUser)
                """));
        assertThat(model.listing().lines()).extracting(QueueRow::state).containsExactly("Starts now, in doubt", "Held");
        assertThat(model.columns().get())
                .doesNotContain(JobColumn.ACCOUNT, JobColumn.QOS)
                .contains(JobColumn.WAITED);
    }

    @Test
    void anArrayIsOneLineUntilItIsOpened() {
        Workspace workspace = pasted(QUEUE);
        QueueModel model = shown(workspace);
        model.filter().set("scan");
        assertThat(ids(model)).isEqualTo("7_[3-5] ×3 7 ×2");
        assertThat(model.listing().lineOf(workspace.moment().select("7_2"))).isEqualTo(1);
        model.toggle(line(model, "7_[3-5] ×3"));
        model.toggle(line(model, "7 ×2"));
        assertThat(ids(model)).isEqualTo("7_[3-5] ×3 7_3 7_4 7_5 7 ×2 7_1 7_2");
        assertThat(model.listing().lineOf(workspace.moment().select("7_2"))).isEqualTo(6);
    }

    @Test
    void groupsComeLargestFirstWithTheirCountsAndLongestWait() {
        QueueModel model = shown(pasted(QUEUE));
        model.grouping().set(QueueModel.Grouping.ACCOUNT);
        assertThat(model.listing().lines())
                .extracting(QueueRow::label, QueueRow::state, JobColumn.WAITED::text, JobColumn.USER::text)
                .containsExactly(tuple("bio", "1 waiting, 2 running", "1h", ""), tuple("geo", "2 waiting", "3h", ""));
        model.toggle(line(model, "geo"));
        model.order().set(new QueueModel.Order(JobColumn.JOB, false));
        assertThat(ids(model)).isEqualTo("bio geo 9 10");
    }

    @Test
    void theExportHasEveryMatchInOrderAndKeepsANameText() {
        QueueModel model = shown(pasted(QUEUE));
        model.scope().set(QueueModel.Scope.WAITING);
        model.grouping().set(QueueModel.Grouping.USER);
        model.order().set(new QueueModel.Order(JobColumn.WAITED, true));
        model.showColumns(
                Stream.of("job", "waited", "name").map(JobColumn::ofKey).toList());
        Rows rows = Listing.table(model.listing().jobs(), model.columns().get());
        assertThat(rows.separated(',').lines())
                .containsExactly("job,waited,name,tasks", "10,10800,'=cmd,1", "7_[3-5],3600,scan,3", "9,1800,fit,1");
        assertThat(rows.separated('\t')).startsWith("job\twaited\tname\ttasks\n10\t10800\t");
        model.showColumns(List.of());
        assertThat(model.columns().get()).contains(JobColumn.STATE, JobColumn.ACCOUNT);
    }

    @Test
    void aLongListIsMadeElsewhereOnlyWhileShownAndEnterWaitsForTheNewest() {
        Workspace workspace = pasted("JOBID ST USER NODES CPUS TIME_LIMIT NODELIST(REASON)\n"
                + IntStream.rangeClosed(1, 2500)
                        .mapToObj(job -> job + " PD u" + job + " 1 1 10:00 (JobHeldUser)\n")
                        .collect(Collectors.joining()));
        Deque<Runnable> work = new ArrayDeque<>();
        QueueModel model = new QueueModel(workspace, new Errand(workspace, work::add, Runnable::run));
        model.filter().set("u");
        assertThat(work).isEmpty();
        model.shown().set(true);
        Stream.of("u2", "u24", "u2499").forEach(model.filter()::set);
        model.selectSought();
        assertThat(work).hasSize(1);
        work.remove().run();
        assertThat(workspace.selectedName()).isEmpty();
        work.remove().run();
        assertThat(work).isEmpty();
        assertThat(workspace.selectedName()).isEqualTo("2499");
    }

    @Test
    void aJobThatKeepsNodesButMayNotStartHasNoStartAsInThePlan() {
        Workspace workspace = pasted("""
            {"slipway": 3, "policy": {"preset": "slurm"}, "nodes": [{"names": "n1", "cores": 4}],
             "partitions": [{"name": "p", "nodes": "n1", "terms": {"allowAccounts": ["law"]}}],
             "jobs": [{"id": 1, "account": "art", "nodes": 1, "limit": "1h"}]}
            """);
        assertThat(workspace.moment().plan().slots()).hasSize(1);
        assertThat(shown(workspace).listing().lines())
                .extracting(QueueRow::state, JobColumn.START::text, JobColumn.NODES::text)
                .containsExactly(tuple("Not allowed", "", ""));
    }
}

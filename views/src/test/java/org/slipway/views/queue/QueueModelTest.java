package org.slipway.views.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.Inputs;
import org.slipway.views.Benches;

class QueueModelTest {
    @ParameterizedTest
    @CsvSource({
        "WAITING, astro, 104 110 113",
        "RUNNING, '', 101 102 103 106",
        "ACTIVE, n01, 104 107 108 101",
        "ACTIVE, HELD, 114",
        "ALL, chem2 not, 120",
        "ACTIVE, nobody, ''"
    })
    void listsTheJobsInScopeThatMatchEveryWord(QueueModel.Scope scope, String filter, String ids) {
        QueueModel model = new QueueModel(Benches.open("backfill"));
        model.scope().set(scope);
        model.filter().set(filter);
        assertThat(model.rows().stream().map(QueueRow::id).collect(Collectors.joining(" ")))
                .isEqualTo(ids);
    }

    @Test
    void aStartThatTheSchedulerContradictsIsShownAsInDoubt() {
        QueueModel model = new QueueModel(Benches.open(Inputs.pasted("""
JOBID ST NODES CPUS TIME_LIMIT NODELIST(REASON)
1 PD 1 1 10:00 (FedJobLock)
2 PD 1 1 10:00 (JobHeldUser)
""").input()));

        assertThat(model.rows()).extracting(QueueRow::state).containsExactly("Starts now, in doubt", "Held");
    }
}

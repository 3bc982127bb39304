package org.slipway.model.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudyTest {
    @Test
    void opensEditsPlansRunsAndSaves(@TempDir Path folder) {
        Study baseline = Study.open("sample:backfill");
        Study whatIf = baseline.preset("easy").set("bf_window", "600").apply("scontrol hold 104");
        assertThat(baseline.plan().get(0).start()).contains(LocalDateTime.parse("2026-03-02T12:00"));
        assertThat(whatIf.plan().get(0))
                .extracting(JobTimes::job, JobTimes::reason, JobTimes::start)
                .containsExactly("104", "held", Optional.empty());
        assertThat(whatIf.run().jobs()).hasSize(20);
        whatIf.save(folder.resolve("study.json"));
        assertThat(Study.open(folder.resolve("study.json").toString()).run().metrics())
                .isEqualTo(whatIf.run().metrics())
                .isNotEqualTo(baseline.run().metrics());
    }

    @Test
    void everyRefusalIsOneKindOfException() {
        assertThatThrownBy(() -> Study.open("sample:none"))
                .isInstanceOf(SlipwayException.class)
                .hasMessageContaining("no such sample");
        assertThatThrownBy(() -> Study.open("sample:backfill").set("resolution", "fine"))
                .isInstanceOf(SlipwayException.class);
    }
}

package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Snapshot;

class DialectsTest {
    private final Snapshot snapshot =
            Inputs.open("src/test/resources/inputs/torque.txt").snapshot();

    @ParameterizedTest
    @CsvSource({
        "slurmctld.log, LOG, SlurmDialect",
        "squeue.json, LISTING, SlurmDialect",
        "slurm.conf, LISTING, SlurmDialect",
        "qstat.xml, DOCUMENT, PbsDialect",
        "accounting.log, ACCOUNTING, PbsDialect",
        "qstat.txt, REPORT, PbsDialect",
        "maui.log, LOG, MauiDialect",
        "maui.cfg, REPORT, MauiDialect"
    })
    void aFileIsOfOneKindAndOneDialect(String file, FileKind kind, String dialect) {
        String head = Source.of(Path.of("src/test/resources/inputs", file)).head();
        assertThat(Dialects.kindOf(head)).contains(kind);
        assertThat(Dialects.ALL.stream()
                        .filter(one -> one.recognises(kind, head))
                        .map(one -> one.getClass().getSimpleName()))
                .containsExactly(dialect);
    }

    @ParameterizedTest
    @CsvSource({"scancel, SlurmDialect", "qdel, PbsDialect", "canceljob, MauiDialect"})
    void aProgramIsOfOneDialect(String program, String dialect) {
        List<String> words = List.of(program, "7");
        assertThat(Commands.parse(program + " 7", snapshot)).containsExactly(new QueueEdit.Cancel("7"));
        assertThat(Dialects.ALL.stream()
                        .filter(one -> one.parse(words, snapshot).isPresent())
                        .map(one -> one.getClass().getSimpleName()))
                .containsExactly(dialect);
    }

    @Test
    void aBrokenRegularExpressionIsTheUsersError() {
        assertThatThrownBy(() -> Commands.parse("setres -d 1:00:00 n[", snapshot))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("Unclosed character class");
    }
}

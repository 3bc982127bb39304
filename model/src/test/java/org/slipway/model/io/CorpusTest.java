package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.report.Summary;
import org.slipway.model.scenario.Input;

/** Against real output from public projects, where it lies beside the checkout. */
class CorpusTest {
    @Test
    void everyFileHasTheCountsOfItsManifest() throws IOException {
        Path corpus = Fixtures.shared("corpus");
        List<String> rows = Files.readAllLines(corpus.resolve("MANIFEST.tsv"));
        assertThat(rows.subList(1, rows.size())).isNotEmpty().allSatisfy(row -> {
            String[] cells = row.split("\t");
            Input input = Fixtures.opened(corpus.resolve(cells[0]).toString());
            assertThat(cells[2]).isIn("-", "" + input.snapshot().cluster().size());
            assertThat(cells[3])
                    .isIn("-", "" + (Summary.listed(input.snapshot()).count() + input.endedJobs()));
        });
    }
}

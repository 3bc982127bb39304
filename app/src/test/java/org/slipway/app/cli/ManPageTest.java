package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ManPageTest {
    @Test
    void everyCommandHasItsHelpWithHyphensThatCanBePasted() {
        String page = ManPage.text();

        assertThat(SlipwayCommand.names())
                .allSatisfy(name ->
                        assertThat(page).containsSubsequence("\n.SS " + name + "\n.nf\n", "Usage: slipway " + name));
        assertThat(page).contains("\\-\\-format").doesNotContain("--");
    }
}

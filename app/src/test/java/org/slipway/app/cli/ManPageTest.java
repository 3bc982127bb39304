package org.slipway.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class ManPageTest {
    @Test
    void everyCommandHasItsHelpWithHyphensThatCanBePasted() {
        String page = ManPage.text();

        assertThat(SlipwayCommand.names())
                .allSatisfy(name -> assertThat(StringUtils.substringBetween(page, "\n.SS " + name + "\n.nf\n", "\n.fi"))
                        .contains("Usage: slipway " + name));
        assertThat(page).contains("\\-\\-format").doesNotContain("--");
    }
}

package org.slipway.model.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class PatternsTest {
    @Property(seed = "1")
    void theStartsOfLinesAreThoseOfAnAnchor(
            @ForAll @Chars({'a', '=', ' ', '\n', '\r'}) @StringLength(max = 10) String text) {
        assertThat(Patterns.opensLine(Pattern.compile(" *a="), text)).isEqualTo(Patterns.found("(?m)^ *a=", text));
    }

    @Example
    void everyEndOfALineOpensTheNext() {
        assertThat(List.of("\n", "\r", "\u0085", "\u2028", "\u2029"))
                .allMatch(end -> Patterns.opensLine(Pattern.compile("a="), "x" + end + "a="));
    }

    @Property(seed = "2")
    void aSearchByAMarkFindsWhatAPlainOneDoes(@ForAll @Chars({'1', '/', ' '}) @StringLength(max = 10) String text) {
        String stamp = "(?<!\\S)\\d\\d/\\d";
        assertThat(Patterns.foundBy('/', -2, Pattern.compile(stamp), text)).isEqualTo(Patterns.found(stamp, text));
    }
}

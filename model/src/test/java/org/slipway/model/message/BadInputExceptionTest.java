package org.slipway.model.message;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class BadInputExceptionTest {
    private static final Location LINE = new Location("jobs.csv", 7);

    private static int refuse() {
        throw new BadInputException("'x' is not a number");
    }

    @Test
    void aReaderAddsTheSubjectAndThenTheLine() {
        assertThatThrownBy(() -> LINE.check(() -> BadInputException.about("cores", () -> refuse())))
                .isInstanceOf(BadInputException.class)
                .hasMessage("jobs.csv:7: cores: 'x' is not a number");
    }

    @Test
    void theInnermostLocationStands() {
        assertThatThrownBy(() -> BadInputException.in("capture", () -> LINE.check(() -> refuse())))
                .hasMessage("jobs.csv:7: 'x' is not a number");
    }

    @Test
    void aLibrarysRefusalOfTextIsTheUsersError() {
        assertThatThrownBy(() -> LINE.check(() -> Integer.parseInt("x")))
                .isInstanceOf(BadInputException.class)
                .hasMessage("jobs.csv:7: For input string: \"x\"");
    }

    @Test
    void aBugIsNotBlamedOnTheFile() {
        assertThatThrownBy(() -> LINE.check(() -> List.of().iterator().next()))
                .isInstanceOf(NoSuchElementException.class);
    }
}

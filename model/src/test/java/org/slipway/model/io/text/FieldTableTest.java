package org.slipway.model.io.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.io.text.FieldTable.Values;

class FieldTableTest {
    private static final FieldTable TABLE = FieldTable.of("job field")
            .unsetAt("none 0")
            .modelled("Size Place")
            .harmless("Mail* Comment")
            .reported("Place", Values.when("*group=*"), "chunks go anywhere")
            .reported("Burst Stage", Values.unless("done"), "no job waits for data")
            .mentioned("Filter", Values.ANY, "new jobs are taken as written")
            .build();

    private final Notes notes = new Notes();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Size     | 4               | ''                                                    | false
            mailuser | ann             | ''                                                    | false
            Place    | pack            | ''                                                    | false
            Place    | pack:group=rack | Place (chunks go anywhere)                            | true
            Stage    | DONE            | ''                                                    | false
            Stage    | None            | ''                                                    | false
            burst    | 4TB             | burst (no job waits for data)                         | true
            Filter   | lua             | Filter (new jobs are taken as written)                | false
            Novel    | 1               | The job field Novel is unknown to Slipway (it is ignored) | true
            Novel    | 0               | The job field Novel is unknown to Slipway (it is ignored) | false
            """)
    void reportsAFieldByItsClassAndValue(String name, String value, String remark, boolean marks) {
        TABLE.report(Map.of(name, value), notes, Notes.Reach.JOB, "7");

        assertEquals(remark.isEmpty() ? List.of() : List.of(remark + ", in jobs: 7"), notes.list());
        assertEquals(marks ? Map.of("7", List.of(remark)) : Map.of(), notes.byJob());
    }

    @Test
    void reportsFlagsAndParametersWithTheirValues() {
        FieldTable table = FieldTable.of("parameter")
                .quotingValues()
                .unsetAt("0")
                .reported("slow depth", "it is off")
                .build();

        table.report(List.of("slow", "depth=0", " depth=3", ""), notes, Notes.Reach.CLUSTER, "");

        assertEquals(List.of("slow (it is off)", "depth=3 (it is off)"), notes.list());
        assertEquals(
                notes.list(),
                notes.byScope().keySet().stream().map(Notes.Scope::remark).toList());
    }
}

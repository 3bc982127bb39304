package org.slipway.model.io.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.io.Inputs;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;

class SavedEditTest {
    private static Input open(String edit) {
        return Inputs.pasted("""
                {"slipway": 2, "nodes": [{"names": "n[1-2]"}], "jobs": [{"id": "1", "limit": "1h"}],
                 "edits": [
                """ + edit + "]}").input();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'hold':'1'}",
                "{'release':'1'}",
                "{'limit':'1','to':'2h'}",
                "{'constrain':'1','to':''}",
                "{'add':2,'like':'n1'}",
                "{'job':'','repair':'slow-constraint'}",
                "{'off':{'drain':'n1'}}",
                "{'command':'scancel 1'}"
            })
    void anEditIsWrittenAsItWasRead(String edit) throws IOException {
        String json = edit.replace('\'', '"');
        StringWriter saved = new StringWriter();
        NativeWriter.write(open(json), saved);
        assertThat(saved.toString()).contains("\"edits\": [\n    " + json + "\n  ]");
    }

    @Test
    void theFieldThatNamesTheKindNeedNotComeFirst() {
        assertThat(open("{\"to\": \"2h\", \"limit\": \"1\"}").scenario().edits())
                .containsExactly(new JobEdit.SetLimit("1", 7200));
    }

    @Test
    void aFieldOfTheWrongTypeHasItsOwnLine() {
        assertThatThrownBy(() -> open("{\"like\": \"n1\",\n\"add\": \"many\"\n}"))
                .hasMessage("pasted text:4: \"add\" must be a whole number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"add\": \"\"}", "{\"hold\": \"1\", \"drain\": \"n1\"}"})
    void anEditOfNoKindOrOfTwoIsToldEveryKind(String edit) {
        assertThatThrownBy(() -> open(edit))
                .hasMessageStartingWith("pasted text:3: an edit has exactly one of")
                .hasMessageContainingAll(SavedForm.KINDS.stream()
                        .map(kind -> " " + kind.form().getRecordComponents()[0].getName())
                        .toArray(String[]::new));
    }
}

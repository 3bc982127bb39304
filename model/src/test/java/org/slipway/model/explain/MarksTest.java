package org.slipway.model.explain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.Notes;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.workload.Job;

class MarksTest {
    /** The partition "both" joins the first two, and "apart" shares no node with any. */
    private static final Snapshot SITE = Fixtures.scenario(3, """
            'nodes': [{'names': 'a'}, {'names': 'b'}, {'names': 'c'}],
            'partitions': [{'name': 'left', 'nodes': 'a'}, {'name': 'right', 'nodes': 'b'},
                           {'name': 'both', 'nodes': 'a,b'}, {'name': 'apart', 'nodes': 'c'}],
            'accounting': [{'account': 'science'}, {'account': 'physics', 'parent': 'science'}],
            'jobs': [{'id': 1, 'limit': '1h', 'partition': 'apart', 'running': {'on': 'c'}},
                     {'id': 2, 'limit': '1h', 'partition': 'left', 'user': 'ada'},
                     {'id': 3, 'limit': '1h', 'partition': 'left', 'qos': 'high'},
                     {'id': 4, 'limit': '1h', 'partition': 'right', 'held': true},
                     {'id': 5, 'limit': '1h', 'partition': 'right'},
                     {'id': 6, 'limit': '1h', 'partition': 'both', 'account': 'physics'},
                     {'id': 7, 'limit': '1h', 'partition': 'right'},
                     {'id': 8, 'limit': '1h', 'partition': 'apart'},
                     {'id': 9, 'limit': '1h', 'partition': 'apart', 'dependency': 'afterok:7'}]""").base();

    private static Marks marks(Consumer<Notes> remark) {
        Evidence evidence = new Evidence("test", List.of(), 0, new Notes());
        remark.accept(evidence.notModelled);
        Input input = evidence.input(SITE);
        Run run = new Simulator(input.scenario()).run();
        return Marks.of(input, run, run.planAt(run.begin()));
    }

    private static String marked(Marks marks) {
        return SITE.jobs().stream()
                .map(Job::id)
                .filter(id -> !marks.of(id).isEmpty())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "QOS, high, 3 6 7 9",
        "USER, ada, 2 3 6 7 9",
        "ACCOUNT, science, 6 7 9",
        "PARTITION, apart, 8 9",
        "NODE, b, 4 5 6 7 9",
        "QOS, unused, ''"
    })
    void aMarkGoesOnTheJobsConcernedAndOnThoseBehindThem(Notes.Reach reach, String name, String jobs) {
        assertThat(marked(marks(notes -> notes.add("X", reach, name)))).isEqualTo(jobs);
    }

    @Test
    void aJobBehindIsToldWhichJobItFollows() {
        Marks marks = marks(notes -> notes.addForJob("X", "3"));
        assertThat(Stream.of("3", "7", "9").map(marks::of))
                .containsExactly("X", "X, in job 3 ahead of it", "What moves job 7, on which it depends");
    }

    @Test
    void aHeldJobMovesNoneAndARunningOneThoseThatWantItsNodes() {
        assertThat(marked(marks(notes -> notes.addForJob("X", "4")))).isEqualTo("4");
        assertThat(marked(marks(notes -> notes.addForJob("X", "1")))).isEqualTo("1 8");
        assertThat(marked(marks(notes -> notes.add("X")))).isEmpty();
    }
}

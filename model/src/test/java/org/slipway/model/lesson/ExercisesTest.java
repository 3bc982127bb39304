package org.slipway.model.lesson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Commands;
import org.slipway.model.schedulers.textbook.Textbook;
import org.slipway.model.workload.Job;

class ExercisesTest {
    @ParameterizedTest
    @CsvSource({
        "0, 14:00, true",
        "0, 2 pm, true",
        "0, 14.00, true",
        "0, +5h, true",
        "0, 14:01, false",
        "0, soon, false",
        "1, 2 hours, true",
        "1, 120, true",
        "1, 1h 60min, true",
        "1, 2, false"
    })
    void anAnswerMayBeTypedInAnyUsualWay(int step, String typed, boolean right) {
        assertThat(Exercise.of(Lessons.open("honest-limits"))
                        .get(step)
                        .judge(typed)
                        .right())
                .isEqualTo(right);
    }

    @Test
    void aTaskTakesAnyWayToItsGoalAndNoShortCut() {
        Exercise task = Exercise.of(Lessons.open("honest-limits")).get(2);
        Function<String, Exercise.Verdict> after =
                command -> task.judge(task.scenario().withAll(Commands.parse(command, task.scenario())));
        assertThat(after.apply("scontrol update JobId=103 TimeLimit=110").right())
                .isTrue();
        assertThat(after.apply("scontrol update JobId=103 TimeLimit=20").text())
                .contains("the limit of job 103 is 20m, and should be at least 1h");
        assertThat(after.apply("scancel 102").right()).isFalse();
    }

    @Test
    void theGeneratorKeepsToItsLoadAccuracyAndSeed() {
        Generator generator = new Generator(32, 3000, 80, Generator.Sizes.SMALL, 40, 5);
        List<Job> jobs = generator.generate().snapshot().jobs();
        double work = jobs.stream()
                .mapToDouble(job -> job.request().minNodes() * job.runTime())
                .sum();
        assertThat(work / 32 / (jobs.get(2999).submit() - jobs.get(0).submit())).isBetween(0.79, 0.81);
        assertThat(jobs.stream()
                        .mapToDouble(job -> (double) job.runTime() / job.limit())
                        .average()
                        .orElseThrow())
                .isBetween(0.38, 0.42);
        assertThat(jobs)
                .allMatch(job -> job.request().minNodes() <= 8 && job.runTime() <= job.limit())
                .isEqualTo(generator.generate().snapshot().jobs())
                .isNotEqualTo(generator.withSeed(6).generate().snapshot().jobs());
    }

    @Test
    void anIllegalPlaceSaysWhyAndAScheduleIsScoredBesideThePolicies() {
        Puzzle puzzle = Puzzle.of(Fixtures.scenario("""
'nodes': [{'names': 'n[1-4]'}], 'reservations': [{'name': 'repair', 'nodes': 'ALL', 'start': '+5h', 'end': '+6h'}],
'jobs': [{'id': 'a', 'limit': '2h', 'running': {'on': 'n[1-3]'}}, {'id': 'b', 'nodes': 4, 'limit': '1h'}, {'id': 'c', 'nodes': 1, 'limit': '1h', 'submit': '+30m'}]""").base());
        assertThatThrownBy(() -> puzzle.place(1, 3600, 0))
                .hasMessage(
                        "job b needs 4 nodes until 02:00, and only 1 is free all that time, because of job a (until 02:00)");
        assertThatThrownBy(() -> puzzle.place(1, 16_200, 0))
                .hasMessageContaining("the reservation repair (from 05:00)");
        assertThatThrownBy(() -> puzzle.place(2, 0, 3)).hasMessage("job c is not submitted until 00:30");
        assertThatThrownBy(() -> puzzle.place(2, 1800, 0)).hasMessageContaining("n1 is not free");
        assertThat(puzzle.place(1, 7200, 0).score()).isEmpty();
        assertThat(puzzle.place(1, 7200, 0).place(2, 1800, 3).score())
                .contains(new Puzzle.Score(3600, 7200, 10_800, 11 / 12.0, 0))
                .isEqualTo(puzzle.with(puzzle.rival(Textbook.EASY)).score());
        assertThat(puzzle.with(puzzle.rival(Textbook.FCFS))
                        .score()
                        .orElseThrow()
                        .meanWait())
                .isEqualTo(8100);
    }

    @Test
    void aTermIsFoundInItsLongestFormAndOnlyOnce() {
        assertThat(Glossary.in("The backfill window is short, so a blocked job starves and starves."))
                .extracting(Glossary.Term::name)
                .containsExactly("backfill window", "starvation");
    }

    @Test
    void anAccountWithNoUsageOfItsOwnHasThatOfItsUsers() {
        assertThat(Fixtures.plan(Exercise.of(Lessons.open("fair-share")).get(1).solved())
                        .get(0))
                .startsWith("104 promised");
    }
}

package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.Fixtures;
import org.slipway.model.io.Anonymizer;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;

class FairShareTest {
    private static final String HOUR = "01:00:00";

    /** Chemistry has three quarters of the machine, and has used twice what physics has. In it, bo has used less than ada. */
    private static final String[] TREE = {
        "TREEROOT -1 0 -1 3000",
        "phys 0 20 10 1000",
        "cy 20 21 1 1000",
        "chem 0 10 30 2000",
        "bo 10 12 1 500",
        "ada 10 11 1 1500",
        "unknown 0 1 0 1"
    };

    /** One vnode, which is full until 10:00, and a job of each owner in turn. They are numbered from 2. */
    private static PbsSite site(String... owners) {
        PbsSite site =
                new PbsSite().vnode("n1", "ncpus=8").running(1, "(n1:ncpus=8)", "02:00:00", "Job_Owner = cy@srv");
        IntStream.range(0, owners.length)
                .forEach(i -> site.job("" + (i + 2), "1:ncpus=8", HOUR, "Job_Owner = " + owners[i] + "@srv"));
        return site;
    }

    /** By the starts that are planned. */
    private static String order(Scenario scenario) {
        return PbsSite.plan(scenario).stream()
                .sorted(Comparator.comparing(line -> line.split(" ", -1)[1]))
                .map(line -> line.split(" ", -1)[0])
                .collect(Collectors.joining(" "));
    }

    @Test
    void groupsAreComparedBeforeTheirMembersAndTheUnknownComeLast() {
        Input input = site("eve", "cy", "ada", "bo")
                .option("fair_share: true ALL")
                .shares(TREE)
                .open();
        assertThat(order(input.scenario())).isEqualTo("5 4 3 2");
        assertThat(input.observations().notModelled("2")).isEmpty();
        assertThat(order(Fixtures.with(input.scenario(), "fair_share=false"))).isEqualTo("2 3 4 5");
    }

    @ParameterizedTest
    @CsvSource({"cput, 2 3 4", "ncpus*walltime, 2 4 3"})
    void aTopJobIsChargedForWhatItAsks(String usage, String expected) {
        PbsSite site = site("bo", "bo", "cy")
                .option("fair_share: true ALL", "fairshare_usage_res: \"" + usage + "\"")
                .shares(TREE);
        assertThat(order(site.open().scenario())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"fairshare_perc, 3 4 2", "fairshare_tree_usage, 3 4 2", "fairshare_factor, 4 2 3"})
    void aFormulaSeesTheTreeWithFairShareOff(String formula, String expected) {
        // Their shares are 1/4, 3/8 and 3/8, and their usage in the tree 1/3, 7/12 and 5/12.
        PbsSite site = site("cy", "ada", "bo")
                .set("server job_sort_formula = " + formula)
                .shares(TREE);
        assertThat(order(site.open().scenario())).isEqualTo(expected);
    }

    @Test
    void whatRunsIsChargedAndWithoutATreeAllAreEqual() {
        Input input = site("cy", "ada").option("fair_share: true ALL").open();
        assertThat(order(input.scenario())).isEqualTo("2 3");
        Run run = Fixtures.run(input.scenario());
        assertThat(run.start(1) - run.start(2)).isEqualTo(Times.HOUR);
        assertThat(input.observations().notModelled("2")).contains("pbsfs");
    }

    @Test
    void usageDecaysInOneStep() {
        Snapshot site = site("ada")
                .option("fair_share: true ALL", "fairshare_decay_time: 01:00:00", "fairshare_decay_factor: 0.25")
                .shares(TREE)
                .open()
                .snapshot();
        FairShareUsage usage = new FairShareUsage(new FairShareTree(site), site.policy(), null);
        usage.advance(site.now(), site.now() + 3599);
        assertThat(usage.standing(site.job("1").owner())).containsExactly(4000, 4000);
        usage.advance(site.now() + 3599, site.now() + 7200);
        assertThat(usage.standing(site.job("1").owner())).containsExactly(250, 250);
    }

    @Test
    void aTreeOfGroupsOrdersTheJobsAsBeforeOnceItIsAnonymous() {
        Input input = site().job("2", "1:ncpus=8", HOUR, "egroup = new")
                .job("3", "1:ncpus=8", HOUR, "egroup = cy")
                .job("4", "1:ncpus=8", HOUR, "egroup = bo")
                .option("fair_share: true ALL", "fairshare_entity: egroup")
                .shares(TREE)
                .open();
        assertThat(order(input.scenario())).isEqualTo("4 3 2");
        assertThat(order(Anonymizer.of(input).scenario())).isEqualTo("4 3 2");
    }

    @Test
    void aMemberOfNoListedGroupIsRefused() {
        assertThatThrownBy(
                        () -> site().shares("TREEROOT -1 0 -1 1", "ada 7 8 1 1").open())
                .hasMessageContaining("group numbered 7");
    }
}

package org.slipway.model.schedulers.pbspro;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slipway.model.explain.slips.Cause;
import org.slipway.model.explain.slips.RunSlips;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.Verifier;
import org.slipway.model.time.Times;

class VnodeChoiceTest {
    private static final String HOUR = "01:00:00";

    private static PbsSite inSets() {
        return new PbsSite().set("server node_group_enable = True", "server node_group_key = switch");
    }

    /** Job 2 is promised both vnodes from 10:00, and job 3 would hold one until 11:00. */
    private static PbsSite oneIdleVnode(PbsSite site, String place) {
        return site.vnode("n1", "ncpus=8 switch=a")
                .vnode("n2", "ncpus=8 switch=a")
                .running(1, "(n1:ncpus=8)", "02:00:00")
                .job("2", "2:ncpus=8", HOUR)
                .job("3", "1:ncpus=8 " + place, "02:00:00");
    }

    @Test
    void onlyTheBucketsOfAPlacementSetOverlookATopJob() {
        assertThat(oneIdleVnode(inSets(), "scatter:excl").plan()).containsExactly("2 10:00:00 n[1-2]", "3 09:00:00 n2");
        assertThat(oneIdleVnode(inSets(), "scatter").plan()).contains("3 11:00:00 n1");
        assertThat(oneIdleVnode(new PbsSite(), "scatter:excl").plan()).contains("3 11:00:00 n1");
    }

    @Test
    void thoseBucketsStillKnowTheReservations() {
        PbsSite site = inSets().vnode("n1", "ncpus=8 switch=a").reservation("R9", "(n1:ncpus=8)", "10:00", "12:00");
        assertThat(site.job("3", "1:ncpus=8 scatter:excl", "02:00:00").plan()).containsExactly("3 12:00:00 n1");
    }

    @Test
    void theSlipOfAnOverlookedTopJobIsNamed() {
        Scenario scenario = oneIdleVnode(inSets(), "scatter:excl").open().scenario();
        assertThat(RunSlips.of(scenario).slips().get(0).blame().cause()).isEqualTo(Cause.UNSEEN);
        Verifier verifier = new Verifier(scenario);
        while (!verifier.done(Times.FOREVER)) {
            verifier.step();
        }
        assertThat(verifier.difference()).isEmpty();
    }

    /** Of like vnodes, one that is booked for later goes first. */
    @ParameterizedTest
    @CsvSource({"1:ncpus=8:vnode=n1, n2", "1:ncpus=8:vnode=n1:model=old, n1"})
    void bucketsDifferOnlyInWhatSomeJobAsksFor(String otherJob, String expected) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8 model=old")
                .vnode("n2", "ncpus=8 model=new")
                .reservation("R9", "(n2:ncpus=8)", "15:00", "16:00")
                .job("2", "1:ncpus=8 scatter:excl", HOUR)
                .job("3", otherJob, HOUR, "job_state = H", "Hold_Types = u");
        assertThat(site.plan()).contains("2 09:00:00 " + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ncpus HIGH unused   | 1:ncpus=1 | n3
        ncpus LOW unused    | 1:ncpus=1 | n2
        ncpus HIGH assigned | 2:ncpus=2 | n[1-2]
        ncpus HIGH unused   | 2:ncpus=2 | n[1,3]
        ncpus HIGH total    | 2:ncpus=2 | n1
        """)
    void keysOnTheLoadSortAgainAfterEachChunk(String key, String select, String expected) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8")
                .vnode("n2", "ncpus=8")
                .vnode("n3", "ncpus=8")
                .running(1, "(n1:ncpus=2)", "05:00:00")
                .running(2, "(n2:ncpus=6)", "05:00:00")
                .option("node_sort_key: \"" + key + "\" ALL")
                .job("3", select, HOUR);
        assertThat(site.plan()).containsExactly("3 09:00:00 " + expected);
        assertThat(site.open().observations().notModelled("3")).isEmpty();
        assertThat(site.job("4", "1:ncpus=1 free:excl", HOUR)
                        .open()
                        .observations()
                        .notModelled("3")
                        .contains("node_sort_key"))
                .isEqualTo(!key.endsWith("total"));
    }

    @Test
    void anEndDoesNotSortTheVnodesAgain() {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8")
                .vnode("n2", "ncpus=8")
                .running(1, "(n1:ncpus=8)", "02:00:00")
                .running(2, "(n2:ncpus=4)", "02:00:00")
                .option("node_sort_key: \"ncpus HIGH unused\" ALL")
                .job("3", "1:ncpus=8", HOUR);
        assertThat(site.plan()).containsExactly("3 10:00:00 n2");
    }

    @ParameterizedTest
    @CsvSource({
        "force_exclhost, free, n2, false",
        "default_excl, free, n2, false",
        "default_excl, shared, n1, true",
        "default_shared, free, n1, true"
    })
    void whereAllVnodesAreExclusiveJobsShareNone(String sharing, String place, String expected, boolean marked) {
        PbsSite site = new PbsSite()
                .vnode("n1", "ncpus=8 .sharing=force_excl")
                .vnode("n2", "ncpus=8 .sharing=" + sharing)
                .job("2", "1:ncpus=1", HOUR)
                .job("3", "1:ncpus=1 " + place, HOUR);
        assertThat(site.plan()).containsExactly("2 09:00:00 n1", "3 09:00:00 " + expected);
        assertThat(site.open().observations().notModelled("3").contains("sharing"))
                .isEqualTo(marked);
    }

    @Test
    void setsInAQueueWithItsOwnVnodesAreMarked() {
        PbsSite site = inSets().vnode("n1", "ncpus=8 switch=a .queue=work").job("2", "1:ncpus=1", HOUR);
        assertThat(site.open().observations().notModelled("2")).contains("placement sets in a queue");
    }
}

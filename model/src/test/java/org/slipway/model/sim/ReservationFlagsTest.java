package org.slipway.model.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slipway.model.Fixtures.plan;
import static org.slipway.model.Fixtures.run;
import static org.slipway.model.Fixtures.scenario;
import static org.slipway.model.Fixtures.starts;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slipway.model.policy.Preset;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;

/** Two nodes, of which the second is reserved, with the schedules worked out on paper. */
class ReservationFlagsTest {
    private static Scenario site(String reservations, String jobs) {
        return scenario("'nodes': [{'names': 'n[1-2]', 'cores': 4}], 'reservations': [" + reservations + "], 'jobs': ["
                + jobs + "]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {"[]; never", "['any-nodes']; 60", "['flex']; 0"})
    void flagsLoosenWhatBindsAJobToItsReservation(String flags, String start) {
        Scenario site = site(
                "{'name': 'r', 'nodes': 'n2', 'start': '+1h', 'end': '+2h', 'flags': " + flags + "}",
                "{'id': 1, 'nodes': 2, 'limit': '30m', 'reservation': 'r'}");
        Catalogue.PRESETS.stream()
                .forEach(preset -> assertThat(starts(run(site, preset.key()))).isEqualTo("1@" + start));
    }

    @ParameterizedTest
    @FieldSource("org.slipway.model.schedulers.Catalogue#PRESETS")
    void aMagneticReservationTakesOnlyItsUsersJobs(Preset preset) {
        Scenario site = site(
                "{'name': 'r', 'nodes': 'n2', 'end': '+9h', 'flags': ['magnetic'], 'users': ['u']}",
                "{'id': 'r', 'limit': '1h', 'running': {'on': 'n1'}}, {'id': 'v', 'user': 'v', 'nodes': 1, 'limit': '10m'}, {'id': 'u', 'user': 'u', 'nodes': 1, 'limit': '10m'}");
        assertThat(starts(run(site, preset.key(), "queue-order=priority"))).isEqualTo("r@0 v@60 u@0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "'flags': []; false; 60",
                "'flags': ['overlap']; false; 0",
                "'flags': ['overlap']; true; 60",
                "'maintenance': true; true; 0"
            })
    void whoYieldsWhereReservationsOverlap(String own, boolean otherIsMaintenance, int start) {
        Scenario site = site(
                "{'name': 'r', 'nodes': 'n2', 'end': '+9h', " + own
                        + "}, {'name': 'other', 'nodes': 'n2', 'end': '+1h', 'maintenance': " + otherIsMaintenance
                        + "}",
                "{'id': 1, 'nodes': 1, 'limit': '10m', 'reservation': 'r'}");
        assertThat(starts(run(site, "slurm"))).isEqualTo("1@" + start);
    }

    @ParameterizedTest
    @ValueSource(strings = {"easy", "slurm"})
    void aFloatingReservationLetsOnlyShortJobsOnItsNodes(String preset) {
        Scenario site = site(
                "{'name': 'r', 'nodes': 'n2', 'start': '+1h', 'end': '+2h', 'flags': ['time-float']}",
                "{'id': 'r', 'limit': '10h', 'running': {'on': 'n1'}}, {'id': 'short', 'nodes': 1, 'limit': '50m', 'submit': '+90m'}, {'id': 'long', 'nodes': 1, 'limit': '70m', 'submit': '+3h'}");
        assertThat(starts(run(site, preset))).isEqualTo("r@0 short@90 long@600");
    }

    @Test
    void aReservationIsUnknownUntilItIsCreated() {
        Scenario site = site(
                "{'name': 'r', 'nodes': 'ALL', 'start': '+70m', 'end': '+2h', 'created': '+10m'}",
                "{'id': 'r', 'limit': '1h', 'running': {'on': 'ALL'}}, {'id': 1, 'nodes': 2, 'limit': '30m'}");
        assertThat(plan(site)).containsExactly("1 promised 60 n[1-2]");
        assertThat(starts(run(site))).isEqualTo("r@0 1@120");
    }
}

package org.slipway.model.schedulers.maui;

import java.time.LocalTime;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;

/** Where Maui's own stages apply, and yet the real one has been seen to do what they do not. */
public final class KnownDifferences {
    private static final String UNDER_HIGHEST =
            "a real Maui may schedule differently under RESERVATIONPOLICY HIGHEST: ";

    private KnownDifferences() {}

    /** As a clause, those that a site can meet. */
    public static Optional<String> of(Snapshot site) {
        if (!Maui.runsAsMaui(site)) {
            return Optional.empty();
        }
        return Stream.of(lostReservation(site), highestOnSharedNodes(site), highestWithThrottles(site))
                .flatMap(Optional::stream)
                .reduce((first, second) -> first + "; " + second);
    }

    private static Optional<String> highestOnSharedNodes(Snapshot site) {
        Policy policy = site.actingPolicy();
        boolean met = Settings.keepsPromises(policy)
                && policy.get(Settings.SHARE_NODES)
                && !site.cluster().where(node -> node.size().cores() > 1).isEmpty();
        return Optional.of(UNDER_HIGHEST + "on shared nodes it can reserve cores that a later reservation needs")
                .filter(any -> met);
    }

    private static Optional<String> highestWithThrottles(Snapshot site) {
        Policy policy = site.actingPolicy();
        boolean met = Settings.keepsPromises(policy)
                && policy.get(Settings.ENFORCE_LIMITS)
                && site.accounting().anyThrottle(throttle -> !throttle.kind().idle());
        return Optional.of(UNDER_HIGHEST + "it defers a job whose reservation falls due while a throttle holds it back")
                .filter(any -> met);
    }

    /**
     * If a standing reservation ends on the very second of a poll, a job's reservation can be left behind on its first
     * node ({@code MResCheckStatus}). Whether one is, and for how long, goes by the places that all reservations since
     * Maui was started have had in its tables, which no snapshot shows. The polls are counted from the snapshot's time.
     */
    private static Optional<String> lostReservation(Snapshot site) {
        long poll = site.actingPolicy().get(MauiSettings.POLL);
        return site.reservations().stream()
                .filter(one -> one.repeat() != AdvanceReservation.Repeat.NEVER
                        && !one.nodes().isEmpty())
                .flatMap(one -> one.occurrences(site.timeBase()))
                .filter(one -> one.end() >= site.now() && (one.end() - site.now()) % poll == 0)
                // One that ends at midnight is cleared with the old day, before the check that goes wrong.
                .filter(one -> !site.timeBase().local(one.end()).toLocalTime().equals(LocalTime.MIDNIGHT))
                .min(Comparator.comparingLong(AdvanceReservation::end))
                .map(one -> "a real Maui may schedule differently from "
                        + site.timeBase().full(one.end())
                        + " on: a poll falls on the very second at which the standing reservation " + one.name()
                        + " ends, and Maui can then lose track of a job's reservation and keep "
                        + site.cluster().node(one.nodes().first()).name() + " closed for that job's time");
    }
}

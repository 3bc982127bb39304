package org.slipway.model.schedulers.maui;

import java.time.LocalTime;
import java.util.Comparator;
import java.util.Optional;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;

/**
 * The one oddity that is marked and not followed ({@code MResCheckStatus}). If a standing reservation ends on the very
 * second of a poll, a job's reservation can be left behind on its first node. Whether one is, and for how long, goes by
 * the places that all reservations since Maui was started have had in its tables, which no snapshot shows.
 */
public final class LostReservation {
    private LostReservation() {}

    /** As a clause, when and where that can first happen. The polls are counted from the snapshot's time. */
    public static Optional<String> risk(Snapshot site) {
        if (!Maui.runsAsMaui(site)) {
            return Optional.empty();
        }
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

package org.slipway.model.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.slipway.model.scenario.Outage;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;

/** Outages cut a run into stretches, in each of which the same nodes are up. Each has a setup of its own. */
final class Epochs {
    private final Scenario scenario;
    private final List<Outage> outages;
    private final NavigableSet<Long> edges = new TreeSet<>();
    private final Map<List<Outage>, Setup> setups = new ConcurrentHashMap<>();

    Epochs(Scenario scenario) {
        this.scenario = scenario;
        outages = scenario.edited().outages();
        outages.forEach(outage -> edges.addAll(List.of(outage.start(), outage.end())));
    }

    Setup at(long time) {
        return setups.computeIfAbsent(
                outages.stream().filter(outage -> outage.covers(time)).toList(), active -> new Setup(scenario, active));
    }

    Scenario scenario() {
        return scenario;
    }

    Setup first() {
        return at(scenario.edited().now());
    }

    /** With no outage applied. */
    Snapshot snapshot() {
        return scenario.edited();
    }

    long nextEdge(long after) {
        return edges.isEmpty() ? Times.FOREVER : requireNonNullElse(edges.higher(after), Times.FOREVER);
    }
}

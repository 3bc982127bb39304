package org.slipway.model.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Network;
import org.slipway.model.cluster.Torus;
import org.slipway.model.cluster.Wiring;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;

/** Writes Slipway's own file: one record a line, so that it reads and diffs well. Every setting is spelled out. */
public final class NativeWriter {
    private final Writer out;
    private boolean anyField;

    private NativeWriter(Writer out) {
        this.out = out;
    }

    public static void save(Input input, Path file) {
        AtomicFile.write(file, bytes -> write(input, new OutputStreamWriter(bytes, UTF_8)));
    }

    public static void write(Input input, Writer out) throws IOException {
        new NativeWriter(out).document(input);
        out.flush();
    }

    private void document(Input input) throws IOException {
        Snapshot snapshot = input.snapshot();
        Cluster cluster = snapshot.cluster();
        TimeBase timeBase = snapshot.timeBase();

        Observations seen = input.observations();
        out.write("{");
        single("slipway", Saved.VERSION);
        single("name", cluster.name());
        single("traceOrigin", timeBase.trace() ? TimeBase.CALENDAR.format(timeBase.origin()) : null);
        single("now", timeBase.format(snapshot.now()));
        single("warmStart", Saved.unless(false, snapshot.warmStart()));
        Map<String, String> policy =
                new LinkedHashMap<>(Map.of("preset", snapshot.policy().preset().key()));
        Catalogue.SETTINGS.forEach(setting ->
                policy.put(setting.key(), snapshot.policy().value(setting).text()));
        object("policy", policy, text -> text);

        list("nodes", SavedNodes.of(cluster), group -> group);
        list("partitions", cluster.partitions(), partition -> SavedPartition.of(partition, cluster));
        fabric(cluster);
        object("licences", cluster.licences(), count -> count);
        list("reservations", snapshot.reservations(), reservation -> SavedReservation.of(reservation, snapshot));
        list("outages", snapshot.outages(), outage -> SavedOutage.of(outage, snapshot));
        list("accounting", SavedAccount.of(snapshot.accounting()), entry -> entry);
        list("credentials", snapshot.accounting().credentials(), SavedCredential::of);
        list("faults", snapshot.faults(), fault -> SavedFault.of(fault, snapshot));
        list("edits", input.scenario().edits(), edit -> SavedEdit.of(edit, snapshot));
        list("scenarios", input.drafts(), draft -> SavedDraft.of(draft, snapshot));
        list("jobs", snapshot.jobs(), job -> SavedJob.of(job, snapshot));
        single("endedJobs", Saved.unless(0, input.endedJobs()));
        single("scheduler", seen.scheduler().key());
        single("schedulerVersion", Saved.unless("", seen.version()));
        object("estimates", seen.estimates(), timeBase::format);
        object("plannedNodes", seen.plannedNodes(), hosts -> hosts);
        object("reasons", seen.reasons(), code -> code);
        object("endedStarts", seen.endedStarts(), timeBase::format);
        single("lastPass", Saved.unless("", timeBase.format(seen.lastPass().at())));
        single("lastPassCutShort", Saved.unless(false, seen.lastPass().cutShort()));
        object("evaluated", seen.lastPass().evaluated(), timeBase::format);
        list("atLastPass", seen.lastPass().changed(), job -> SavedJob.of(job, snapshot));
        object("notModelledByJob", seen.notModelled(), remarks -> remarks);
        list("events", seen.events(), event -> SavedEvent.of(event, timeBase));
        single("playhead", Saved.unless("", timeBase.format(seen.focus().at())));
        single("selected", Saved.unless("", seen.focus().job()));
        long span = seen.focus().span();
        single("view", span == 0 ? null : Durations.exact(span));
        single("schedulerParameters", Saved.unless("", seen.parameters()));
        object("configuration", seen.configuration(), value -> value);
        object("otherKeys", seen.otherKeys(), value -> value);
        list("history", seen.past().jobs(), job -> SavedJob.of(job, snapshot));
        single("recordedWaits", Saved.unless(List.of(), seen.past().waits()));
        single("historyWaits", Saved.unless(List.of(), seen.past().earlierWaits()));
        list("warnings", input.warnings(), text -> text);
        list("notModelled", input.notModelled(), text -> text);
        series(input.others());
        out.write("\n}\n");
    }

    private void fabric(Cluster cluster) throws IOException {
        Torus torus = cluster.torus();
        if (torus != null) {
            single("torus", torus.lengths());
            single("smallestBlock", Saved.unless(Wiring.MIDPLANE_NODES, torus.smallestBlock()));
            single("noPassThrough", Saved.unless("", SavedFabric.noPassThrough(torus)));
            object("failedCards", SavedFabric.failedCards(cluster, torus), cards -> cards);
            list("blocks", torus.blocks(), block -> SavedBlock.of(block, cluster, torus));
        }
        Network network = cluster.network();
        String units = network.ofBlocks() ? "baseBlocks" : "switches";
        list(units, network.units(), unit -> SavedFabric.Unit.of(unit, cluster));
        single("blockSizes", network.ofBlocks() ? network.blockSizes() : null);
    }

    private void series(List<Input> others) throws IOException {
        for (int i = 0; i < others.size(); i++) {
            if (i == 0) {
                key("series");
            }
            out.write(i == 0 ? "[\n" : ",");
            new NativeWriter(out).document(others.get(i));
        }
        out.write(others.isEmpty() ? "" : "]");
    }

    private void single(String name, @Nullable Object value) throws IOException {
        if (value != null) {
            key(name);
            out.write(json(value));
        }
    }

    private <T> void list(String name, List<T> items, Function<T, Object> saved) throws IOException {
        lines(name, "[", items, item -> json(saved.apply(item)), "]");
    }

    private <T> void object(String name, Map<String, T> entries, Function<T, Object> saved) throws IOException {
        lines(name, "{", entries.entrySet(), one -> json(one.getKey()) + ": " + json(saved.apply(one.getValue())), "}");
    }

    private <T> void lines(String name, String opening, Collection<T> items, IOFunction<T, String> line, String closing)
            throws IOException {
        if (!items.isEmpty()) {
            key(name);
            String lead = opening;
            for (T item : items) {
                out.write(lead + "\n    " + line.apply(item));
                lead = ",";
            }
            out.write("\n  " + closing);
        }
    }

    private void key(String name) throws IOException {
        out.write((anyField ? "," : "") + "\n  \"" + name + "\": ");
        anyField = true;
    }

    private static String json(Object value) throws IOException {
        return Saved.JSON.writeValueAsString(value);
    }
}

package org.slipway.model.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.Difference;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Snapshot;

/** An {@link Agreement} in words, and as fields for scripts. */
public record AgreementReport(Agreement agreement, Snapshot snapshot) {
    /** The figures, and what is stale. */
    public String verdict() {
        return ("The plan " + agreement.summary() + "."
                        + (agreement.caveat().isEmpty() ? "" : " " + Phrases.capitalised(agreement.caveat()) + ".")
                        + " " + agreement.staleness())
                .strip();
    }

    /** The first decision that differs, a line to each side and one for the cause; no lines if there is none. */
    public List<String> firstDecision() {
        return agreement.disagreements().stream()
                .limit(1)
                .flatMap(first -> Stream.of(
                        "The first decision that differs is job " + first.id() + ", number " + first.place()
                                + " in the queue.",
                        they() + ": " + theirs(first),
                        "Slipway: " + ours(first),
                        "Likeliest cause: " + agreement.cause()))
                .toList();
    }

    private String they() {
        return agreement.scheduler().label();
    }

    private String theirs(Difference one) {
        return one.theirs().describe(snapshot)
                + (one.code().isEmpty() ? "" : " (" + one.code().replace('_', ' ') + ")");
    }

    private String ours(Difference one) {
        return one.ours().describe(snapshot) + " (" + one.reason().label()
                + (one.asOfPass() ? ", as of " + they() + "'s last pass" : "") + ")";
    }

    /** With at most so many of the disagreements that follow the first. */
    public String text(int further) {
        List<String> lines = new ArrayList<>(List.of(verdict()));
        lines.addAll(firstDecision());
        List<Difference> others =
                agreement.disagreements().stream().skip(1).limit(further).toList();
        if (!others.isEmpty()) {
            lines.add("Behind it, and perhaps only because of it:");
        }
        others.forEach(
                one -> lines.add("  job " + one.id() + ": " + they() + " " + theirs(one) + ", Slipway " + ours(one)));
        return String.join("\n", lines);
    }

    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();

        fields.put("agreeing", agreement.agreeing());
        fields.put("compared", agreement.compared());
        fields.put("differing", ids(agreement.differences()));
        fields.put("caveat", agreement.caveat());
        fields.put("withinFiveMinutes", agreement.close());
        fields.put("otherNodes", ids(agreement.of(Difference.Kind.NODES)));
        Map<String, String> stale = new LinkedHashMap<>();
        agreement.stale().forEach(one -> stale.put(one.id(), one.kind().key()));
        fields.put("stale", stale);
        agreement.disagreements().stream().findFirst().ifPresent(first -> fields.put("first", fields(first)));
        fields.put("scheduler", agreement.scheduler().key());
        return fields;
    }

    private Map<String, Object> fields(Difference first) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("job", first.id());
        fields.put("kind", first.kind().key());
        fields.put(
                "observedStart", Rows.time(snapshot.timeBase(), first.theirs().start()));
        fields.put("observedNodes", snapshot.cluster().hostList(first.theirs().nodes()));
        fields.put("observedCode", first.code());
        fields.put("start", Rows.time(snapshot.timeBase(), first.ours().start()));
        fields.put("nodes", snapshot.cluster().hostList(first.ours().nodes()));
        fields.put("reason", first.reason().key());
        fields.put("cause", agreement.cause());
        return fields;
    }

    private static List<String> ids(List<Difference> differences) {
        return differences.stream().map(Difference::id).toList();
    }
}

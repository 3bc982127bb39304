package org.slipway.model.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.Metrics;
import org.slipway.model.study.tune.Tuning;

/** What tuning came to, as tables and as JSON. */
public record TuningReport(Tuning tuning) {
    public Rows metrics() {
        return Rows.of(
                List.of("metric", "before", "after", "change"),
                List.copyOf(tuning.before().keySet()),
                metric -> {
                    double before = tuning.before().getOrDefault(metric, 0.0);
                    double after = tuning.after().getOrDefault(metric, 0.0);
                    return List.of(
                            new Rows.Cell(metric.label(), metric.key()),
                            new Rows.Cell(metric.format(before), before),
                            new Rows.Cell(metric.format(after), after),
                            new Rows.Cell(metric.formatChange(after - before), after - before));
                });
    }

    private Rows turnedDown() {
        return Rows.of(
                List.of("notAdvised", "change", "because"),
                tuning.turnedDown(),
                one -> List.of(tuning.named(one.settings()), one.gain().text(), one.cause()));
    }

    /** What the doctor still finds, and what was turned down. */
    public List<String> remarks() {
        return Stream.concat(
                        tuning.findings().stream().map(finding -> "The doctor still finds this: " + finding),
                        tuning.turnedDown().stream()
                                .map(one -> "Not advised: " + tuning.named(one.settings()) + " ("
                                        + one.gain().text() + "), as " + one.cause() + "."))
                .toList();
    }

    public String basis() {
        return tuning.basis() + " It took " + Phrases.count(tuning.runs(), "run") + ".";
    }

    public Map<String, Object> json() {
        Map<String, String> settings = new LinkedHashMap<>();
        tuning.settings().forEach(value -> settings.put(value.setting().key(), value.text()));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("summary", tuning.sentence());
        fields.put("settings", settings);
        fields.put("before", Metrics.byKey(tuning.before()));
        fields.put("after", Metrics.byKey(tuning.after()));
        fields.put("margin", tuning.gain().margin());
        fields.put("turnedDown", turnedDown());
        fields.put("findings", tuning.findings());
        fields.put("basis", basis());
        return fields;
    }
}

package org.slipway.model.io.slurm.conf;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.slipway.model.io.slurm.fields.ConfFields;
import org.slipway.model.io.slurm.fields.ParameterFields;
import org.slipway.model.io.slurm.records.Listings.ConfigLine;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.schedulers.slurm.Slurm;

/** The lines of Slurm's configuration, and the policy that has been made of them so far. */
final class ConfigReading {
    static final Predicate<String> UNSET = Pattern.compile(
                    "(?i)|\\(null\\)|0|0 min|00:00:00|none|off|infinite|topology/(none|default|flat)")
            .asMatchPredicate();

    final Notes notModelled;
    private final Map<String, ConfigLine> lines;
    private final Notes warnings;
    private final Set<String> asked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private Policy policy = Policy.of(Slurm.PRESET);

    ConfigReading(Map<String, ConfigLine> lines, Notes warnings, Notes notModelled) {
        this.lines = lines;
        this.warnings = warnings;
        this.notModelled = notModelled;
    }

    Policy policy() {
        return policy;
    }

    void set(Setting.Value<?> value) {
        policy = policy.with(value);
    }

    /** The keys that are set and that a reader has asked for. */
    Map<String, String> takenIn() {
        Map<String, String> taken = new LinkedHashMap<>();
        lines.forEach((key, line) -> {
            if (asked.contains(key) && !UNSET.test(line.value())) {
                taken.put(key, line.value());
            }
        });
        return taken;
    }

    /** Notes what is not modelled. Keys below {@code lastLine} are not Slurm's own. */
    void report(long lastLine) {
        lines.forEach((key, line) -> {
            if (!key.isEmpty() && line.at().line() <= lastLine) {
                ConfFields.KEYS.report(key, line.value(), notModelled, Notes.Reach.CLUSTER, "");
            }
        });
        for (Map.Entry<String, FieldTable> list : ParameterFields.BY_KEY) {
            list.getValue().report(SlurmValues.list(value(list.getKey())), notModelled, Notes.Reach.CLUSTER, "");
        }
    }

    /** Whether a key is set. Its value is not taken in. */
    boolean has(String name) {
        ConfigLine line = lines.get(name);
        return line != null && !UNSET.test(line.value());
    }

    String value(String name) {
        asked.add(name);
        ConfigLine line = lines.get(name);
        return line == null || line.value().equals("(null)") ? "" : line.value();
    }

    void read(String name, Function<String, Setting.Value<?>> parser) {
        ConfigLine line = lines.get(name);
        if (!value(name).isEmpty() && line != null) {
            try {
                policy = policy.with(BadInputException.parsing(() -> parser.apply(line.value())));
            } catch (BadInputException e) {
                // Slurm itself falls back to the default for a value that it cannot use.
                warnings.add(line.at() + ": " + e.getMessage() + SlurmConfig.FALLBACK);
            }
        }
    }
}

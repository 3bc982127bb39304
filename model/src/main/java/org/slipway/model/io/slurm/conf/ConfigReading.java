package org.slipway.model.io.slurm.conf;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.records.Listings.ConfigLine;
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
    private final Set<String> noted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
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

    /** The keys that are set, that a reader has asked for, and that are not noted as unmodelled. */
    Map<String, String> takenIn() {
        Map<String, String> taken = new LinkedHashMap<>();
        lines.forEach((key, line) -> {
            if (asked.contains(key) && !noted.contains(key) && !UNSET.test(line.value())) {
                taken.put(key, line.value());
            }
        });
        return taken;
    }

    /** Says what is assumed in place of a key that is not modelled, if it is set. */
    void noteIfSet(String name, String effect) {
        if (!UNSET.test(value(name))) {
            noted.add(name);
            notModelled.add(name + "=" + value(name) + " (" + effect + ")");
        }
    }

    /** The keys that no reader has asked for, each with its line. */
    Stream<Map.Entry<String, ConfigLine>> unasked() {
        return lines.entrySet().stream().filter(line -> !asked.contains(line.getKey()));
    }

    /** Whoever asks for a key answers for it, by modelling it or by noting it. */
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
                warnings.add(line.at() + ": " + e.getMessage() + "; the default is used");
            }
        }
    }
}

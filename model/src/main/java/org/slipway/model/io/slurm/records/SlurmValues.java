package org.slipway.model.io.slurm.records;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Node;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** The small notations inside Slurm's fields. */
public final class SlurmValues {
    /** A generic resource, such as {@code gpu:a100:4}. The type may be empty. */
    public record Gres(String name, String type, long count) {
        public boolean isGpu() {
            return name.equals("gpu");
        }
    }

    private static final Set<String> DOWN =
            Set.of("DOWN", "FUTURE", "INVAL", "INVALID", "INVALID_REG", "UNKNOWN", "ERROR");
    private static final Set<String> DRAINED = Set.of("DRAIN", "DRAINED", "DRAINING", "FAIL", "FAILING");
    private static final Pattern COUNT = Pattern.compile("(\\d{1,10}(?:\\.\\d+)?)([KMG]?)", Pattern.CASE_INSENSITIVE);
    private static final Pattern MARKS = Pattern.compile("[^A-Z_+]");
    private static final Pattern DETAIL = Pattern.compile("\\([^)]*\\)?");

    private static final Pattern FROM_NOW = Pattern.compile("now\\+(\\d{1,7})(second|minute|hour|day|week)s?");

    /** As Slurm sorts hosts: {@code n9} before {@code n10}. */
    public static final Comparator<String> HOST_ORDER = Comparator.comparing(
                    (String host) -> StringUtils.stripEnd(host, "0123456789"))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private SlurmValues() {}

    /** A whole number, which Slurm may shorten to {@code 2K}. */
    public static int count(String text) {
        long count = amount(text);
        if (count > Integer.MAX_VALUE) {
            throw new BadInputException("'" + text + "' is too large");
        }
        return (int) count;
    }

    /** The first of some texts that is not empty, as a count; 0 if all are. */
    public static int firstCount(String... texts) {
        return count(StringUtils.defaultIfEmpty(StringUtils.firstNonEmpty(texts), "0"));
    }

    public static long amount(String text) {
        // A large cluster has a million of these, nearly all plain.
        if (text.length() <= 10 && StringUtils.isNumeric(text) && StringUtils.isAsciiPrintable(text)) {
            return Long.parseLong(text);
        }
        Matcher count = COUNT.matcher(text);
        if (!count.matches()) {
            throw new BadInputException("'" + text + "' is not a number");
        }
        int power = count.group(2).isEmpty() ? 0 : "KMG".indexOf(count.group(2).toUpperCase(Locale.ROOT)) + 1;
        return Math.round(Double.parseDouble(count.group(1)) * Math.pow(1024, power));
    }

    /** A time limit, or {@link Times#FOREVER}. */
    public static long limit(String text) {
        boolean none = text.equalsIgnoreCase("UNLIMITED") || text.equalsIgnoreCase("INFINITE") || text.equals("-1");
        long seconds = none ? 0 : Durations.parse(text, Times.MINUTE);
        return seconds == 0 ? Times.FOREVER : Times.ceiling(seconds, Times.MINUTE);
    }

    /** The words of a node's state, without the marks that stand for some of them. */
    public static List<String> stateWords(String text) {
        return List.of(
                StringUtils.split(MARKS.matcher(text.toUpperCase(Locale.ROOT)).replaceAll(""), '+'));
    }

    public static Node.State nodeState(String text) {
        List<String> flags = stateWords(text);
        // A node that is powering up has not answered yet, and is not lost.
        boolean silent = (flags.contains("NOT_RESPONDING") || text.contains("*"))
                && flags.stream().noneMatch(flag -> flag.startsWith("POWER"));
        if (silent || flags.stream().anyMatch(DOWN::contains)) {
            return Node.State.DOWN;
        }
        return flags.stream().anyMatch(DRAINED::contains) ? Node.State.DRAINED : Node.State.UP;
    }

    public static List<String> list(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(",", -1));
    }

    /** Reads every release's spelling: {@code gpu:2}, {@code gres:gpu:a100:4}, {@code gres/gpu=2}, {@code gpu:4(S:0)}. */
    public static List<Gres> gres(String text) {
        List<Gres> all = new ArrayList<>();
        for (String item : list(DETAIL.matcher(text).replaceAll(""))) {
            List<String> parts =
                    new ArrayList<>(List.of(item.replaceFirst("^gres[:/]", "").split("[:=]", -1)));
            parts.remove("no_consume");
            boolean counted = parts.size() > 1
                    && COUNT.matcher(parts.get(parts.size() - 1)).matches();
            long count = counted ? amount(parts.remove(parts.size() - 1)) : 1;
            if (!parts.isEmpty()) {
                all.add(new Gres(parts.get(0), parts.size() > 1 ? parts.get(1) : "", count));
            }
        }
        return all;
    }

    public static int gpus(String text) {
        long all =
                gres(text).stream().filter(Gres::isGpu).mapToLong(Gres::count).sum();
        return (int) Math.min(1 << 20, all);
    }

    /** The one type of all the GPUs, or empty. */
    public static String gpuType(String text) {
        Stream<Gres> gpus = gres(text).stream().filter(Gres::isGpu);
        List<String> types = gpus.map(Gres::type).distinct().toList();
        return types.size() == 1 ? types.get(0) : "";
    }

    /** One amount of a list such as {@code cpu=4,mem=8G}, or empty. */
    public static String tres(String text, String name) {
        for (String item : list(text)) {
            if (item.startsWith(name) && item.startsWith("=", name.length())) {
                return item.substring(name.length() + 1);
            }
        }
        return "";
    }

    /** Reads {@code solver:2,matlab}, and of {@code a|b} the first. */
    public static Map<String, Integer> licences(String text) {
        Map<String, Integer> licences = new HashMap<>();
        if (text.isEmpty()) {
            return licences;
        }
        for (String item : list(text.replace(';', ',').replaceFirst("\\|.*", ""))) {
            String[] parts = item.split("[:*=]", 2);
            licences.merge(parts[0], parts.length > 1 ? count(parts[1]) : 1, Integer::sum);
        }
        return licences;
    }

    /** A time as commands take it, such as {@code now+2hours} or {@code tomorrow}. */
    public static long time(String text, Snapshot snapshot) {
        Matcher offset = FROM_NOW.matcher(text.toLowerCase(Locale.ROOT));
        if (!offset.matches()) {
            return snapshot.timeBase().parse(text, snapshot.now());
        }
        long unit = offset.group(2).equals("week")
                ? 7 * Times.DAY
                : Durations.parse("1" + offset.group(2).charAt(0), 1);
        return snapshot.now() + Long.parseLong(offset.group(1)) * unit;
    }
}

package org.slipway.model.resource;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;

/** A kind of thing that jobs take from nodes. There is one object for each name. */
public final class Resource implements Comparable<Resource> {
    private static final Map<String, Resource> BY_NAME = new ConcurrentHashMap<>();

    private static final Pattern NAME = Pattern.compile("(?!((core|cpu|gpu)s?|mem(ory)?)$)[a-z][a-z0-9_.-]{0,63}");

    public static final Resource CORES = standard("cores", 0);
    public static final Resource GPUS = standard("GPUs", 1);
    public static final Resource MEMORY = standard("memory", 2);

    /** Those that every amount has a place for. */
    public static final List<Resource> STANDARD = List.of(CORES, GPUS, MEMORY);

    private final String label;

    /** Its place in {@link #STANDARD}, or -1. */
    final int place;

    /** The kind of which it is one type, or itself. */
    private final Resource family;

    private Resource(String label, int place, @Nullable Resource family) {
        this.label = label;
        this.place = place;
        this.family = family == null ? this : family;
    }

    private static Resource standard(String label, int place) {
        return BY_NAME.computeIfAbsent(label.toLowerCase(Locale.ROOT), name -> new Resource(label, place, null));
    }

    /** Any other thing that is counted in whole units, such as {@code fpga}, or one type, such as {@code gpu:a100}. */
    public static Resource generic(String name) {
        String[] parts = name.split(":", 2);
        if (parts.length == 2 && !parts[1].isEmpty()) {
            return (parts[0].equals("gpu") ? GPUS : generic(parts[0])).ofType(parts[1]);
        }
        if (!canName(name)) {
            throw new BadInputException(
                    "'" + name
                            + "' cannot name a generic resource; use a word in lower case, such as fpga, and give cores, memory and GPUs in their own fields");
        }
        return BY_NAME.computeIfAbsent(name, key -> new Resource(name, -1, null));
    }

    public static boolean canName(String name) {
        return NAME.matcher(name).matches();
    }

    /** One type of this kind, or with no name the kind itself. Whoever has or holds the type has as much of the kind. */
    public Resource ofType(String type) {
        String name = (this == GPUS ? "gpu" : label) + ":" + type.toLowerCase(Locale.ROOT);
        return type.isEmpty() ? this : BY_NAME.computeIfAbsent(name, key -> new Resource(name, -1, this));
    }

    public Resource family() {
        return family;
    }

    public boolean isType() {
        return family != this;
    }

    /** Such as {@code a100}; empty for a whole kind. */
    public String type() {
        return isType() ? label.substring(label.indexOf(':') + 1) : "";
    }

    public String label() {
        return label;
    }

    /** One of it, for people: {@code core}, {@code a100 GPU}, {@code GPU shard}. */
    public String unit() {
        return this == MEMORY ? "MB" : describe(1).substring("1 ".length());
    }

    /** Much of it, for people: {@code cores}, {@code a100 GPUs}, {@code GPU shards}. */
    public String plural() {
        return this == MEMORY ? label : describe(2).substring("2 ".length());
    }

    public boolean isGeneric() {
        return place < 0;
    }

    /** An amount with its unit, for people. */
    public String describe(long amount) {
        if (this == MEMORY) {
            return Memory.brief(amount);
        }
        if (isType()) {
            return family.describe(amount).replaceFirst(" ", Matcher.quoteReplacement(" " + type() + " "));
        }
        if (label.equals("shard")) {
            return String.format(Locale.ROOT, "%,d GPU %s", amount, amount == 1 ? label : "shards");
        }
        return String.format(
                Locale.ROOT,
                "%,d %s",
                amount,
                amount == 1 && !isGeneric() ? label.substring(0, label.length() - 1) : label);
    }

    /** The standard kinds first, and then the others by name. */
    @Override
    public int compareTo(Resource other) {
        return place != other.place ? Integer.compareUnsigned(place, other.place) : label.compareTo(other.label);
    }

    @Override
    public String toString() {
        return label;
    }
}

package org.slipway.model.resource;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slipway.model.message.BadInputException;

/** A kind of thing that jobs take from nodes. There is one object for each name. */
public final class Resource implements Comparable<Resource> {
    private static final Map<String, Resource> BY_NAME = new ConcurrentHashMap<>();

    public static final Resource CORES = standard("cores", 0);
    public static final Resource GPUS = standard("GPUs", 1);
    public static final Resource MEMORY = standard("memory", 2);

    /** Those that every amount has a place for. */
    public static final List<Resource> STANDARD = List.of(CORES, GPUS, MEMORY);

    private final String label;

    /** Its place in {@link #STANDARD}, or -1. */
    final int place;

    private Resource(String label, int place) {
        this.label = label;
        this.place = place;
    }

    private static Resource standard(String label, int place) {
        return BY_NAME.computeIfAbsent(label.toLowerCase(Locale.ROOT), name -> new Resource(label, place));
    }

    /** Any other thing that is counted in whole units, such as {@code fpga}. */
    public static Resource generic(String name) {
        if (!name.matches("[a-z][a-z0-9_.:-]{0,63}") || name.matches("(core|cpu|gpu)s?|mem(ory)?")) {
            throw new BadInputException(
                    "'" + name
                            + "' cannot name a generic resource; use a word in lower case, such as fpga, and give cores, memory and GPUs in their own fields");
        }
        return BY_NAME.computeIfAbsent(name, key -> new Resource(name, -1));
    }

    public String label() {
        return label;
    }

    public boolean isGeneric() {
        return place < 0;
    }

    /** An amount with its unit, for people. */
    public String describe(long amount) {
        if (this == MEMORY) {
            return Memory.brief(amount);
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

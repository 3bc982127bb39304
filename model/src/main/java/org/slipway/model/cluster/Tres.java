package org.slipway.model.cluster;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;

/** A trackable resource: what a limit, a weight or a charge can be on, such as {@code cpu} or {@code gres/gpu:h100}. */
public final class Tres {
    private static final String DEVICE = "gres/";
    private static final String LICENCE = "license/";

    public static final Tres CORES = new Tres("cpu", Resource.CORES);
    public static final Tres MEMORY = new Tres("mem", Resource.MEMORY);
    public static final Tres GPUS = new Tres("gres/gpu", Resource.GPUS);
    public static final Tres NODES = new Tres("node", null);

    /** The weighted sum of the others, by the weights of the job's partition. */
    public static final Tres BILLING = new Tres("billing", null);

    private final String name;
    private final @Nullable Resource kind;

    private Tres(String name, @Nullable Resource kind) {
        this.name = name;
        this.kind = kind;
    }

    public static Tres named(String text) {
        String name = text.strip().toLowerCase(Locale.ROOT);
        if (!name.matches("cpu|mem|node|billing|energy|vmem|pages|(gres|license|bb|fs|ic)/[\\w@.:+-]{1,100}")) {
            throw new BadInputException(
                    "'" + text + "' is not cpu, mem, node, billing, gres/NAME, gres/NAME:TYPE or license/NAME");
        }
        return Stream.of(CORES, MEMORY, GPUS, NODES, BILLING)
                .filter(one -> one.name.equals(name))
                .findFirst()
                .orElseGet(() -> new Tres(name, name.startsWith(DEVICE) ? device(name) : null));
    }

    private static @Nullable Resource device(String name) {
        try {
            return Resource.generic(name.substring(DEVICE.length()));
        } catch (BadInputException e) {
            // No node can have it then, and it is reported as not counted.
            return null;
        }
    }

    /** The kind that nodes have of it, if they have. */
    public @Nullable Resource kind() {
        return kind;
    }

    public boolean isDevice() {
        return name.startsWith(DEVICE);
    }

    public boolean isLicence() {
        return name.startsWith(LICENCE);
    }

    /** Whether a plan knows how much of it a job has. It does not know energy or burst buffers, for example. */
    public boolean counted() {
        return kind != null || isLicence() || equals(NODES) || equals(BILLING);
    }

    /** How many of some licences are this. */
    public long among(Map<String, Integer> licences) {
        return licences.entrySet().stream()
                .filter(one -> name.equalsIgnoreCase(LICENCE + one.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** How much some nodes have; of a licence, the whole cluster's. Billing is left to {@link TresWeights}. */
    public long on(NodeSet nodes, Cluster cluster) {
        return kind != null ? cluster.total(kind, nodes) : equals(NODES) ? nodes.size() : among(cluster.licences());
    }

    /** One of it, for people. */
    public String unit() {
        return switch (name) {
            case "cpu" -> "core";
            case "mem" -> "MB";
            case "gres/gpu" -> "GPU";
            case "billing" -> "billing unit";
            default ->
                isLicence()
                        ? name.substring(LICENCE.length()) + " licence"
                        : name.replaceFirst("^gres/gpu:(.*)", "$1 GPU").replaceFirst("^gres/(.*)", "$1 unit");
        };
    }

    public String describe(long amount) {
        return equals(MEMORY) ? Memory.brief(amount) : Phrases.count(amount, unit());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tres that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}

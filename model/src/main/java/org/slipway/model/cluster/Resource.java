package org.slipway.model.cluster;

import java.util.Locale;

/** One of the things that jobs take from nodes. */
public enum Resource {
    CORES("cores"),
    GPUS("GPUs"),
    MEMORY("memory");

    private final String label;

    Resource(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    public long of(Resources resources) {
        return switch (this) {
            case CORES -> resources.cores();
            case GPUS -> resources.gpus();
            case MEMORY -> resources.memoryMb();
        };
    }

    /** An amount with its unit, for people. */
    public String describe(long amount) {
        if (this == MEMORY) {
            return Memory.brief(amount);
        }
        return String.format(
                Locale.ROOT, "%,d %s", amount, amount == 1 ? label.substring(0, label.length() - 1) : label);
    }
}

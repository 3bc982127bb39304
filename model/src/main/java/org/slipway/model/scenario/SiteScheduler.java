package org.slipway.model.scenario;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;

/** The scheduler that an input comes from, which need not be the one whose rules plan it. */
public enum SiteScheduler {
    SLURM("Slurm", true),
    MAUI("Maui", true),
    MOAB("Moab", false),
    /** That of PBS Pro and OpenPBS, whose files do not tell the two apart. */
    PBS_PRO("PBS", true);

    private final String label;
    private final boolean modelled;

    SiteScheduler(String label, boolean modelled) {
        this.label = label;
        this.modelled = modelled;
    }

    public static SiteScheduler parse(String key) {
        return Stream.of(values())
                .filter(one -> one.key().equals(key))
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("'" + key + "' is not a scheduler; write slurm, maui, moab or pbspro"));
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace("_", "");
    }

    public String label() {
        return label;
    }

    public boolean modelled() {
        return modelled;
    }

    /** Whose rules plan in its place, as a clause; empty if Slipway has its own. */
    public Optional<String> standIn(Policy policy) {
        return Optional.of("Slipway has no model of " + label + "'s own scheduler, and plans by the rules of the "
                        + policy.preset().key() + " preset")
                .filter(any -> !modelled);
    }
}

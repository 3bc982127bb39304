package org.slipway.model.explain.idle;

/** Why a core or a device is idle. The first that applies to its node is the one that counts. */
public enum Idleness {
    DRAINED("drained", "Drained", "The node is drained or down, or inside an advance reservation."),
    STRANDED(
            "stranded",
            "Stranded",
            "The node's jobs leave the rest unusable: too few cores or too little memory, a divided GPU, the wrong socket, or a node kept for one user or label."),
    RESERVED(
            "reserved",
            "Kept for a waiting job",
            "A job that could use the node is waiting for more room, or for its promised start."),
    LIMITED(
            "limited",
            "Blocked by limits",
            "The only jobs that could use the node are held back by a limit, a licence or a throttle."),
    NO_DEMAND("noDemand", "No demand", "No job that is ready to start could use it.");

    private final String key;
    private final String label;
    private final String help;

    Idleness(String key, String label, String help) {
        this.key = key;
        this.label = label;
        this.help = help;
    }

    /** As scripts see it. */
    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public String help() {
        return help;
    }
}

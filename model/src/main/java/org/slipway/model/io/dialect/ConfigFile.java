package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Optional;
import org.slipway.model.policy.Setting;

/** A scheduler's configuration file, as one {@link Reconfiguration} changes it. */
public interface ConfigFile {
    String name();

    /** What puts some of its lines in force. */
    String reload(List<String> lines);

    /** For a value that the step sets. */
    Wording setting(Setting.Value<?> value);

    /** For one that is set by a command, and not in the file. */
    default Wording command(Setting.Value<?> value) {
        return Wording.NONE;
    }

    /** For the nodes and the partitions that the step adds, and the nodes that it redefines. */
    default Wording nodes() {
        return Wording.NONE;
    }

    /** Puts a line into the text of the file, and returns whether it found the place. */
    default boolean put(String line, List<String> text) {
        return false;
    }

    /** The line that makes a command outlast a reload, if it needs one. */
    default Optional<String> lasting(String command) {
        return Optional.empty();
    }
}

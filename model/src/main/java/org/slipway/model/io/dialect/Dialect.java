package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Snapshot;

/** The files and the commands of one scheduler or resource manager. Nothing is ever run. */
public interface Dialect {
    /**
     * A scheduler's configuration file, as a scenario changes it.
     *
     * @param reload what puts a change in force
     * @param line gives a changed setting its value, if the scheduler has that setting
     * @param nodes the lines for nodes that were added
     */
    record ConfigFile(String name, String reload, Function<Setting<?>, Optional<String>> line, List<String> nodes) {}

    /** Whether a file that begins so is one of its own, of that kind. */
    boolean recognises(FileKind kind, String head);

    /** For the files of one input. */
    Reader reader(Evidence evidence);

    /** What becomes of each field, flag and state that its readers can meet. */
    default List<FieldTable> fieldTables() {
        return List.of();
    }

    /** The edits that a command stands for, given the snapshot that they will apply to; empty for another's program. */
    Optional<List<Edit>> parse(List<String> words, Snapshot snapshot);

    /** Empty for an edit that it has no command for. */
    Optional<String> print(Edit edit, Snapshot snapshot);

    /** The line of configuration that makes an edit, where no command does. */
    default Optional<String> configure(Edit edit) {
        return Optional.empty();
    }

    /** Empty unless it can be the scheduler of {@code base}. The site's own {@code parameters} are to be kept. */
    default Optional<ConfigFile> configFile(
            Snapshot base, Snapshot edited, List<Setting<?>> changed, String parameters) {
        return Optional.empty();
    }
}

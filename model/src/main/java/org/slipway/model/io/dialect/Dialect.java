package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Optional;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Snapshot;

/** The files and the commands of one scheduler or resource manager. Nothing is ever run. */
public interface Dialect {
    /** Whether a file that begins so is one of its own, of that kind. */
    boolean recognises(FileKind kind, String head);

    /** Whether a file holds only a policy, which can be tried on any machine and jobs. */
    default boolean isPolicy(String head) {
        return false;
    }

    /** Whether one of its files, which begins so, takes in another by its name. That one may then hold anything. */
    default boolean includes(String head, String file) {
        return false;
    }

    /** How its scheduler's configuration file differs from a site; empty for any other file. */
    default Optional<Differences> compare(Input site, Source file) {
        return Optional.empty();
    }

    /** For the files of one input. */
    Reader reader(Evidence evidence);

    /** What becomes of each field, flag and state that its readers can meet. */
    default List<FieldTable> fieldTables() {
        return List.of();
    }

    /** The edits that a command stands for, given the snapshot that they will apply to; empty for another's program. */
    Optional<List<Edit>> parse(List<String> words, Snapshot snapshot);

    /** The command for an edit that is made to a snapshot, at a site of which {@code seen} is known. */
    Wording print(Edit edit, Snapshot snapshot, Observations seen);

    /** The line of configuration that makes an edit, where no command does. */
    default Optional<String> configure(Edit edit) {
        return Optional.empty();
    }

    /** Empty unless it can be the site's scheduler. */
    default Optional<ConfigFile> configFile(Reconfiguration step) {
        return Optional.empty();
    }
}

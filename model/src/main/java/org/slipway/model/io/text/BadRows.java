package org.slipway.model.io.text;

import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/**
 * The rows of a history that cannot be read. Each costs only itself, with a warning that says where and why. A file
 * with more bad rows than good ones is of another form than was thought, and is refused at the first.
 */
public final class BadRows {
    /** So many warnings give their cause. */
    private static final int EXPLAINED = 10;

    /** With so many bad rows, there is no need to read on to see that they are most. */
    private static final int ENOUGH = 1000;

    private final Notes warnings;
    private @Nullable BadInputException first;
    private long good;
    private long bad;

    public BadRows(Notes warnings) {
        this.warnings = warnings;
    }

    /** Reads one row. */
    public void attempt(Source source, int line, Runnable reading) {
        try {
            reading.run();
            good++;
        } catch (BadInputException | IllegalArgumentException e) {
            add(new Location(source.name(), line), e);
        }
    }

    public void add(Location at, RuntimeException refusal) {
        BadInputException located = BadInputException.reworded(refusal, at::bad);
        first = first == null ? located : first;
        if (++bad <= EXPLAINED) {
            warnings.add("A row is left out: " + located.getMessage());
        } else {
            warnings.add("More rows that cannot be read are left out", at.toString());
        }
        if (bad >= ENOUGH) {
            finish();
        }
    }

    /** Refuses the file if most of its rows were bad. */
    public void finish() {
        if (first != null && bad > good) {
            throw first;
        }
    }
}

package org.slipway.model.message;

import java.util.function.Supplier;

/** A line of a file, which a fact that was read there carries so that a later refusal can name it. */
public record Location(String source, long line) {
    public BadInputException bad(String cause) {
        return new BadInputException(source, line, cause);
    }

    /** Runs a step whose refusal of a value is about this line. */
    public <T> T check(Supplier<T> step) {
        return BadInputException.reworded(step, this::bad);
    }

    public void run(Runnable step) {
        check(() -> {
            step.run();
            return this;
        });
    }

    @Override
    public String toString() {
        return source + ":" + line;
    }
}

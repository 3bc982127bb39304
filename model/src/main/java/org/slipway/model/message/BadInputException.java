package org.slipway.model.message;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/**
 * The one error that a user can put right. Its message gives the cause and, once it is located, the file and line or
 * the option at fault. Code that checks a value throws the cause alone, and whoever read the value adds its {@link Location}.
 */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean located;

    public BadInputException(String cause) {
        super(cause);
        located = false;
    }

    public BadInputException(String cause, Exception origin) {
        super(cause, origin);
        located = false;
    }

    public BadInputException(String source, String cause) {
        super(source + ": " + cause);
        located = true;
    }

    public BadInputException(String source, long line, String cause) {
        this(source + ":" + line, cause);
    }

    /** Runs a step whose refusal is about a whole file, or an option. */
    public static <T> T in(String source, Supplier<T> step) {
        return reworded(step, cause -> new BadInputException(source, cause));
    }

    /** Runs a step whose refusal should name its subject, such as a column, and has yet to be located. */
    public static <T> T about(String subject, Supplier<T> step) {
        return reworded(step, cause -> new BadInputException(subject + ": " + cause));
    }

    /** Runs a step that hands a user's text to a library, such as a path or a regular expression. */
    public static <T> T parsing(Supplier<T> step) {
        return reworded(step, BadInputException::new);
    }

    /** Runs a step that parses text, and makes an error from the cause if it refuses. */
    public static <T> T reworded(Supplier<T> step, Function<String, BadInputException> error) {
        try {
            return step.get();
        } catch (BadInputException | IllegalArgumentException e) {
            throw reworded(e, error);
        }
    }

    /**
     * An error made from the cause of a refusal, unless that is located already: the innermost place is the most exact.
     * Libraries refuse text with {@link IllegalArgumentException}, which is the user's fault only while text is parsed.
     */
    public static BadInputException reworded(RuntimeException refusal, Function<String, BadInputException> error) {
        return refusal instanceof BadInputException bad && bad.located
                ? bad
                : error.apply(String.valueOf(refusal.getMessage()));
    }

    public static BadInputException of(String source, IOException failure) {
        return new BadInputException(source, describe(failure));
    }

    private static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof EOFException) {
            return "the compressed file is cut off; copy it again";
        }
        if (failure instanceof ZipException) {
            return "the compressed file is damaged (" + failure.getMessage() + ")";
        }
        return String.valueOf(
                failure instanceof FileSystemException system && system.getReason() != null
                        ? system.getReason()
                        : failure.getMessage());
    }
}

package org.slipway.model.message;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** Input that cannot be used. Its message names the file, the line where there is one, and the cause. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String source, String cause) {
        super(source + ": " + cause);
    }

    public BadInputException(String source, long line, String cause) {
        this(source + ":" + line, cause);
    }

    /** Runs a step whose refusal of a value is about the given line. */
    public static <T> T at(String source, long line, Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(source, line, String.valueOf(e.getMessage()));
        }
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

package org.slipway.model.io.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.slipway.model.message.BadInputException;

/** Writes a file so that a failure or a crash leaves its earlier content whole. */
public final class AtomicFile {
    /** Writes the content, and leaves the stream open. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    public static void write(Path file, Content content) {
        try {
            if (Files.isDirectory(file)) {
                throw new BadInputException(file.toString(), "this is a folder; name a file to write");
            }
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or a device cannot be replaced, and has nothing to lose.
                try (OutputStream out = Files.newOutputStream(file)) {
                    content.writeTo(out);
                }
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
            }
        } catch (IOException e) {
            throw BadInputException.of("cannot write " + file, e);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        removeAbandonedDrafts(file);
        String writer = ProcessHandle.current().pid() + "." + UUID.randomUUID();
        Path draft = file.resolveSibling("." + file.getFileName() + "." + writer + ".part");
        draft.toFile().deleteOnExit();
        try {
            if (Files.exists(file)) {
                // Carries over the permissions, which may keep the users' names private.
                Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            }
            try (FileChannel channel = FileChannel.open(
                    draft, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
                content.writeTo(out);
                out.flush();
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** A process that is killed outright leaves its draft, so the next save of that file clears it away. */
    private static void removeAbandonedDrafts(Path file) {
        Pattern drafts = Pattern.compile(
                Pattern.quote("." + file.getFileName() + ".") + "(?:(\\d{1,18})\\.)?[\\da-f-]{36}\\.part");
        File[] siblings = requireNonNull(file.getParent()).toFile().listFiles();
        for (File sibling : requireNonNullElse(siblings, new File[0])) {
            Matcher draft = drafts.matcher(sibling.getName());
            if (draft.matches()
                    && Optional.ofNullable(draft.group(1))
                            .map(Long::valueOf)
                            .flatMap(ProcessHandle::of)
                            .isEmpty()) {
                FileUtils.deleteQuietly(sibling);
            }
        }
    }
}

package org.slipway.model.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/**
 * One login to a host for a series of captures, so that a password or a second factor is asked for once. Where there is no
 * terminal, ssh puts its questions to a script, which hands them on. An answer goes back through a pipe, and never onto the disk.
 */
public final class SshLogin implements AutoCloseable {
    private static final String ASKPASS = """
#!/bin/sh
cd "$(dirname "$0")" && rm -f answer && mkfifo answer && exec 3<>answer || exit 1
printf %s "$1" >draft && mv draft question
IFS= read -r reply <&3
case $reply in +*) printf '%s\\n' "${reply#+}" ;; *) exit 1 ;; esac
""";
    private static final int PATIENCE_SECONDS = 5;

    private final List<String> ssh;
    private final String host;
    private final Path folder;
    private final List<String> sharing;

    /**
     * @param ssh the program, with any options of its own
     * @param idle for how many seconds the connection outlasts a capture
     */
    public SshLogin(List<String> ssh, String host, long idle) {
        this.ssh = ssh;
        this.host = Capture.checked(host);
        try {
            folder = Files.createTempDirectory("slipway");
            Files.writeString(folder.resolve("askpass"), ASKPASS).toFile().setExecutable(true);
            // A connection that the user already shares may have been opened with a second factor, and is not to be
            // passed over.
            boolean shared = SystemUtils.IS_OS_WINDOWS
                    || ask(List.of("-G")).lines().anyMatch(line -> line.startsWith("controlpath "));
            sharing = shared
                    ? List.of()
                    : List.of(
                            "-oControlMaster=auto",
                            "-oControlPath=" + folder.resolve("socket"),
                            "-oControlPersist=" + idle);
        } catch (IOException e) {
            throw BadInputException.of("cannot run ssh", e);
        }
        // A watch is usually ended by a signal.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Its questions go to the terminal. */
    public Capture capture(long timeout) {
        return new Capture(command(List.of()), timeout);
    }

    /** Its questions wait for {@link #answer}. */
    public Capture askingCapture(long timeout) {
        List<String> asking = List.of("env", "SSH_ASKPASS=" + folder.resolve("askpass"), "SSH_ASKPASS_REQUIRE=force");
        return new Capture(command(SystemUtils.IS_OS_WINDOWS ? List.of() : asking), timeout);
    }

    private List<String> command(List<String> before) {
        return Stream.of(before, ssh, sharing, Capture.onHost(host))
                .flatMap(List::stream)
                .toList();
    }

    /** Puts ssh's question to the user, if it has one. An empty answer declines. */
    public void answer(Function<String, Optional<String>> user) {
        Path question = folder.resolve("question");
        if (Files.exists(question)) {
            // Opened for reading too, a pipe does not wait for a reader that may have gone.
            try (RandomAccessFile pipe =
                    new RandomAccessFile(folder.resolve("answer").toFile(), "rw")) {
                String asked = Source.of(question).head();
                Files.delete(question);
                pipe.write((user.apply(asked).map(text -> "+" + text).orElse("-") + "\n").getBytes(UTF_8));
            } catch (IOException e) {
                throw BadInputException.of("cannot answer ssh", e);
            }
        }
    }

    /** Runs ssh for something that needs no login. */
    private String ask(List<String> options) throws IOException {
        Path said = folder.resolve("said");
        List<String> command = Stream.of(ssh, options, List.of("--", host))
                .flatMap(List::stream)
                .toList();
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(said.toFile())
                .start();
        process.onExit()
                .completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroy();
        return Source.of(said).head();
    }

    @Override
    public void close() {
        try {
            if (Files.exists(folder.resolve("socket"))) {
                ask(List.of("-S", folder.resolve("socket").toString(), "-O", "exit"));
            }
        } catch (IOException e) {
            System.getLogger("slipway").log(System.Logger.Level.DEBUG, "the connection is left to time out", e);
        }
        FileUtils.deleteQuietly(folder.toFile());
    }
}

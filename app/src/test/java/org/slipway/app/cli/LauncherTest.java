package org.slipway.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher chooses Java's flags before Java starts, so it has its own list of the subcommands. */
@EnabledOnOs(OS.LINUX)
class LauncherTest {
    /** In place of Java, {@code echo} shows what it would be given. */
    private static final String SCRIPT = """
            source "$0"
            require_system() { :; }
            archive_window_classes() { :; }
            command_flags=(-command) window_flags=(-window)
            DISPLAY=:9 launch echo lib "$@"
            """;

    @TempDir
    Path folder;

    private String launched(String first) throws IOException {
        String launcher = Path.of("../installer/launch.sh").toAbsolutePath().toString();
        Process bash = new ProcessBuilder("bash", "-c", SCRIPT, launcher, first)
                .directory(folder.toFile())
                .start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).strip();
    }

    @Test
    void withADisplayNoSubcommandIsTakenForTheWindow() {
        assertThat(SlipwayCommand.names())
                .contains("plan", "tune")
                .allSatisfy(command ->
                        assertThat(launched(command)).contains(" -command ").endsWith(" " + command));
    }

    @Test
    void aFolderThatIsNamedAfterALaterSubcommandStillOpens() {
        assertThat(List.of("capture", "backtest", "replay", "tune", "maintain", "purchase"))
                .allSatisfy(name -> {
                    Files.createDirectory(folder.resolve(name));
                    assertThat(launched(name)).contains(" -window ").endsWith(" ./" + name);
                });
    }
}

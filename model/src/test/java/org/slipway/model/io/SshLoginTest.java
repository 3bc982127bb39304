package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SshLoginTest {
    @TempDir
    Path folder;

    /** Asks as ssh does, and then plays a login node. */
    private SshLogin login(String configuration) throws IOException {
        Path ssh = Files.writeString(folder.resolve("ssh"), """
case $1 in -G) echo 'CONFIGURATION'; exit ;; esac
[ "$("$SSH_ASKPASS" 'Password:')" = ' p"a$s\\ ' ] && [ "$("$SSH_ASKPASS" 'Code:')" = 123 ] || { echo 'Permission denied' >&2; exit 255; }
{ echo 'scontrol() { for last; do :; done; cat "CAPTURE/$last.txt"; }'; cat; } | sh -s
""".replace("CONFIGURATION", configuration).replace(
                "CAPTURE",
                Path.of("src/test/resources/capture").toAbsolutePath().toString()));
        return new SshLogin(List.of("sh", ssh.toString()), "login1", 60);
    }

    private void capture(SshLogin login, Function<String, Optional<String>> user) {
        login.askingCapture(30)
                .repeat(folder.resolve("out"), 1, 0, share -> login.answer(user), taken -> {}, Assertions::fail);
    }

    @Test
    void aPasswordAndASecondFactorAreAskedForAndHandedOnAsTyped() throws IOException {
        try (SshLogin login = login("user me")) {
            capture(login, question -> Optional.of(question.equals("Password:") ? " p\"a$s\\ " : "123"));
            assertThat(login.capture(1).shell()).contains("-oControlMaster=auto");
        }
        assertThat(Inputs.open(folder.resolve("out").toString())
                        .snapshot()
                        .job("7")
                        .name())
                .isEqualTo("md");
    }

    @Test
    void decliningFailsTheCaptureAndTheUsersOwnSharedConnectionIsKept() throws IOException {
        try (SshLogin login = login("controlpath /home/me/.ssh/shared")) {
            assertThatThrownBy(() -> capture(login, question -> Optional.empty()))
                    .hasMessageContaining("Permission denied");
            assertThat(login.capture(1).shell()).noneMatch(word -> word.contains("Control"));
        }
    }
}

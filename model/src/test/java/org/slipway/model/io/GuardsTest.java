package org.slipway.model.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.slipway.model.message.BadInputException;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

class GuardsTest {
    private static final Path CAPTURE = Path.of("src/test/resources/capture");

    @TempDir
    Path folder;

    private <E extends ArchiveEntry> void pack(ArchiveOutputStream<E> archive, String prefix) throws IOException {
        try (archive;
                Stream<Path> files = Files.list(CAPTURE)) {
            for (Path file : files.toList()) {
                archive.putArchiveEntry(archive.createArchiveEntry(file, prefix + file.getFileName()));
                archive.write(file);
                archive.closeArchiveEntry();
            }
        }
    }

    @Test
    void anArchiveReadsLikeItsFolderAndWritesNothing() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        pack(new ZipArchiveOutputStream(inner.resolve("a.zip")), "../capture/");
        pack(new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(inner.resolve("a.tgz")))), "./");
        for (String name : List.of("a.zip", "a.tgz")) {
            assertThat(Inputs.open(inner.resolve(name).toString()).snapshot())
                    .isEqualTo(Inputs.open(CAPTURE.toString()).snapshot());
        }
        assertThat(folder.toFile().list()).containsExactly("inner");
        assertThat(inner.toFile().list()).hasSize(2);
    }

    @Test
    void whatUnpacksTooFarIsRefused() throws IOException {
        Path zip = folder.resolve("large.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            out.putNextEntry(new ZipEntry("jobs.txt"));
            byte[] block = "\n".repeat(1 << 20).getBytes(UTF_8);
            for (int i = 0; i < 80; i++) {
                out.write(block);
            }
        }
        assertThatThrownBy(() -> Inputs.open(zip.toString()))
                .hasMessageContaining("large.zip: it unpacks to more than 500 times its size");
    }

    @Test
    void xmlResolvesNoEntityAndNestsOnlySoFar() throws IOException {
        Path own = Files.writeString(folder.resolve("own.txt"), "private");
        String xml = Files.readString(FormatsTest.INPUTS.resolve("qstat.xml"));
        assertThatThrownBy(() -> Inputs.pasted(
                        xml.replace("<Data>", "<!DOCTYPE Data [<!ENTITY x SYSTEM \"" + own.toUri() + "\">]><Data>")
                                .replace("&amp;", "&x;")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(":3:")
                .hasMessageNotContaining("private");
        assertThatThrownBy(() -> Inputs.pasted(xml.replace("&amp;", "<a>".repeat(50_000))))
                .hasMessageContaining("more than 16 elements within each other");
    }

    @Test
    void aHostIsNeverAnOption() {
        for (String host : List.of("-oProxyCommand=x", "a b", "a;b", "$(a)")) {
            assertThatThrownBy(() -> Capture.on(host, 1)).hasMessageContaining("is not a host");
        }
        assertThat(Capture.on("me@login1", 1).shell()).containsSequence("--", "me@login1");
    }

    private Capture mocked(String scontrol, long timeout) throws IOException {
        Path bin = Files.createDirectories(folder.resolve("bin"));
        assertThat(Files.writeString(bin.resolve("scontrol"), "#!/bin/sh\n" + scontrol)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        for (String absent : List.of("sdiag", "sacct", "sacctmgr", "sshare", "sprio")) {
            Files.writeString(bin.resolve(absent), "#!/bin/sh\nexit 1").toFile().setExecutable(true);
        }
        return new Capture(List.of("env", "PATH=" + bin + ":/usr/bin:/bin", "sh", "-s"), timeout);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aRepeatedCaptureIsASeries() throws IOException {
        List<Capture.Taken> taken = new ArrayList<>();
        mocked("[ \"$1\" = -a ] || exit 1; for last; do :; done; cat '" + CAPTURE.toAbsolutePath() + "'/$last.txt", 30)
                .repeat(folder.resolve("out"), 2, 2, share -> {}, taken::add, Assertions::fail);
        assertThat(taken.get(0).missing())
                .contains("sshare", "licenses", "qos-factors")
                .doesNotContain("jobs", "config");
        assertThat(Inputs.open(folder.resolve("out").toString()).series()).hasSize(2);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCaptureThatFailsOrHangsLeavesNothing() throws IOException {
        assertThatThrownBy(() -> mocked("echo 'Unable to contact slurm controller' >&2; exit 1", 30)
                        .repeat(folder.resolve("out"), 1, 1, share -> {}, taken -> {}, Assertions::fail))
                .hasMessageContaining("Unable to contact");
        assertThatThrownBy(() -> mocked("sleep 60", 1)
                        .repeat(folder.resolve("out"), 1, 1, share -> {}, taken -> {}, Assertions::fail))
                .hasMessageContaining("no answer within 1s");
        assertThat(folder.toFile().list()).containsExactly("bin");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aHistoryIsCapturedBesideTheQueueOrNothingIs() throws IOException {
        Path out = folder.resolve("out");
        Capture capture = mocked("for last; do :; done; cat '" + CAPTURE.toAbsolutePath() + "'/$last.txt", 30)
                .withHistory(Times.DAY);
        assertThatThrownBy(() -> capture.repeat(out, 1, 1, share -> {}, taken -> {}, Assertions::fail))
                .hasMessageContaining("sacct gave nothing");
        assertThat(out).doesNotExist();

        Files.writeString(folder.resolve("bin/sacct"), """
    #!/bin/sh
    case "$*" in *"-D -P -S now-2505600 -o "*Eligible*) ;; *) exit 1 ;; esac
    echo 'JobID|Submit|Start|End|Timelimit|NCPUS'
    echo '1|2000-01-01T00:00:00|2000-01-01T00:00:00|2000-01-01T01:00:00|60|1'
    echo '2|2099-01-01T00:00:00|2099-01-01T00:00:00|2099-01-01T01:00:00|60|1'
    """);
        capture.repeat(out, 1, 1, share -> {}, taken -> {}, Assertions::fail);
        assertThat(Inputs.open(out.toString()).observations().past().jobs()).hasSize(2);
        assertThat(Inputs.open(out.resolve("history").toString()).snapshot().jobs())
                .extracting(Job::id)
                .containsExactly("2");
    }
}

package org.slipway.model.io;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** The files of one location, or of one folder in it. An archive is unpacked in memory, and never onto the disk. */
record Bundle(String name, List<Part> parts, List<Bundle> folders) {
    private static final int BLOCK = 1 << 16;

    /** In a folder, other files are skipped; these are what a capture is made of, so a fault in one is an error. */
    private static final Pattern CAPTURE_PART =
            Pattern.compile("(?i)(config|nodes?|partitions?|jobs?|reservations?|now)(\\.txt)?(\\.gz)?");

    /** A file that is {@code wanted} is not skipped if it cannot be read. */
    record Part(Source source, long bytes, boolean wanted) {
        static Part of(Source source, long bytes, String fileName) {
            return new Part(source, bytes, CAPTURE_PART.matcher(fileName).matches());
        }
    }

    boolean isFile() {
        return parts.size() == 1 && parts.get(0).source().name().equals(name);
    }

    static Bundle at(String location) {
        try {
            if (location.startsWith(Sample.PREFIX)) {
                return of(
                        Sample.named(location.substring(Sample.PREFIX.length())).snapshot(), 0);
            }
            if (location.equals("-")) {
                return held("standard input", System.in);
            }
            Path path = Path.of(location);
            if (Files.isDirectory(path)) {
                return folder(path, true);
            }
            if (Files.isRegularFile(path)) {
                return of(Source.of(path), Files.size(path));
            }
            try (InputStream pipe = Files.newInputStream(path)) {
                return held(location, pipe);
            }
        } catch (IOException e) {
            throw BadInputException.of(location, e);
        } catch (InvalidPathException e) {
            throw new BadInputException(location, "this is not a path: " + e.getReason());
        }
    }

    /** A pipe can be read only once. */
    private static Bundle held(String name, InputStream pipe) throws IOException {
        byte[] bytes = pipe.readNBytes(Limits.HELD_BYTES + 1);
        if (bytes.length > Limits.HELD_BYTES) {
            throw new IOException("it has more than " + Limits.bytes(Limits.HELD_BYTES)
                    + ", which is the limit of a pipe; save it as a file");
        }
        return of(Source.of(name, bytes), bytes.length);
    }

    static Bundle of(Source source, long size) {
        try (InputStream raw = source.bytes()) {
            BoundedInputStream counted =
                    BoundedInputStream.builder().setInputStream(raw).get();
            InputStream bytes = new BufferedInputStream(counted);
            bytes.mark(512);
            byte[] start = bytes.readNBytes(512);
            bytes.reset();
            if (ZipArchiveInputStream.matches(start, start.length)) {
                return archive(source.name(), new ZipArchiveInputStream(bytes, "UTF-8", true, true), counted::getCount);
            }
            return TarArchiveInputStream.matches(start, start.length)
                    ? archive(source.name(), new TarArchiveInputStream(bytes), counted::getCount)
                    : new Bundle(source.name(), List.of(new Part(source, size, true)), List.of());
        } catch (IOException e) {
            throw BadInputException.of(source.name(), e);
        } catch (BadInputException | IllegalArgumentException e) {
            throw BadInputException.reworded(e, cause -> new BadInputException(source.name(), cause));
        }
    }

    private static boolean hidden(String name) {
        return name.startsWith(".") || name.endsWith(".md") || name.equals("__MACOSX");
    }

    private static Bundle folder(Path folder, boolean top) throws IOException {
        List<Part> parts = new ArrayList<>();
        List<Bundle> folders = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(one -> !hidden(one.getFileName().toString()))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(file) && (top || Files.isReadable(file))) {
                    String name = file.getFileName().toString();
                    parts.add(Part.of(Source.of(file), Files.size(file), name));
                } else if (top && Files.isDirectory(file) && Files.isReadable(file)) {
                    folders.add(folder(file, false));
                }
            }
        }
        return new Bundle(folder.toString(), parts, folders);
    }

    /** Each file is kept packed, since it is read more than once. */
    private static Bundle archive(String name, ArchiveInputStream<?> archive, LongSupplier packed) throws IOException {
        Map<String, List<Part>> byFolder = new TreeMap<>();
        InputStream content = Limits.bounded(CloseShieldInputStream.wrap(archive), packed);
        long held = 0;
        int count = 0;
        for (ArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
            Limits.check(++count, Limits.ARCHIVE_FILES, "files in the archive");
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            try (OutputStream out = entry.getName().endsWith(".gz") ? kept : new GZIPOutputStream(kept)) {
                for (byte[] block = content.readNBytes(BLOCK); block.length > 0; block = content.readNBytes(BLOCK)) {
                    out.write(block);
                    Limits.check(held + kept.size(), Limits.HELD_BYTES, "packed bytes in the archive");
                }
            }
            List<String> path = Stream.of(entry.getName().split("[/\\\\]", -1))
                    .filter(step -> !step.equals(".") && !step.equals(".."))
                    .toList();
            if (!entry.isDirectory() && !path.isEmpty() && path.stream().noneMatch(Bundle::hidden)) {
                held += kept.size();
                Source file = Source.of(name + "/" + String.join("/", path), kept.toByteArray());
                byFolder.computeIfAbsent(String.join("/", path.subList(0, path.size() - 1)), any -> new ArrayList<>())
                        .add(Part.of(file, kept.size(), path.get(path.size() - 1)));
            }
        }
        Comparator<Part> byName = Comparator.comparing(part -> part.source().name());
        byFolder.values().forEach(parts -> parts.sort(byName));
        // The folder that was packed is the one above all the others.
        String top = byFolder.keySet().stream()
                .findFirst()
                .filter(first -> first.isEmpty()
                        || byFolder.keySet().stream().allMatch(other -> (other + "/").startsWith(first + "/")))
                .orElse("");
        List<Part> own = requireNonNullElse(byFolder.remove(top), List.of());
        List<Bundle> folders = new ArrayList<>();
        byFolder.forEach((path, parts) -> folders.add(new Bundle(name + "/" + path, parts, List.of())));
        return new Bundle(name, own, folders);
    }
}

package org.slipway.model.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/**
 * A named stream of bytes, plain or gzipped, that can be read more than once.
 *
 * @param linesBefore in the file that this is a part of
 */
public record Source(String name, Opener opener, int linesBefore) {
    private static final int HEAD = 64 * 1024;
    private static final Pattern COLOUR = Pattern.compile("\\x1b\\[[\\d;?]*[A-Za-z]");

    /** Opens the raw bytes. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Takes one line; lines are numbered from 1. */
    public interface LineHandler {
        void line(String text, int number);
    }

    public Source(String name, Opener opener) {
        this(name, opener, 0);
    }

    public static Source of(String name, byte[] bytes) {
        return new Source(name, () -> new ByteArrayInputStream(bytes));
    }

    /** The path that a user has typed. */
    public static Path path(String typed) {
        return BadInputException.parsing(() -> Path.of(typed));
    }

    public static Source of(Path file) {
        return new Source(file.toString(), () -> Files.newInputStream(file));
    }

    /** Of a line, counted from this source's own first. */
    public Location at(int line) {
        return new Location(name, (long) linesBefore + line);
    }

    /** The same source, telling of every block of raw bytes that is read. The listener may throw to stop reading. */
    public Source watched(LongConsumer bytesRead) {
        Opener watched = () -> new FilterInputStream(opener.open()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytesRead.accept(Math.max(0, count));
                return count;
            }
        };
        return new Source(name, watched, linesBefore);
    }

    /** Unpacked, if they are gzipped. */
    public InputStream bytes() throws IOException {
        BoundedInputStream raw =
                BoundedInputStream.builder().setInputStream(opener.open()).get();
        InputStream bytes = new BufferedInputStream(raw, HEAD);
        try {
            bytes.mark(2);
            boolean gzipped = (bytes.read() | (bytes.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
            bytes.reset();
            return Limits.bounded(gzipped ? new GZIPInputStream(bytes, HEAD) : bytes, raw::getCount);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    public Reader reader() throws IOException {
        return new InputStreamReader(
                BOMInputStream.builder().setInputStream(bytes()).get(), UTF_8);
    }

    /** Enough of the text to tell what it is. */
    public String head() {
        return head(HEAD);
    }

    public String head(int most) {
        try (Reader text = reader()) {
            char[] head = new char[most];
            return plain(new String(head, 0, IOUtils.read(text, head)));
        } catch (IOException e) {
            throw BadInputException.of(name, e);
        }
    }

    /** Without a terminal's colours. */
    private static String plain(String text) {
        return text.indexOf(0x1b) < 0 ? text : COLOUR.matcher(text).replaceAll("");
    }

    /** Streams the lines. A handler that refuses a value is reported with the line that it was on. */
    public void forEachLine(LineHandler handler) {
        int number = linesBefore;
        try (BufferedReader text = new BufferedReader(Limits.ofLines(reader()), HEAD)) {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                number++;
                if (line.indexOf('\0') >= 0) {
                    throw new BadInputException("there is binary data here, so the file is damaged");
                }
                handler.line(plain(line), number);
            }
        } catch (BadInputException | IllegalArgumentException e) {
            throw BadInputException.reworded(e, new Location(name, number)::bad);
        } catch (IOException e) {
            throw BadInputException.of(name + ":" + (number + 1), e);
        }
    }
}

package org.slipway.model.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.XmlStreamReader;
import org.apache.commons.io.output.StringBuilderWriter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/**
 * A named stream of bytes, plain or gzipped, that can be read more than once.
 *
 * @param linesBefore in the file that this is a part of
 * @param bytesRead hears of every block of raw bytes that a reader takes, and may throw to stop it
 */
public record Source(String name, Opener opener, int linesBefore, LongConsumer bytesRead) {

    /** Small, since progress counts packed bytes, and a block of them can hold many rows. */
    private static final int PACKED_BLOCK = 1024;
    /** A file that is still going at this line has its rows counted, which is far quicker than reading them. */
    private static final int LONG_FILE = 400_000;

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

    public Source(String name, Opener opener, int linesBefore) {
        this(name, opener, linesBefore, count -> {});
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

    public Source watched(LongConsumer listener) {
        return new Source(name, opener, linesBefore, listener);
    }

    private Source unwatched() {
        return new Source(name, opener, linesBefore);
    }

    /** Unpacked, if they are gzipped. */
    public InputStream bytes() throws IOException {
        InputStream buffered = new BufferedInputStream(opener.open(), HEAD);
        try {
            buffered.mark(2);
            boolean gzipped = (buffered.read() | (buffered.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
            buffered.reset();
            BoundedInputStream raw = BoundedInputStream.builder()
                    .setInputStream(buffered)
                    .setAfterRead(count -> bytesRead.accept(Math.max(0, count)))
                    .get();
            return Limits.bounded(gzipped ? new GZIPInputStream(raw, PACKED_BLOCK) : raw, raw::getCount);
        } catch (IOException e) {
            buffered.close();
            throw e;
        }
    }

    /** As UTF-8, unless a byte-order mark says otherwise. */
    public Reader reader() throws IOException {
        return XmlStreamReader.builder()
                .setInputStream(bytes())
                .setCharset(UTF_8)
                .setLenient(true)
                .get();
    }

    /** Enough of the text to tell what it is. */
    public String head() {
        return head(HEAD);
    }

    public String head(int most) {
        try (Reader text = unwatched().reader()) {
            StringBuilderWriter head = new StringBuilderWriter();
            IOUtils.copyLarge(text, head, 0, most);
            return plain(head.toString());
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

    /** Streams the lines of a file with one for each job, and refuses early if it has more than {@link Limits#JOBS}. */
    public void forEachRow(Predicate<String> isJob, LineHandler handler) {
        forEachLine((line, number) -> {
            if (number == LONG_FILE && hasLinesBeyond(Limits.JOBS)) {
                checkCount(isJob);
            }
            handler.line(line, number);
        });
    }

    private boolean hasLinesBeyond(long most) {
        long ends = 0;
        try (InputStream bytes = unwatched().bytes()) {
            byte[] block = new byte[HEAD];
            for (int size = bytes.read(block); size >= 0 && ends <= most; size = bytes.read(block)) {
                for (int i = 0; i < size; i++) {
                    ends += block[i] == '\n' ? 1 : 0;
                }
            }
        } catch (IOException e) {
            throw BadInputException.of(name, e);
        }
        return ends > most;
    }

    private void checkCount(Predicate<String> isJob) {
        long[] jobs = {0};
        unwatched().forEachLine((line, number) -> {
            if (!line.isEmpty() && isJob.test(line)) {
                Limits.check(++jobs[0], Limits.JOBS, "jobs");
            }
        });
    }
}

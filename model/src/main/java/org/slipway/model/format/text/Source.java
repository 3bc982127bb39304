package org.slipway.model.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/** A named stream of bytes, plain or gzipped, that can be read more than once. */
public record Source(String name, Opener opener) {
    private static final int HEAD = 64 * 1024;
    private static final int BYTE_ORDER_MARK = 0xFEFF;

    /** Opens the raw bytes. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Takes one line; lines are numbered from 1. */
    public interface LineHandler {
        void line(String text, int number);
    }

    public static Source of(String name, byte[] bytes) {
        return new Source(name, () -> new ByteArrayInputStream(bytes));
    }

    /** The same source, telling of every block of raw bytes that is read. The listener may throw to stop reading. */
    public Source watched(LongConsumer bytesRead) {
        return new Source(name, () -> new FilterInputStream(opener.open()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = super.read(buffer, offset, length);
                bytesRead.accept(Math.max(0, count));
                return count;
            }
        });
    }

    public BufferedReader reader() throws IOException {
        InputStream bytes = new BufferedInputStream(opener.open(), HEAD);
        try {
            bytes.mark(2);
            boolean gzipped = (bytes.read() | (bytes.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
            bytes.reset();
            BufferedReader text = new BufferedReader(
                    new InputStreamReader(gzipped ? new GZIPInputStream(bytes, HEAD) : bytes, UTF_8), HEAD);
            text.mark(1);
            if (text.read() != BYTE_ORDER_MARK) {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** Enough of the text to tell what it is. */
    public String head() {
        try (BufferedReader text = reader()) {
            char[] head = new char[HEAD];
            return new String(head, 0, Math.max(0, text.read(head)));
        } catch (IOException e) {
            throw BadInputException.of(name, e);
        }
    }

    /** Streams the lines. A handler that refuses a value is reported with the line that it was on. */
    public void forEachLine(LineHandler handler) {
        int number = 0;
        try (BufferedReader text = reader()) {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                number++;
                if (line.indexOf('\0') >= 0) {
                    throw new BadInputException(name, number, "there is binary data here, so the file is damaged");
                }
                handler.line(line, number);
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException(name, number, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw BadInputException.of(name + ":" + (number + 1), e);
        }
    }
}

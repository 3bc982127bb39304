package org.slipway.model.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/** A named stream of bytes, plain or gzipped, that can be read more than once. */
public record Source(String name, Opener opener) {
    private static final int HEAD = 64 * 1024;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    /** Opens the raw bytes. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    /** Takes one line; lines are numbered from 1. */
    public interface LineHandler {
        void line(String text, int number);
    }

    /** Takes one line as a stretch of UTF-8 in a buffer that is reused. */
    public interface RawLineHandler {
        void line(byte[] bytes, int from, int to, int number);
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
        return new BufferedReader(new InputStreamReader(unpacked(), UTF_8), HEAD);
    }

    /** The text's bytes, without a byte order mark. */
    private InputStream unpacked() throws IOException {
        InputStream bytes = new BufferedInputStream(opener.open(), HEAD);
        try {
            bytes.mark(2);
            boolean gzipped = (bytes.read() | (bytes.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
            bytes.reset();
            InputStream text = gzipped ? new BufferedInputStream(new GZIPInputStream(bytes, HEAD), HEAD) : bytes;
            text.mark(BYTE_ORDER_MARK.length);
            if (!Arrays.equals(text.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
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
        forEachRawLine((bytes, from, to, number) -> handler.line(new String(bytes, from, to - from, UTF_8), number));
    }

    /** The same, for a reader that has no need to make a string of every line. */
    public void forEachRawLine(RawLineHandler handler) {
        Lines lines = new Lines();
        try (InputStream text = unpacked()) {
            while (lines.next(text)) {
                handler.line(lines.bytes, lines.from, lines.to, lines.number);
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException(name, lines.number, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw BadInputException.of(name + ":" + lines.number, e);
        }
    }

    /** Splits a stream at LF, CR or CR LF. The present line is {@code bytes[from, to)}. */
    private static final class Lines {
        byte[] bytes = new byte[HEAD];
        int from;
        int to = -1;
        int number;
        private int filled;

        boolean next(InputStream text) throws IOException {
            boolean afterReturn = to >= 0 && to < filled && bytes[to] == '\r';
            number++;
            from = Math.min(to + 1, filled);
            to = from;
            if (afterReturn && (to < filled || refill(text)) && bytes[to] == '\n') {
                from = ++to;
            }
            do {
                to = lineEnd(to);
            } while (to == filled && refill(text));
            return from < filled;
        }

        private int lineEnd(int start) {
            for (int at = start; at < filled; at++) {
                byte next = bytes[at];
                if (next <= '\r') {
                    if (next == '\n' || next == '\r') {
                        return at;
                    }
                    if (next == 0) {
                        throw new IllegalArgumentException("there is binary data here, so the file is damaged");
                    }
                }
            }
            return filled;
        }

        /** Reads more behind the unfinished line. Returns whether there was any. */
        private boolean refill(InputStream text) throws IOException {
            if (from > 0) {
                System.arraycopy(bytes, from, bytes, 0, filled - from);
                filled -= from;
                to -= from;
                from = 0;
            } else if (filled == bytes.length) {
                bytes = Arrays.copyOf(bytes, 2 * filled);
            }
            int count = text.read(bytes, filled, bytes.length - filled);
            filled += Math.max(0, count);
            return count > 0;
        }
    }
}

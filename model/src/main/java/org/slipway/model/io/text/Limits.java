package org.slipway.model.io.text;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Memory;

/** How large an input may be. Each is far above what the largest real sites have. */
public final class Limits {
    /** Of one file, unpacked. */
    public static final long FILE_BYTES = 4L << 30;
    /** Of what must be held whole: standard input, a file of Maui's or Torque's reports, an archive as it is packed. */
    public static final int HELD_BYTES = 256 << 20;

    public static final int LINE_BYTES = 16 << 20;
    /** What is packed may grow so many times, beyond its first {@link #LINE_BYTES}. */
    public static final int EXPANSION = 500;

    public static final int ARCHIVE_FILES = 20_000;
    /** Of includes in a configuration, and of elements in XML. */
    public static final int NESTING = 16;

    public static final int JOBS = 10_000_000;
    /** Of a cluster that a scheduler's files describe or imply. */
    public static final int NODES = 400_000;

    private Limits() {}

    public static String bytes(long count) {
        return Memory.brief(count >> 20);
    }

    /** Refuses a count that is past its limit. */
    public static void check(long count, long most, String what) {
        if (count > most) {
            throw new BadInputException(
                    String.format(Locale.ROOT, "there are more than %,d %s, which is the limit", most, what));
        }
    }

    /** Stops with an error once the stream has given more than a file may have, or far more than the packed bytes behind it. */
    public static InputStream bounded(InputStream unpacked, LongSupplier packed) {
        return new ProxyInputStream(unpacked) {
            private long count;

            @Override
            protected void afterRead(int read) throws IOException {
                count += Math.max(0, read);
                if (count > FILE_BYTES) {
                    throw new IOException("it has more than " + bytes(FILE_BYTES) + ", which is the limit");
                }
                if (count > LINE_BYTES + EXPANSION * packed.getAsLong()) {
                    throw new IOException(
                            "it unpacks to more than " + EXPANSION + " times its size, which is the limit");
                }
            }
        };
    }

    /** Stops with an error in a line that would fill the memory. */
    static Reader ofLines(Reader text) {
        return new FilterReader(text) {
            private long length;

            @Override
            public int read(char[] buffer, int offset, int wanted) throws IOException {
                int count = super.read(buffer, offset, wanted);
                int end = offset + count;
                while (end > offset && buffer[end - 1] != '\n' && buffer[end - 1] != '\r') {
                    end--;
                }
                length = end > offset ? (long) offset + count - end : length + Math.max(0, count);
                if (length > LINE_BYTES) {
                    throw new IOException("the line is longer than " + bytes(LINE_BYTES) + ", which is the limit");
                }
                return count;
            }
        };
    }
}

package org.slipway.model.io.slurm.records;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** A record's {@code Key=value} pairs. A value that cannot be read is reported with its own line. */
public final class Fields {
    /** One that is {@code inProse} has a word before it on its line that is no field. */
    private record Field(String value, int offset, boolean inProse) {}

    /** When one of these begins a line, the rest of the line is text that someone typed. */
    private static final Set<String> FREE_TEXT = Names.of(
            "Command SubmitLine WorkDir Comment AdminComment SystemComment Extra StdErr StdIn StdOut Reason OS");

    private static final Set<String> ABSENT = Set.of("(null)", "N/A", "n/a", "None", "NONE", "Unknown");

    /** As Slurm spells its keys, and as nobody spells a variable of the environment. */
    private static final Pattern KEY = Pattern.compile("[A-Z][A-Z_/:]*[a-z][\\w/:]*");

    private final Stanza stanza;
    private final Map<String, Field> fields = new LinkedHashMap<>(128);

    Fields(Stanza stanza) {
        this.stanza = stanza;
        String text = stanza.text();
        int at = 0;
        boolean inProse = false;
        while (at < text.length()) {
            int end = wordEnd(text, at);
            int equals = indexOf(text, '=', at, end);
            if (equals > at) {
                String key = text.substring(at, equals);

                if (key.equals("JobName") || key.equals("Name") || (FREE_TEXT.contains(key) && beginsLine(at))) {
                    int lineEnd = indexOf(text, '\n', at, text.length());
                    end = lineEnd < 0 ? text.length() : lineEnd;
                    int owner = key.endsWith("Name") ? text.lastIndexOf(" UserId=", end) : -1;
                    end = owner > equals ? owner : end;
                }
                fields.putIfAbsent(
                        key, new Field(text.substring(equals + 1, end).strip(), at, inProse));
            }
            inProse = !beginsLine(end + 1) && (inProse || (end > at && equals <= at));
            at = end + 1;
        }
        stanza.layers()
                .forEach(layer -> layer.forEach((key, value) -> fields.putIfAbsent(key, new Field(value, 0, false))));
    }

    private boolean beginsLine(int at) {
        return stanza.text().startsWith("\n", at - 1);
    }

    private static int wordEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) > ' ') {
            end++;
        }
        return end;
    }

    private static int indexOf(String text, char wanted, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == wanted) {
                return at;
            }
        }
        return -1;
    }

    public Stanza stanza() {
        return stanza;
    }

    /** Whether the key is printed at all, even with no value. */
    public boolean lists(String key) {
        return fields.containsKey(key);
    }

    /** Every field with its {@link #text}. A command or a comment can hold what only looks like one, and that is left out. */
    public Map<String, String> all(FieldTable table) {
        Map<String, String> all = new LinkedHashMap<>(2 * fields.size());
        boolean afterFreeText = false;
        for (Map.Entry<String, Field> entry : fields.entrySet()) {
            String key = entry.getKey();
            Field field = entry.getValue();
            boolean translated = field.offset() == 0;
            if (translated || (Character.isUpperCase(key.charAt(0)) && !field.inProse() && table.knows(key))) {
                all.put(key, text(key));
                afterFreeText = FREE_TEXT.contains(key);
            } else if (!field.inProse()
                    && KEY.matcher(key).matches()
                    && (!afterFreeText || beginsLine(field.offset()))) {
                all.put(key, text(key));
            }
        }
        return all;
    }

    /** Empty where the field is missing, or says that it has no value. */
    public String text(String key) {
        Field field = fields.get(key);
        return field == null || ABSENT.contains(StringUtils.unwrap(field.value(), '"')) ? "" : field.value();
    }

    /** The first of several keys, as Slurm has renamed them, that has a value; or else the last. */
    public String key(String... keys) {
        int first = 0;
        while (first < keys.length - 1 && text(keys[first]).isEmpty()) {
            first++;
        }
        return keys[first];
    }

    public <T> T read(String key, Function<String, T> parser) {
        return BadInputException.reworded(() -> parser.apply(text(key)), cause -> {
            Field field = fields.get(key);
            return stanza.at(field == null ? 0 : field.offset()).bad(key + ": " + cause);
        });
    }

    public <T> T read(String key, Function<String, T> parser, T fallback) {
        return text(key).isEmpty() ? fallback : read(key, parser);
    }

    public <T> T required(String key, Function<String, T> parser) {
        if (!lists(key)) {
            throw cutOff(key);
        }
        return read(key, parser);
    }

    public int count(String key, int fallback) {
        return read(key, text -> text.equals("UNLIMITED") ? Integer.MAX_VALUE : SlurmValues.count(text), fallback);
    }

    /** {@link Times#NONE} where there is none. */
    public long time(String key) {
        return read(key, TimeBase.CALENDAR::parse, Times.NONE);
    }

    BadInputException cutOff(String missing) {
        String record = stanza.text().substring(0, wordEnd(stanza.text(), 0));
        return stanza.at(stanza.text().length())
                .bad("the record of " + record + " ends without its " + missing + "; the file may be cut off");
    }

    /** Where the record begins. */
    public Location at() {
        return stanza.at();
    }

    /** Of some keys that affect scheduling, those that are not at a value at which they do not. */
    public Stream<String> beyond(Map<String, Pattern> neutral) {
        return neutral.entrySet().stream()
                .filter(rule -> !text(rule.getKey()).isEmpty()
                        && !rule.getValue().matcher(text(rule.getKey())).matches())
                .map(Map.Entry::getKey);
    }
}

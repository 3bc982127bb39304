package org.slipway.model.io.slurm.records;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** When one of these begins a line, the rest of the line is text that someone typed. */
    private static final Set<String> FREE_TEXT = Names.of(
            "Command SubmitLine WorkDir Comment AdminComment SystemComment Extra StdErr StdIn StdOut Reason OS");

    private static final Set<String> ABSENT = Set.of("(null)", "N/A", "n/a", "None", "NONE", "Unknown");
    private static final int LONGEST_ABSENT = "\"Unknown\"".length();

    /** As Slurm spells its keys, and as nobody spells a variable of the environment. */
    private static final Pattern KEY = Pattern.compile("[A-Z][A-Z_/:]*[a-z][\\w/:]*");

    private static final int SPAN = 3;
    private static final int USUAL_FIELDS = 80;

    private final Stanza stanza;
    private final Map<String, Integer> places;

    /** Of each printed field, where its key begins, its equals sign, and its end. */
    private final int[] spans;

    /** The printed fields that follow a word which is no field. */
    private final BitSet inProse = new BitSet();

    /** The values of the layers, whose places follow those of the printed fields. */
    private final List<String> translated = new ArrayList<>();

    Fields(Stanza stanza, FieldNames names) {
        this.stanza = stanza;
        List<String> keys = new ArrayList<>(USUAL_FIELDS);
        spans = scan(names, keys);
        for (Map<String, String> layer : stanza.layers()) {
            layer.forEach((key, value) -> {
                keys.add(key);
                translated.add(value);
            });
        }
        places = names.places(keys);
    }

    /** Adds the printed keys, and returns their spans. */
    private int[] scan(FieldNames names, List<String> keys) {
        String text = stanza.text();
        int[] found = new int[SPAN * USUAL_FIELDS];
        int size = 0;
        boolean prose = false;
        for (int at = 0; at < text.length(); ) {
            int equals = keyEnd(text, at);
            int end = wordEnd(text, equals);
            boolean field = equals > at && equals < end;
            if (field) {
                String key = names.key(text, at, equals);
                end = valueEnd(key, at, end);
                found = size < found.length ? found : Arrays.copyOf(found, 2 * size);
                found[size++] = at;
                found[size++] = equals;
                found[size++] = end;
                if (prose) {
                    inProse.set(keys.size());
                }
                keys.add(key);
            }
            prose = !beginsLine(end + 1) && (prose || (end > at && !field));
            at = end + 1;
        }
        return Arrays.copyOf(found, size);
    }

    /** Free text runs to the end of its line, and a job's name to its owner if that is on the same line. */
    private int valueEnd(String key, int at, int wordEnd) {
        boolean name = key.equals("JobName") || key.equals("Name");
        if (!name && !(beginsLine(at) && FREE_TEXT.contains(key))) {
            return wordEnd;
        }
        String text = stanza.text();
        int lineBreak = text.indexOf('\n', at);
        int end = lineBreak < 0 ? text.length() : lineBreak;
        int owner = name ? text.lastIndexOf(" UserId=", end) : -1;
        return owner > at + key.length() ? owner : end;
    }

    private boolean beginsLine(int at) {
        return at > 0 && at <= stanza.text().length() && stanza.text().charAt(at - 1) == '\n';
    }

    private static int wordEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) > ' ') {
            end++;
        }
        return end;
    }

    private static int keyEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) > ' ' && text.charAt(end) != '=') {
            end++;
        }
        return end;
    }

    private int offset(int place) {
        return SPAN * place < spans.length ? spans[SPAN * place] : 0;
    }

    public Stanza stanza() {
        return stanza;
    }

    /** Whether the key is printed at all, even with no value. */
    public boolean lists(String key) {
        return places.containsKey(key);
    }

    /** Every field that a table may report, with its {@link #text}. A command or a comment can hold what only looks like one, and that is left out. */
    public Map<String, String> reportable(FieldTable table) {
        Map<String, String> reportable = new LinkedHashMap<>();
        String lastKnown = "";
        for (Map.Entry<String, Integer> entry : places.entrySet()) {
            String key = entry.getKey();
            int place = entry.getValue();
            int offset = offset(place);
            boolean quiet = table.isQuiet(key);
            boolean known = offset == 0
                    || (Character.isUpperCase(key.charAt(0)) && !inProse.get(place) && (quiet || table.knows(key)));
            lastKnown = known ? key : lastKnown;
            if (!quiet
                    && (known
                            || (!inProse.get(place)
                                    && KEY.matcher(key).matches()
                                    && (!FREE_TEXT.contains(lastKnown) || beginsLine(offset))))) {
                reportable.put(key, text(place));
            }
        }
        return reportable;
    }

    /** Empty where the field is missing, or says that it has no value. */
    public String text(String key) {
        Integer place = places.get(key);
        return place == null ? "" : text(place);
    }

    private String text(int place) {
        int span = SPAN * place;
        String value = span < spans.length
                ? stanza.text().substring(spans[span + 1] + 1, spans[span + 2]).strip()
                : translated.get(place - spans.length / SPAN);
        boolean mayBeAbsent =
                !value.isEmpty() && value.length() <= LONGEST_ABSENT && !Character.isDigit(value.charAt(0));
        return mayBeAbsent && ABSENT.contains(StringUtils.unwrap(value, '"')) ? "" : value;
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
        return parse(key, text(key), parser);
    }

    public <T> T read(String key, Function<String, T> parser, T fallback) {
        String text = text(key);
        return text.isEmpty() ? fallback : parse(key, text, parser);
    }

    private <T> T parse(String key, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException | IllegalArgumentException e) {
            Integer place = places.get(key);
            Location at = stanza.at(place == null ? 0 : offset(place));
            throw BadInputException.reworded(e, cause -> at.bad(key + ": " + cause));
        }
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

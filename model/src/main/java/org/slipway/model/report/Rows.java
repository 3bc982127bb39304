package org.slipway.model.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.Metric;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Rows of texts and numbers under named columns, printed for people, spreadsheets or programs. */
public record Rows(List<String> columns, int count, IntFunction<List<Object>> row) {

    public enum Format {
        TABLE,
        CSV,
        JSON
    }

    /** A value that people read in one way, such as {@code 2h 10m}, and programs in another. */
    public record Cell(String text, Object value) {
        @Override
        public String toString() {
            return text;
        }
    }

    private static final int WIDEST = 48;

    /** As programs get it. */
    public static Object value(Object cell) {
        return cell instanceof Cell both ? both.value() : cell;
    }

    public static <T> Rows of(List<String> columns, List<T> items, Function<T, List<Object>> cells) {
        return new Rows(columns, items.size(), index -> cells.apply(items.get(index)));
    }

    public static Rows of(List<String> columns, List<List<Object>> rows) {
        return new Rows(columns, rows.size(), rows::get);
    }

    /** A time as scripts get it: a local date, or a number on a trace's clock; empty where there is none. */
    public static Object time(TimeBase timeBase, long time) {
        return timeBase.trace() && time != Times.NONE ? time : timeBase.format(time);
    }

    public Rows first(int most) {
        return new Rows(columns, Math.min(most, count), row);
    }

    /** The first and the last rows, up to so many in all. */
    public Rows ends(int most) {
        return count <= most
                ? this
                : new Rows(columns, most, index -> row.apply(index < most / 2 ? index : count - most + index));
    }

    /** A column's name for people: {@code Wait before} for {@code waitBefore}. One with a capital is a title already. */
    public static String title(String column) {
        String words = column.replaceAll("(?<=[a-z\\d])(?=[A-Z])|-", " ").toLowerCase(Locale.ROOT);
        return Stream.of(Metric.values())
                .filter(metric -> metric.key().equals(column))
                .map(Metric::label)
                .findFirst()
                .orElse(column.equals(Phrases.capitalised(column)) ? column : Phrases.capitalised(words));
    }

    /** For people: without the columns in which no row has anything. */
    public Rows withoutEmptyColumns() {
        BitSet filled = new BitSet();
        for (int index = 0; index < count && filled.cardinality() < columns.size(); index++) {
            List<Object> cells = row.apply(index);
            IntStream.range(0, columns.size())
                    .filter(column -> !cells.get(column).toString().isEmpty())
                    .forEach(filled::set);
        }
        return new Rows(
                filled.stream().mapToObj(columns::get).toList(),
                count,
                index -> filled.stream().mapToObj(row.apply(index)::get).toList());
    }

    /** For people: under titles, with numbers to the right. With no rows, it prints nothing. */
    public void printTable(PrintWriter out) {
        Rows shown =
                of(columns, IntStream.range(0, count).mapToObj(row).toList()).withoutEmptyColumns();
        List<List<Object>> cells = IntStream.range(0, count).mapToObj(shown.row).toList();
        List<List<String>> aligned = IntStream.range(0, shown.columns.size())
                .mapToObj(column -> aligned(
                        title(shown.columns.get(column)),
                        cells.stream().map(line -> line.get(column)).toList()))
                .toList();
        for (int index = 0; index <= count && !aligned.isEmpty(); index++) {
            int line = index;
            out.println(aligned.stream()
                    .map(column -> column.get(line))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
    }

    /** A column's lines, its title first. A very long cell pushes only its own row out. */
    private static List<String> aligned(String title, List<Object> cells) {
        List<String> texts = Stream.concat(Stream.of(title), cells.stream())
                .map(cell -> Phrases.printable(cell.toString().replace('\n', ' ')))
                .toList();
        int width = texts.stream()
                .mapToInt(String::length)
                .filter(length -> length <= WIDEST)
                .max()
                .orElse(0);
        boolean numbers = cells.stream()
                .map(Rows::value)
                .allMatch(value -> value instanceof Number || value.toString().isEmpty());
        return texts.stream()
                .map(text -> numbers ? StringUtils.leftPad(text, width) : StringUtils.rightPad(text, width))
                .toList();
    }

    public void printCsv(PrintWriter out) throws IOException {
        print(out, ',');
    }

    /** As CSV with some separator; a spreadsheet takes tabs from the clipboard. */
    public String separated(char separator) {
        StringWriter text = new StringWriter();
        try {
            print(text, separator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void print(Writer out, char separator) throws IOException {
        try (CsvGenerator csv = new CsvFactory().createGenerator(out)) {
            csv.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
            csv.enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            for (int i = -1; i < count; i++) {
                csv.writeStartArray();
                for (Object cell : i < 0 ? columns : row.apply(i)) {
                    String text = Phrases.printableWithTabs(value(cell).toString());
                    csv.writeString(value(cell) instanceof String && startsFormula(text) ? "'" + text : text);
                }
                csv.writeEndArray();
            }
        }
    }

    /** A spreadsheet would run such a cell; a leading apostrophe keeps it text. */
    private static boolean startsFormula(String text) {
        return !text.isEmpty() && "=+-@\t".indexOf(text.charAt(0)) >= 0;
    }

    /** Prints an object. Its values are texts, numbers, lists, maps, or rows, which become a list of objects. */
    public static void printJson(Map<String, ?> fields, PrintWriter out) throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
            write(fields, json);
        }
        out.println();
    }

    private static void write(Object value, JsonGenerator json) throws IOException {
        if (value instanceof Map<?, ?> fields) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                json.writeFieldName(field.getKey().toString());
                write(field.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof Rows rows) {
            json.writeStartArray();
            for (int i = 0; i < rows.count(); i++) {
                write(rows.fields(i), json);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value(value));
        }
    }

    private Map<String, Object> fields(int index) {
        List<Object> cells = row.apply(index);
        Map<String, Object> fields = new LinkedHashMap<>();
        IntStream.range(0, columns.size()).forEach(column -> fields.put(columns.get(column), cells.get(column)));
        return fields;
    }
}

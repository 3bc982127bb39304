package org.slipway.model.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/** A saved file's top-level fields, each element with the line that it begins on. */
final class SavedDocument {
    /** An element of a list, with an empty key, or of an object. */
    record Item<T>(String key, T value, Location at) {}

    private record Typed(Class<?> type, String names) {}

    private static final Map<String, Class<?>> SINGLE = typed(
            new Typed(Integer.class, "slipway endedJobs smallestBlock"),
            new Typed(
                    String.class,
                    "name now traceOrigin scheduler schedulerVersion noPassThrough playhead selected view"),
            new Typed(String.class, "schedulerParameters lastPass"),
            new Typed(Boolean.class, "lastPassCutShort warmStart"));
    private static final Map<String, Class<?>> OBJECTS = typed(
            new Typed(
                    String.class,
                    "policy failedCards estimates plannedNodes reasons endedStarts evaluated configuration otherKeys"),
            new Typed(Integer.class, "licences"),
            new Typed(String[].class, "notModelledByJob"));
    private static final Map<String, Class<?>> LISTS = typed(
            new Typed(Integer.class, "torus blockSizes"),
            new Typed(SavedBlock.class, "blocks"),
            new Typed(SavedFabric.Unit.class, "switches baseBlocks"),
            new Typed(SavedNodes.class, "nodes"),
            new Typed(SavedPartition.class, "partitions"),
            new Typed(SavedReservation.class, "reservations"),
            new Typed(SavedOutage.class, "outages"),
            new Typed(SavedJob.class, "jobs history atLastPass"),
            new Typed(SavedFault.class, "faults"),
            new Typed(SavedEvent.class, "events"),
            new Typed(SavedCredential.class, "credentials"),
            new Typed(SavedEdit.class, "edits"),
            new Typed(SavedDraft.class, "scenarios"),
            new Typed(Long.class, "recordedWaits historyWaits"),
            new Typed(SavedAccount.class, "accounting"),
            new Typed(String.class, "warnings notModelled"),
            new Typed(SavedDocument.class, "series"));

    private final String source;
    private final Map<String, List<Item<?>>> fields = new HashMap<>();

    /** One of a series, which the parser is at the start of. */
    private SavedDocument(String source, JsonParser parser) throws IOException {
        this.source = source;
        readObject(parser);
    }

    SavedDocument(Source source) {
        this.source = source.name();
        try (JsonParser parser = Saved.JSON.createParser(source.reader())) {
            parser.nextToken();
            readObject(parser);
            if (parser.nextToken() != null) {
                throw bad(parser, "there is more text after the closing brace");
            }
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    this.source, e.getLocation() == null ? 1 : e.getLocation().getLineNr(), explain(e));
        } catch (IOException e) {
            throw BadInputException.of(this.source, e);
        }
    }

    private static Map<String, Class<?>> typed(Typed... fields) {
        Map<String, Class<?>> types = new HashMap<>();
        Stream.of(fields).forEach(some -> Names.of(some.names).forEach(name -> types.put(name, some.type)));
        return types;
    }

    private void readObject(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw bad(parser, "a Slipway file is one JSON object");
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            readField(parser);
        }
    }

    private void readField(JsonParser parser) throws IOException {
        String name = parser.currentName();
        JsonToken opening = parser.nextToken();
        List<Item<?>> items = new ArrayList<>();
        fields.put(name, items);
        if (SINGLE.containsKey(name)) {
            items.add(item(parser, "", SINGLE.get(name)));
        } else if (LISTS.containsKey(name) && opening == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(item(parser, "", LISTS.get(name)));
            }
        } else if (OBJECTS.containsKey(name) && opening == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                parser.nextToken();
                items.add(item(parser, key, OBJECTS.get(name)));
            }
        } else if (LISTS.containsKey(name) || OBJECTS.containsKey(name)) {
            String shape = LISTS.containsKey(name) ? "a list, in [ ]" : "an object, in { }";
            throw bad(parser, "\"" + name + "\" must be " + shape);
        } else {
            throw bad(parser, unknown(name, Stream.of(SINGLE, OBJECTS, LISTS).flatMap(kind -> kind.keySet().stream())));
        }
        if (name.equals("slipway") && items.get(0).value() instanceof Integer own && (own < 1 || own > Saved.VERSION)) {
            String known = "this Slipway reads versions 1 to " + Saved.VERSION;
            throw bad(parser, "the file has format version " + own + ", and " + known);
        }
    }

    private <T> Item<T> item(JsonParser parser, String key, Class<T> type) throws IOException {
        Location at = new Location(source, parser.currentTokenLocation().getLineNr());
        T value = type == SavedDocument.class ? type.cast(new SavedDocument(source, parser)) : parser.readValueAs(type);
        if (value == null) {
            throw bad(parser, "null is not a value here; leave it out");
        }
        return new Item<>(key, value, at);
    }

    private BadInputException bad(JsonParser parser, String cause) {
        return new BadInputException(source, parser.currentTokenLocation().getLineNr(), cause);
    }

    private static String unknown(String name, Stream<?> known) {
        return "there is no field \"" + name + "\" here; the fields are "
                + known.map(String::valueOf).sorted().collect(Collectors.joining(", "));
    }

    private static String explain(JsonProcessingException e) {
        if (e instanceof JsonEOFException
                || e.getCause() instanceof JsonEOFException
                || e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
            return "the file ends too early; it may be cut off";
        }
        if (e instanceof UnrecognizedPropertyException unknown) {
            return unknown(unknown.getPropertyName(), unknown.getKnownPropertyIds().stream());
        }
        if (e instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            Class<?> type = mismatch.getTargetType();
            String wanted = Number.class.isAssignableFrom(type)
                    ? "a whole number"
                    : type == Boolean.class ? "true or false" : type == String.class ? "text" : "an object, in { }";
            String field = "this";
            for (JsonMappingException.Reference step : mismatch.getPath()) {
                field = step.getFieldName() == null ? field : "\"" + step.getFieldName() + "\"";
            }
            return field + " must be " + wanted;
        }
        return e.getOriginalMessage().replaceFirst("( \\(for \\w+ starting at |: enable `).*", "");
    }

    <T> List<Item<T>> items(String field, Class<T> type) {
        return fields.getOrDefault(field, List.of()).stream()
                .map(item -> new Item<>(item.key(), type.cast(item.value()), item.at()))
                .toList();
    }

    /** Converts each element of a field; a refusal is reported with the element's line. */
    <T, R> List<R> map(String field, Class<T> type, Function<T, R> convert) {
        return items(field, type).stream()
                .map(item -> item.at().check(() -> convert.apply(item.value())))
                .toList();
    }

    <T> List<T> all(String field, Class<T> type) {
        return map(field, type, value -> value);
    }

    <T> T value(String field, Class<T> type, T fallback) {
        return all(field, type).stream().findFirst().orElse(fallback);
    }

    <R> R parsed(String field, Function<String, R> parser, R fallback) {
        return map(field, String.class, parser).stream().findFirst().orElse(fallback);
    }

    /** Where a refusal of a field as a whole is reported. */
    Location at(String field) {
        List<Item<?>> items = fields.getOrDefault(field, List.of());
        return items.isEmpty() ? new Location(source, 1) : items.get(0).at();
    }
}

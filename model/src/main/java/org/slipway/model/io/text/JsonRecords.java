package org.slipway.model.io.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.function.Consumer;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Location;

/** Streams a scheduler's JSON one record at a time, so that a large listing is never held whole. */
public final class JsonRecords {
    /** PBS writes backslashes, control characters and numbers as they come. */
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** An element of a top-level list, a member of a top-level object with its {@code key}, or a top-level value. */
    public record Item(String section, String key, JsonNode value, Location at) {}

    private JsonRecords() {}

    /** Several documents may follow each other. */
    public static void forEach(Source source, Consumer<Item> handler) {
        try (JsonParser parser = JSON.createParser(source.reader())) {
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String section = parser.currentName();
                    if (!parser.nextToken().isStructStart()) {
                        hand(source, parser, section, "", handler);
                        continue;
                    }
                    while (!parser.nextToken().isStructEnd()) {
                        boolean named = parser.currentToken() == JsonToken.FIELD_NAME;
                        String key = named ? parser.currentName() : "";
                        if (named) {
                            parser.nextToken();
                        }
                        hand(source, parser, section, key, handler);
                    }
                }
            }
        } catch (JsonProcessingException e) {
            throw source.at(e.getLocation() == null ? 1 : e.getLocation().getLineNr())
                    .bad(
                            e instanceof JsonEOFException
                                    ? "the JSON ends too early; the file may be cut off"
                                    : "this is not valid JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw BadInputException.of(source.name(), e);
        }
    }

    private static void hand(Source source, JsonParser parser, String section, String key, Consumer<Item> handler)
            throws IOException {
        Location at = source.at(parser.currentTokenLocation().getLineNr());
        Item item = new Item(section, key, JSON.readTree(parser), at);
        at.run(() -> handler.accept(item));
    }
}

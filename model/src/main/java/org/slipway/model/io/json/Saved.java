package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;

/** What the records of a saved file share. In all of them a field that is left out has its default. */
final class Saved {
    /** Each version only adds fields to the one before it. */
    static final int VERSION = 3;

    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS))
            .build();

    private Saved() {}

    static <T> T needed(@Nullable T value, String field) {
        if (value == null) {
            throw new BadInputException("\"" + field + "\" is missing");
        }
        return value;
    }

    /** A value to write, or null to leave out one that is the default. */
    static <T> @Nullable T unless(T fallback, T value) {
        return value.equals(fallback) ? null : value;
    }

    static String text(@Nullable String value) {
        return requireNonNullElse(value, "");
    }

    static <T> List<T> list(@Nullable List<T> values) {
        return requireNonNullElse(values, List.of());
    }

    static boolean flag(@Nullable Boolean value) {
        return Boolean.TRUE.equals(value);
    }

    static <E extends Enum<E>> String name(E constant) {
        return new Domain.Choice<>(constant.getDeclaringClass()).format(constant);
    }

    static <E extends Enum<E>> E named(Class<E> type, String name) {
        return new Domain.Choice<>(type).parse(name);
    }

    static long memory(@Nullable String value) {
        return value == null ? 0 : Memory.parse(value);
    }

    static @Nullable String memory(long megabytes) {
        return megabytes == 0 ? null : Memory.exact(megabytes);
    }

    static long duration(String value) {
        return Durations.parse(value, 1);
    }

    static long time(@Nullable String value, Snapshot context, long fallback) {
        return value == null ? fallback : context.timeBase().parse(value, context.now());
    }

    /** The generic kinds among some amounts, by name. */
    static Map<String, Long> generic(Resources amounts) {
        Map<String, Long> byName = new TreeMap<>();
        amounts.kinds().stream()
                .filter(Resource::isGeneric)
                .forEach(kind -> byName.put(kind.label(), amounts.get(kind)));
        return byName;
    }

    static Resources withGeneric(Resources standard, @Nullable Map<String, Long> byName) {
        Resources all = standard;
        for (Map.Entry<String, Long> one :
                requireNonNullElse(byName, Map.<String, Long>of()).entrySet()) {
            all = all.with(Resource.generic(one.getKey()), one.getValue());
        }
        return all;
    }
}

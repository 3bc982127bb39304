package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.schedulers.pbspro.ResourceNames;
import org.slipway.model.workload.Chunks;
import org.slipway.model.workload.Request;

/**
 * Reads and writes {@code select} and {@code place}.
 *
 * @param checked whether the scheduler heeds a resource, as it does those on its {@code resources:} line
 * @param hosts the vnodes that a chunk names, by their host or by their own name
 */
record Select(Cluster cluster, Predicate<String> checked, Function<String, NodeSet> hosts) {
    static final Pattern AMOUNT = Pattern.compile("(?i)\\d{1,15}([kmgtp]?[bw])?");

    /** A count, or a size in megabytes. */
    static long amount(String text) {
        return text.matches("\\d{1,15}") ? Long.parseLong(text) : Attributes.megabytes(text);
    }

    /** How a node has a value that is not counted. */
    static String feature(String resource, String value) {
        return value.matches("(?i)true|false")
                ? (value.equalsIgnoreCase("true") ? "" : "!") + resource
                : resource + "=" + value;
    }

    Request request(String select, String place) {
        List<String> words = List.of(StringUtils.split(place, ':'));
        Chunks.Spread spread = words.contains("pack")
                ? Chunks.Spread.PACK
                : words.contains("scatter") || words.contains("vscatter") ? Chunks.Spread.SCATTER : Chunks.Spread.FREE;
        String group = Patterns.first("(?:^|:)group=([^:]+)", place).orElse("");
        Chunks chunks =
                new Chunks(Stream.of(select.split("\\+", -1)).map(this::part).toList(), spread, group);
        return chunks.request(words.contains("excl") || words.contains("exclhost"));
    }

    private Chunks.Part part(String text) {
        int count = 1;
        Resources each = new Resources(1, 0, 0);
        List<String> features = new ArrayList<>();
        NodeSet on = NodeSet.EMPTY;
        for (String word : text.split(":", -1)) {
            String name = StringUtils.substringBefore(word, '=');
            String value = StringUtils.strip(StringUtils.substringAfter(word, '='), "\"'");
            Resource kind = counted(name);
            if (value.isEmpty()) {
                count = Attributes.count(word);
            } else if (name.equals("host") || name.equals("vnode")) {
                on = hosts.apply(Placements.nodeName(value));
            } else if (name.equals("ncpus")) {
                each = each.with(Resource.CORES, Math.max(1, Attributes.count(value)));
            } else if (checked.test(name) && kind != null) {
                each = each.with(kind, kind.equals(Resource.MEMORY) ? Attributes.megabytes(value) : amount(value));
            } else if (checked.test(name)) {
                features.add(feature(name, value));
            }
        }
        return new Chunks.Part(count, each, features, on);
    }

    /** Null for a resource that is only matched. */
    private @Nullable Resource counted(String name) {
        return ResourceNames.kind(name)
                .filter(cluster.resources().kinds()::contains)
                .orElse(null);
    }

    static String select(Chunks chunks, Cluster cluster) {
        return chunks.parts().stream().map(part -> written(part, cluster)).collect(Collectors.joining("+"));
    }

    private static String written(Chunks.Part part, Cluster cluster) {
        StringBuilder text = new StringBuilder().append(part.count());
        for (Resource kind : part.each().kinds()) {
            if (part.each().get(kind) > 0) {
                text.append(':')
                        .append(ResourceNames.of(kind))
                        .append('=')
                        .append(part.each().get(kind))
                        .append(kind.equals(Resource.MEMORY) ? "mb" : "");
            }
        }
        for (String feature : part.features()) {
            text.append(':')
                    .append(
                            feature.contains("=")
                                    ? feature
                                    : feature.startsWith("!") ? feature.substring(1) + "=False" : feature + "=True");
        }
        part.on().stream()
                .limit(1)
                .forEach(
                        node -> text.append(":vnode=").append(cluster.node(node).name()));
        return text.toString();
    }

    static String place(Chunks chunks, boolean exclusive) {
        return chunks.spread().name().toLowerCase(Locale.ROOT)
                + (exclusive ? ":excl" : "")
                + (chunks.groupBy().isEmpty() ? "" : ":group=" + chunks.groupBy());
    }
}

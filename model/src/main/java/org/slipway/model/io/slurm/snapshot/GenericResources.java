package org.slipway.model.io.slurm.snapshot;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;

/** Reads lists of generic resources, such as {@code gpu:a100:4(S:0-1),shard:16}, as amounts. */
final class GenericResources {
    /** One entry, with what follows it in brackets. */
    record Item(String name, String type, long count, String detail, boolean consumed) {
        /** Null for one that Slipway has no name for. */
        @Nullable
        Resource kind() {
            if (name.equals("gpu")) {
                return Resource.GPUS.ofType(type);
            }
            return Resource.canName(name) ? Resource.generic(name).ofType(type) : null;
        }

        /** Whether it is a part of a GPU. */
        boolean isPart() {
            return name.equals("shard") || name.equals("mps");
        }
    }

    private static final Pattern ITEM = Pattern.compile("([^,(]+)(?:\\(([^)]*)\\)?)?");
    private static final long MOST = 1L << 40;
    private static final long MOST_GPUS = 1 << 20;

    private GenericResources() {}

    static List<Item> items(String text) {
        List<Item> items = new ArrayList<>();
        ITEM.matcher(text)
                .results()
                .forEach(match -> SlurmValues.gres(match.group(1)).forEach(gres -> {
                    String detail = requireNonNullElse(match.group(2), "");
                    long count = detail.startsWith("CNT:")
                            ? SlurmValues.amount(detail.substring("CNT:".length()))
                            : gres.count();
                    if (detail.matches("IDX:[\\d,-]+") && gres.isGpu()) {
                        count = numbers(detail).size();
                    }
                    boolean consumed = !match.group(1).contains("no_consume");
                    items.add(new Item(
                            gres.name().toLowerCase(Locale.ROOT),
                            gres.type(),
                            Math.min(gres.isGpu() ? MOST_GPUS : MOST, count),
                            detail,
                            consumed));
                }));
        return items;
    }

    /** Each is counted under its type and under its kind. */
    static Resources amounts(Stream<Item> items) {
        Map<Resource, Long> totals = new HashMap<>();
        items.forEach(item -> Stream.ofNullable(item.kind())
                .flatMap(kind -> Stream.of(kind, kind.family()).distinct())
                .forEach(kind -> totals.merge(kind, item.count(), Long::sum)));
        return Resources.of(List.copyOf(totals.keySet()), kind -> totals.getOrDefault(kind, 0L));
    }

    /** Those of {@code 0-3,6}, or of {@code IDX:0-3,6}. */
    static List<Integer> numbers(String ranges) {
        String bare = ranges.substring(ranges.indexOf(':') + 1);
        return bare.isEmpty()
                ? List.of()
                : HostList.expand("[" + bare + "]").stream()
                        .map(SlurmValues::count)
                        .toList();
    }
}

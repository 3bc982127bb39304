package org.slipway.model.schedulers.pbspro;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slipway.model.resource.Resource;

/** PBS's names for the kinds of resource. */
public final class ResourceNames {
    private static final Map<String, Resource> STANDARD =
            Map.of("ncpus", Resource.CORES, "mem", Resource.MEMORY, "ngpus", Resource.GPUS);

    private ResourceNames() {}

    /** Empty for a name that no kind can have. */
    public static Optional<Resource> kind(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(STANDARD.get(name))
                .or(() -> Optional.of(lower).filter(Resource::canName).map(Resource::generic));
    }

    public static String of(Resource kind) {
        return STANDARD.entrySet().stream()
                .filter(one -> one.getValue().equals(kind))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(kind.label());
    }
}

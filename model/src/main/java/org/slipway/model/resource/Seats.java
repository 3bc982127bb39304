package org.slipway.model.resource;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slipway.model.message.BadInputException;

/**
 * Which of a node's cores and GPUs a job holds, by their numbers in its layout.
 *
 * @param cores never changed
 * @param parts how many it holds of each GPU that is divided
 */
public record Seats(BitSet cores, List<Integer> gpus, Map<Integer, Integer> parts) {
    public Seats {
        gpus = List.copyOf(gpus);
        parts = Collections.unmodifiableMap(new TreeMap<>(parts));
        if (Stream.of(gpus, parts.keySet(), parts.values())
                .flatMap(Collection::stream)
                .anyMatch(number -> number == null || number < 0)) {
            throw new BadInputException("GPUs and their parts are numbered from 0");
        }
    }
}

package org.slipway.model.schedulers.pbspro;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;

/** The queues that have a {@code backfill_depth} of their own. Their top jobs do not count against the server's. */
public record QueueDepths(Map<String, Long> byQueue) {
    public static final QueueDepths NONE = new QueueDepths(Map.of());
    static final Domain<QueueDepths> DOMAIN =
            new Domain.Text<>(QueueDepths.class, QueueDepths::parse, "depths such as short=5 long=1, or none");

    public QueueDepths {
        byQueue = Collections.unmodifiableMap(new TreeMap<>(byQueue));
    }

    private static QueueDepths parse(String text) {
        QueueDepths depths = NONE;
        for (String word : text.strip().equals("none") ? new String[0] : StringUtils.split(text, " ,")) {
            depths = depths.with(StringUtils.substringBefore(word, '='), StringUtils.substringAfter(word, '='));
        }
        return depths;
    }

    public QueueDepths with(String queue, String depth) {
        if (queue.isEmpty() || !depth.matches("\\d{1,7}")) {
            throw new BadInputException("'" + queue + "=" + depth + "' is not a queue with its depth, such as short=5");
        }
        Map<String, Long> changed = new HashMap<>(byQueue);
        changed.put(queue, Long.valueOf(depth));
        return new QueueDepths(changed);
    }

    public QueueDepths without(String queue) {
        Map<String, Long> changed = new HashMap<>(byQueue);
        changed.remove(queue);
        return new QueueDepths(changed);
    }

    long total() {
        return byQueue.values().stream().mapToLong(depth -> depth).sum();
    }

    @Override
    public String toString() {
        return byQueue.isEmpty()
                ? "none"
                : byQueue.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }
}

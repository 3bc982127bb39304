package org.slipway.views.drawing;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Job;

/** Which colour each job gets: by its state, or one for each of the eight largest users, accounts or partitions. */
public final class Colouring {
    /** What the colours stand for. */
    public enum By {
        STATE,
        USER,
        ACCOUNT,
        PARTITION
    }

    /** The category of every job when colours stand for states, and of the smaller ones otherwise. */
    public static final int OTHER = Palette.CATEGORIES.size();

    private final By by;
    private final List<String> names;
    private final boolean hasOthers;

    /** Ranks by the core-seconds asked for in the snapshot, so that colours stay put across what-ifs. */
    Colouring(By by, Snapshot snapshot) {
        this.by = by;
        Map<String, Double> asked = new TreeMap<>();
        if (by != By.STATE) {
            snapshot.jobs()
                    .forEach(job -> asked.merge(
                            name(job), (double) job.request().cores() * job.limit() * job.taskCount(), Double::sum));
        }
        names = asked.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(OTHER)
                .map(Map.Entry::getKey)
                .toList();
        hasOthers = asked.size() > OTHER;
    }

    public By by() {
        return by;
    }

    private String name(Job job) {
        String name = switch (by) {
            case STATE -> "";
            case USER -> job.owner().user();
            case ACCOUNT -> job.owner().account();
            case PARTITION ->
                job.partitions().isEmpty() ? "default" : job.partitions().get(0);
        };
        return name.isEmpty() ? "unknown" : name;
    }

    public int category(Job job) {
        int index = names.isEmpty() ? -1 : names.indexOf(name(job));
        return index < 0 ? OTHER : index;
    }

    public Colour hue(int category, Mark mark, Palette palette) {
        if (by == By.STATE) {
            return mark.hue(palette);
        }
        return category == OTHER ? Palette.OTHERS : Palette.CATEGORIES.get(category);
    }

    /** The categories in use, by number, for a legend. */
    public Map<Integer, String> legend() {
        Map<Integer, String> legend = new TreeMap<>();
        IntStream.range(0, names.size()).forEach(category -> legend.put(category, names.get(category)));
        if (hasOthers) {
            legend.put(OTHER, "others");
        }
        return legend;
    }
}

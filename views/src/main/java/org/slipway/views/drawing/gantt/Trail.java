package org.slipway.views.drawing.gantt;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.Phrases;
import org.slipway.model.sim.Run;
import org.slipway.model.time.Times;
import org.slipway.views.drawing.Moment;

/** The jobs as they were before an edit, against how they are now at the same time. */
public final class Trail {
    /** How a task's place has changed, in the words that follow a count. */
    enum Move {
        EARLIER("earlier"),
        LATER("later"),
        ELSEWHERE("on other nodes"),
        GONE("out of the chart"),
        NEW("new in the chart");

        private final String words;

        Move(String words) {
            this.words = words;
        }
    }

    /** The tasks that have moved, by their numbers before the edit, and how many there are of each kind. */
    record Moves(Map<Integer, Move> byTask, Map<Move, Integer> counts) {
        String describe() {
            return counts.entrySet().stream()
                    .map(count -> Phrases.count(count.getValue()) + " " + count.getKey().words)
                    .collect(Collectors.joining(", "));
        }
    }

    private record Place(long start, NodeSet nodes) {}

    private final Moment before;
    private final RunSummary summary;
    private final Moment after;
    private final Map<Outlook, Moves> moves = new EnumMap<>(Outlook.class);

    public Trail(Moment before, RunSummary summary, Moment after) {
        this.before = before;
        this.summary = summary;
        this.after = after;
    }

    /** From the same old places to a later result. */
    public Trail to(Moment latest) {
        return new Trail(before, summary, latest);
    }

    public Moment before() {
        return before;
    }

    RunSummary summary() {
        return summary;
    }

    Moves moves(Outlook outlook) {
        return moves.computeIfAbsent(outlook, this::compare);
    }

    private Moves compare(Outlook outlook) {
        Map<String, Place> now = new HashMap<>();
        places(after, outlook, (task, place) -> now.put(after.run().tasks().id(task), place));
        // A task that an unfinished run has not started may only be out of its reach so far.
        boolean whole = outlook == Outlook.PLAN
                || (before.run().finished() && after.run().finished());
        Map<Integer, Move> byTask = new HashMap<>();
        places(before, outlook, (task, was) -> {
            Place is = now.remove(before.run().tasks().id(task));
            if (is == null ? whole : !is.equals(was)) {
                byTask.put(task, is == null ? Move.GONE : between(was, is));
            }
        });
        Map<Move, Integer> counts = new EnumMap<>(Move.class);
        byTask.values().forEach(move -> counts.merge(move, 1, Integer::sum));
        if (whole && !now.isEmpty()) {
            counts.put(Move.NEW, now.size());
        }
        return new Moves(byTask, counts);
    }

    private static Move between(Place was, Place is) {
        if (is.start() == was.start()) {
            return Move.ELSEWHERE;
        }
        return is.start() < was.start() ? Move.EARLIER : Move.LATER;
    }

    /** Of the tasks that start at the playhead or later. */
    private static void places(Moment moment, Outlook outlook, BiConsumer<Integer, Place> each) {
        if (outlook == Outlook.PLAN) {
            moment.plan().slots().forEach(slot -> each.accept(slot.task(), new Place(slot.start(), slot.nodes())));
            return;
        }
        Run run = moment.run();
        for (int task = 0; task < run.tasks().count(); task++) {
            if (run.start(task) != Times.NONE && run.start(task) >= moment.at()) {
                each.accept(
                        task, new Place(run.start(task), run.allocation(task).nodes()));
            }
        }
    }
}

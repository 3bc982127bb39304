package org.slipway.views.drawing.overview;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slipway.model.explain.Agreement;
import org.slipway.model.explain.doctor.Finding;
import org.slipway.model.explain.overview.Overview;
import org.slipway.model.explain.slips.PromiseHistory;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;

/**
 * All that the overview says, worded once for the window and the HTML file.
 *
 * @param when what time it is of, and whether that was observed or simulated
 * @param warnings what puts all of it in doubt
 */
public record Briefing(
        String title, String when, List<String> warnings, List<Tile> tiles, List<Card> partitions, List<Topic> topics) {
    /** How the partitions' figures are counted. */
    public static final String OVERLAP =
            "Use is of a partition's nodes, by any job. A node or a job that is in two partitions counts in both, but once in the totals.";

    /** Phrases that follow each other. */
    public record Line(List<Phrase> phrases) {
        static Line of(Phrase... phrases) {
            return new Line(List.of(phrases));
        }

        public String text() {
            return phrases.stream().map(Phrase::text).collect(Collectors.joining(" "));
        }
    }

    /** A share of a bar, from 0 to 1. */
    public record Segment(Fill fill, double share) {}

    /** A headline figure of the whole cluster. Its bar may be empty. */
    public record Tile(String key, String name, Phrase figure, List<Segment> bar, List<Line> lines) {}

    /** One resource of a partition. */
    public record Gauge(String name, List<Segment> bar, String percent, Phrase amounts, Line idle) {}

    /** A partition, with its queue as named lines. */
    public record Card(String name, Line summary, List<Gauge> gauges, List<Fact> facts) {}

    /** A line with a word before it. */
    public record Fact(String name, Line line) {}

    /** Something to attend to, or the news that there is nothing. */
    public record Topic(String key, String title, List<Line> lines) {}

    /**
     * What is worked out apart from the overview, and may not be known yet.
     *
     * @param slips those that a series or a log shows
     */
    public record Extras(
            Optional<List<Finding>> findings, Optional<Agreement> agreement, Optional<PromiseHistory> slips) {
        public static Optional<PromiseHistory> slipsOf(Input input) {
            return input.hasHistory() ? Optional.of(PromiseHistory.observed(input)) : Optional.empty();
        }
    }

    /** No list has more than {@code most} lines, and says so if it is cut short. */
    public static Briefing of(Input input, Overview overview, Extras extras, int most) {
        Figures figures = new Figures(overview);
        Attention attention = new Attention(input, overview, extras, most);
        return new Briefing(
                overview.cluster().name(),
                when(input, overview),
                attention.warnings(),
                figures.tiles(),
                overview.partitions().stream().map(figures::card).toList(),
                attention.topics());
    }

    private static String when(Input input, Overview overview) {
        Snapshot snapshot = overview.snapshot();
        long since = overview.at() - input.snapshot().now();
        long edits = input.scenario().edits().stream()
                .filter(edit -> !(edit instanceof Edit.Off))
                .count();
        String time = snapshot.timeBase().full(overview.at());
        String edited = edits == 0 ? "" : ", after " + Phrases.count(edits, "what-if edit");
        return since == 0
                ? "As of " + time + ", the time of the snapshot" + edited + "."
                : "Simulated: " + time + ", " + Durations.brief(since) + " into a run " + load(input, snapshot) + edited
                        + ".";
    }

    /** Completes "a run …". */
    static String load(Input input, Snapshot snapshot) {
        long load = snapshot.policy().get(Settings.LOAD);
        if (load > 0) {
            return "with an assumed load of " + load + "% for "
                    + Durations.brief(snapshot.policy().get(Settings.HORIZON));
        }
        boolean arrivals = snapshot.jobs().stream()
                .anyMatch(job -> job.submit() > input.snapshot().now());
        return arrivals ? "with the arrivals that are listed" : "with no new jobs";
    }
}

package org.slipway.model.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.Options.Option;
import org.slipway.model.time.Times;

/** Which of some options to take, in a sentence, judged by waits. It knows nothing of prices or needs. */
public final class Recommendation {
    private static final double MOST_GROWTH = 0.1;
    private static final double UNFELT = 5.0 * Times.MINUTE;

    private Recommendation() {}

    public static String of(Options options) {
        for (Option option : options.others()) {
            Optional<String> unknown = option.comparison().unknown();
            if (unknown.isPresent()) {
                return "Do not decide on these runs: the effect of " + quoted(option.name()) + " is unknown, as "
                        + unknown.get() + ".";
            }
        }
        if (options.first().noise().map(Noise::runs).orElse(0) < Noise.FEWEST_RUNS) {
            return "There is no recommendation, as it takes " + Noise.FEWEST_RUNS
                    + " runs to tell a difference from the noise.";
        }
        Comparator<Option> shortest = Comparator.comparingDouble(option -> option.change(Metric.MEAN_WAIT));
        Optional<Option> best = options.others().stream()
                .filter(Recommendation::helps)
                .min(Comparator.comparing((Option option) -> overall(option) == 0)
                        .thenComparing(shortest));
        if (best.isPresent()) {
            return "On waits alone, choose " + quoted(best.get().name()) + ": " + effects(best.get()) + ".";
        }
        Option mildest = Collections.min(
                options.others(),
                Comparator.comparingInt(Recommendation::stranded)
                        .thenComparing(Recommendation::starves)
                        .thenComparing(shortest));
        String keep = "On waits alone, stay with " + quoted(options.reference().name());
        return options.others().size() == 1
                ? keep + ": with " + quoted(mildest.name()) + ", " + effects(mildest) + "."
                : keep + "; if one of the others is needed, the mildest is " + quoted(mildest.name()) + ", with which "
                        + effects(mildest) + ".";
    }

    private static String quoted(String name) {
        return "“" + name + "”";
    }

    private static int stranded(Option option) {
        return option.comparison().effects().stranded();
    }

    /** -1 if the mean wait really falls, 1 if it really rises, and else 0. */
    private static int overall(Option option) {
        double change = option.change(Metric.MEAN_WAIT);
        double before =
                option.comparison().before().metrics().get(Metric.MEAN_WAIT).orElse(0);
        boolean real = option.noise()
                .filter(noise -> !noise.hides(Metric.MEAN_WAIT, change))
                .isPresent();
        return real && GroupChange.isFelt(before, before + change) ? (int) Math.signum(change) : 0;
    }

    /** Everyone gains on average, or some gain and nobody loses. A job that no longer starts is in no wait. */
    private static boolean helps(Option option) {
        List<GroupChange> felt = option.felt();
        boolean onlyGains = !felt.isEmpty() && felt.stream().allMatch(one -> one.change() < 0);
        return stranded(option) == 0
                && !starves(option)
                && (overall(option) < 0 || (overall(option) == 0 && onlyGains));
    }

    /** A shorter mean is no gain if it is bought with a much longer wait for a few. */
    private static boolean starves(Option option) {
        double change = option.change(Metric.LONGEST_WAIT);
        return change > Math.max(UNFELT, MOST_GROWTH * longest(option))
                && option.noise()
                        .filter(noise -> !noise.hides(Metric.LONGEST_WAIT, change))
                        .isPresent();
    }

    private static double longest(Option option) {
        return option.comparison().before().metrics().get(Metric.LONGEST_WAIT).orElse(0);
    }

    private static String effects(Option option) {
        List<String> clauses = new ArrayList<>();
        if (stranded(option) > 0) {
            clauses.add(Phrases.count(stranded(option), "job") + " would never start");
        }
        double before =
                option.comparison().before().metrics().get(Metric.MEAN_WAIT).orElse(0);
        if (overall(option) != 0) {
            clauses.add("the mean wait "
                    + GroupChange.movement(Metric.MEAN_WAIT, before, before + option.change(Metric.MEAN_WAIT)));
        }
        if (starves(option)) {
            double after = longest(option) + option.change(Metric.LONGEST_WAIT);
            clauses.add("the longest wait " + GroupChange.movement(Metric.LONGEST_WAIT, longest(option), after));
        }
        option.mostTouched().stream()
                .filter(one -> overall(option) * one.change() <= 0)
                .forEach(one -> clauses.add(one.clause()));
        if (overall(option) == 0) {
            clauses.add("the mean wait of all jobs shows no clear change");
        }
        return String.join("; ", clauses);
    }
}

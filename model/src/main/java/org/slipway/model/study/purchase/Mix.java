package org.slipway.model.study.purchase;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.scenario.Edit;

/** How many of each type to buy. */
public record Mix(List<Quote> quotes, List<Integer> counts) {
    private static final int FINEST = 12;

    /**
     * Divides a budget into equal parts, and deals some or all of them out to the quotes in every way. The parts are as
     * small as {@code most} mixes allow, but each type is always tried alone. The cheapest comes first.
     */
    public static List<Mix> within(long budget, List<Quote> quotes, int most) {
        if (quotes.isEmpty() || quotes.stream().map(Quote::name).distinct().count() < quotes.size()) {
            throw new BadInputException("give at least one type of node, each with a name of its own");
        }
        Quote cheapest =
                quotes.stream().min(Comparator.comparingLong(Quote::price)).orElseThrow();
        if (budget < cheapest.price()) {
            throw new BadInputException("a budget of " + Phrases.count(budget) + " buys nothing: the cheapest type, "
                    + cheapest.name() + ", costs " + Phrases.count(cheapest.price()));
        }
        if (budget / cheapest.price() > HostList.MOST_HOSTS) {
            throw new BadInputException("that budget buys more than " + Phrases.count(HostList.MOST_HOSTS, "node")
                    + " of " + cheapest.name() + "; give it in the unit of the prices");
        }
        List<Mix> chosen = inParts(budget, quotes, 1);
        for (int parts = 2; parts <= FINEST; parts++) {
            List<Mix> finer = inParts(budget, quotes, parts);
            if (finer.size() > most) {
                break;
            }
            chosen = finer.size() > chosen.size() ? finer : chosen;
        }
        return chosen;
    }

    private static List<Mix> inParts(long budget, List<Quote> quotes, int parts) {
        return deals(parts, quotes.size()).stream()
                .map(deal -> bought(budget, quotes, deal, parts))
                .filter(mix -> mix.cost() > 0)
                .distinct()
                .sorted(Comparator.comparingLong(Mix::cost))
                .toList();
    }

    /** Every way to give at most so many parts to some takers. */
    private static List<List<Integer>> deals(int parts, int takers) {
        if (takers == 0) {
            return List.of(List.of());
        }
        List<List<Integer>> deals = new ArrayList<>();
        for (int own = parts; own >= 0; own--) {
            for (List<Integer> rest : deals(parts - own, takers - 1)) {
                deals.add(Stream.concat(Stream.of(own), rest.stream()).toList());
            }
        }
        return deals;
    }

    /** What is left of the dealt parts, after whole nodes, buys more of the same types, the dearest first. */
    private static Mix bought(long budget, List<Quote> quotes, List<Integer> deal, int parts) {
        long left = budget * deal.stream().mapToInt(Integer::intValue).sum() / parts;
        int[] counts = new int[quotes.size()];
        for (int type = 0; type < counts.length; type++) {
            counts[type] =
                    (int) (budget * deal.get(type) / parts / quotes.get(type).price());
            left -= counts[type] * quotes.get(type).price();
        }
        List<Integer> dearestFirst = IntStream.range(0, counts.length)
                .filter(type -> deal.get(type) > 0)
                .boxed()
                .sorted(Comparator.comparingLong(type -> -quotes.get(type).price()))
                .toList();
        for (int type : dearestFirst) {
            counts[type] += (int) (left / quotes.get(type).price());
            left %= quotes.get(type).price();
        }
        return new Mix(quotes, IntStream.of(counts).boxed().toList());
    }

    public long cost() {
        return types().mapToLong(type -> counts.get(type) * quotes.get(type).price())
                .sum();
    }

    public List<Edit> edits() {
        return types().mapToObj(type -> quotes.get(type).adding().apply(counts.get(type)))
                .toList();
    }

    /** As in "12 cpu + 2 gpu". */
    public String name() {
        return types().mapToObj(type ->
                        Phrases.count(counts.get(type)) + " " + quotes.get(type).name())
                .collect(Collectors.joining(" + "));
    }

    private IntStream types() {
        return IntStream.range(0, quotes.size()).filter(type -> counts.get(type) > 0);
    }
}

package org.slipway.model.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.message.Phrases;
import org.slipway.model.study.GroupChange;
import org.slipway.model.study.Spread;
import org.slipway.model.study.purchase.Mix;
import org.slipway.model.study.purchase.Purchase;
import org.slipway.model.study.purchase.Waits;

/**
 * What a budget buys, in sentences and rows.
 *
 * @param partition whose waits decide; empty for all jobs
 */
public record PurchaseReport(Purchase purchase, String partition) {
    public static final String BY_PARTITION =
            "The change in each partition's mean wait, in brackets where it is within the noise.";

    public String question() {
        return "Which nodes should a budget of " + Phrases.count(purchase.budget()) + " buy?";
    }

    public String recommendation() {
        Optional<String> unknown = purchase.today().first().comparison().unknown();
        if (unknown.isPresent() || purchase.waits(0, partition).isEmpty()) {
            return "Do not decide on these runs: what new nodes would do is unknown, as "
                    + unknown.orElse("no job " + (partition.isEmpty() ? "" : "of partition " + partition + " ")
                            + "waits or arrives")
                    + ".";
        }
        if (purchase.today().first().noise().isEmpty()) {
            return "There is no recommendation, as the differences were not tested against the noise.";
        }
        return purchase.advised(partition)
                .map(best -> "Buy " + priced(best.mix()) + ": " + underEachLoad(best) + ".")
                .orElse("No mix shortens the mean wait of "
                        + purchase.waits(0, partition).get(0).whose() + " beyond the noise.");
    }

    private static String priced(Mix mix) {
        return mix.name() + " for " + Phrases.count(mix.cost());
    }

    public static String describe(Waits waits) {
        return priced(waits.mix()) + "\nThe mean wait " + waits.movement()
                + waits.spread()
                        .map(range -> "\nIn other runs: " + WaitCells.change(range.p10()) + " to "
                                + WaitCells.change(range.p90()))
                        .orElse("");
    }

    private String underEachLoad(Waits chosen) {
        return purchase.waits().stream()
                .filter(one -> one.mix().equals(chosen.mix()) && one.partition().equals(chosen.partition()))
                .map(one -> one.movement() + " under " + one.load())
                .collect(Collectors.joining(", and ", "the mean wait of " + chosen.whose() + " ", ""));
    }

    /** What each other partition would choose, since the mean of all jobs can hide a small one's gain. */
    public List<String> alternatives() {
        return purchase.partitions().stream()
                .filter(name -> !name.equals(partition) && purchase.partitions().size() > 1)
                .flatMap(name -> purchase.advised(name).stream())
                .map(best -> "For " + best.whose() + " alone, " + priced(best.mix()) + ": " + underEachLoad(best) + ".")
                .toList();
    }

    public List<String> assumptions() {
        List<String> all = new ArrayList<>();
        int growth = purchase.byGrowth().lastKey();
        all.add(purchase.today().future().sentence());
        all.add("The new nodes are there from the start, and run a job no faster than the old."
                + (growth == 0 ? "" : " The grown load has " + growth + "% more of the same jobs."));
        all.add(
                "The advice is the cheapest mix with nine tenths of the greatest gain, in the median run under the highest load at which any gains. "
                        + WaitCells.noise(purchase.today()));
        return all;
    }

    /** Those of the partition that decides, load by load. */
    public List<Waits> deciding() {
        return purchase.waits().stream()
                .filter(one -> one.partition().equals(partition))
                .toList();
    }

    public static Rows rows(List<Waits> waits) {
        List<String> columns = List.of(
                "mix",
                "cost",
                "load",
                "partition",
                "jobs",
                "waitBefore",
                "waitAfter",
                "change",
                "low",
                "high",
                "noise");
        return Rows.of(
                columns,
                waits,
                one -> List.of(
                        one.mix().name(),
                        WaitCells.count((double) one.mix().cost()),
                        new Rows.Cell(one.growth() == 0 ? "today" : "+" + one.growth() + "%", 100 + one.growth()),
                        one.partition(),
                        WaitCells.count(one.tasks()),
                        WaitCells.level(one.before()),
                        WaitCells.level(one.after()),
                        WaitCells.change(one.change()),
                        WaitCells.end(one.spread(), Spread::p10),
                        WaitCells.end(one.spread(), Spread::p90),
                        one.standing().word()));
    }

    /** Where there is little room, and a chart has the ranges. */
    public Rows briefRows() {
        return WaitCells.only(rows(deciding()), "mix", "cost", "load", "waitBefore", "waitAfter", "change", "noise");
    }

    /** A row for each mix and load, with the change in each partition's mean wait. Noise is in brackets. */
    public Rows byPartition() {
        List<String> names = purchase.partitions();
        List<String> columns = Stream.concat(
                        Stream.of("mix", "load"), names.stream().map(name -> "Partition " + name))
                .toList();
        List<Waits> wholes = purchase.waits().stream()
                .filter(one -> one.partition().isEmpty())
                .toList();
        return Rows.of(
                columns,
                wholes,
                whole -> Stream.concat(
                                Stream.of(
                                        whole.mix().name(), whole.growth() == 0 ? "today" : "+" + whole.growth() + "%"),
                                names.stream().map(name -> changeIn(name, whole)))
                        .toList());
    }

    private Object changeIn(String name, Waits whole) {
        return purchase.waits(whole.growth(), name).stream()
                .filter(one -> one.mix().equals(whole.mix()))
                .findFirst()
                .<Object>map(one -> one.standing() == GroupChange.Standing.NOISE
                        ? new Rows.Cell("(" + WaitCells.change(one.change()) + ")", Math.round(one.change()))
                        : WaitCells.change(one.change()))
                .orElse("");
    }

    public Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("question", question());
        json.put("recommendation", recommendation());
        json.put("alternatives", alternatives());
        json.put("assumptions", assumptions());
        purchase.advised(partition)
                .ifPresent(best -> json.put("advised", best.mix().name()));
        json.put("waits", rows(purchase.waits()));
        return json;
    }
}

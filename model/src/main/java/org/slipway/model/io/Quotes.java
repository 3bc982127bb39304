package org.slipway.model.io;

import java.math.BigDecimal;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.purchase.Quote;

/** Reads the types of node that can be bought, and sums of money. */
public final class Quotes {
    private static final Pattern QUOTE = Pattern.compile("([A-Za-z][\\w-]*)\\s+(\\S+)\\s+(\\S.*)");
    private static final Pattern LIKE = Pattern.compile("like\\s+(\\S+)");
    private static final Pattern MONEY =
            Pattern.compile("(?i)(\\d{1,12}|\\d{1,3}(?:,\\d{3}){1,3})|(\\d{1,6}(?:\\.\\d{1,3})?)([km])");

    private Quotes() {}

    /** Reads {@code NAME PRICE like NODE}, or {@code NAME PRICE} and the keys of a node's line in {@code slurm.conf}. */
    public static Quote parse(String text, Scenario site) {
        Matcher words = QUOTE.matcher(text.strip());
        if (!words.matches()) {
            throw new BadInputException(
                    "write 'NAME PRICE like NODE', or 'NAME PRICE CPUs=64 RealMemory=512000 Gres=gpu:4 Partitions=gpu'");
        }
        String name = words.group(1);
        Matcher like = LIKE.matcher(words.group(3));
        IntFunction<Edit> adding = like.matches()
                ? count -> new NodeEdit.Add(count, like.group(1))
                : created(name, words.group(3), site.edited());
        // So that a type which cannot be added is refused before anything runs.
        site.with(adding.apply(1));
        return new Quote(name, money(words.group(2)), adding);
    }

    private static IntFunction<Edit> created(String name, String keys, Snapshot snapshot) {
        String prefix = name + "-new";
        NodeEdit.Create one =
                (NodeEdit.Create) Commands.parse("scontrol create NodeName=" + prefix + "1 " + keys, snapshot)
                        .get(0);
        if (one.partitions().isEmpty()) {
            throw new BadInputException("no job could use " + name + "; say which Partitions= it joins");
        }
        return count ->
                new NodeEdit.Create(prefix + (count == 1 ? "1" : "[1-" + count + "]"), one.type(), one.partitions());
    }

    /** Reads {@code 45000}, {@code 45,000}, {@code 45k} or {@code 1.2M}. */
    public static long money(String text) {
        Matcher sum = MONEY.matcher(text.strip());
        if (!sum.matches()) {
            throw new BadInputException(
                    "'" + text + "' is not a sum of money; write 45000, 45k or 1.2M, with no currency");
        }
        return sum.group(1) != null
                ? Long.parseLong(sum.group(1).replace(",", ""))
                : new BigDecimal(sum.group(2))
                        .movePointRight(sum.group(3).equalsIgnoreCase("k") ? 3 : 6)
                        .longValueExact();
    }
}

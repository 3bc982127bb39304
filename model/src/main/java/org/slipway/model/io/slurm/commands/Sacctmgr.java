package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;

/** Reads and prints {@code sacctmgr modify}, and the adding and deleting of a QOS. */
final class Sacctmgr {
    private static final String USAGE =
            "write 'sacctmgr add|delete qos NAME', or 'sacctmgr modify qos|account|user NAME set KEY=VALUE', with Fairshare, Priority, or a limit such as MaxWall, GrpJobs, MaxTRESPerUser or GrpTRESMins";

    private Sacctmgr() {}

    static List<Edit> parse(List<String> all) {
        List<String> words = all.stream()
                .filter(word -> !word.matches("(?i)-i|--immediate|where"))
                .toList();
        if (words.size() > 2
                && words.get(0).matches("(?i)add|create|delete|remove")
                && words.get(1).equalsIgnoreCase("qos")) {
            return ofQos(words);
        }
        int set = words.stream().map(StringUtils::toRootLowerCase).toList().indexOf("set");
        if (set < 3
                || !words.get(0).matches("(?i)modify|update")
                || !words.get(1).matches("(?i)qos|account|user")) {
            throw new BadInputException(USAGE);
        }
        AccountEdit.Kind kind = AccountEdit.Kind.valueOf(words.get(1).toUpperCase(Locale.ROOT));
        Assignments which = new Assignments(words.subList(2, set));
        String name = which.plain().isEmpty()
                ? which.take("Name", kind.name())
                : which.plain().get(0);
        String account =
                kind == AccountEdit.Kind.USER ? which.optional("Account").orElse("") : "";
        AccountEdit.Holder holder = new AccountEdit.Holder(
                kind, name, account, which.optional("Cluster", "Clusters").orElse(""));
        Assignments values = new Assignments(words.subList(set + 1, words.size()));
        List<Edit> edits = new ArrayList<>();
        values.optional("Fairshare", "Shares")
                .ifPresent(text -> edits.add(new AccountEdit.SetShares(holder, SlurmValues.amount(text))));
        values.optional("Priority")
                .ifPresent(text -> edits.add(new AccountEdit.SetStanding(holder, SlurmValues.amount(text))));
        Quota.ALL.forEach(quota -> values.optional(quota.keys().toArray(String[]::new)).stream()
                .flatMap(text -> quota.parse(text).stream())
                .map(Sacctmgr::counted)
                .forEach(limit -> edits.add(new AccountEdit.SetQuota(holder, limit))));
        if (which.plain().size() > 1 || !values.plain().isEmpty()) {
            throw new BadInputException(USAGE);
        }
        return which.only(values.only(edits, USAGE), USAGE);
    }

    /** Slurm keeps such names in lower case. */
    private static List<Edit> ofQos(List<String> words) {
        String name = words.get(2).replaceFirst("(?i)^Names?=", "").toLowerCase(Locale.ROOT);
        List<String> values = words.stream()
                .skip(3)
                .filter(word -> !word.equalsIgnoreCase("set"))
                .toList();
        boolean adds = words.get(0).matches("(?i)add|create");
        if (values.isEmpty()) {
            return List.of(adds ? new AccountEdit.CreateQos(name) : new AccountEdit.DeleteQos(name));
        }
        if (!adds) {
            throw new BadInputException(USAGE);
        }
        List<Edit> changes = parse(Stream.concat(Stream.of("modify", "qos", name, "set"), values.stream())
                .toList());
        return Stream.concat(Stream.of(new AccountEdit.CreateQos(name)), changes.stream())
                .toList();
    }

    private static Limit counted(Limit limit) {
        if (!limit.measure().tres().counted()) {
            throw new BadInputException("limits on " + limit.measure().tres() + " are not modelled");
        }
        return limit;
    }

    static String print(AccountEdit edit, String cluster) {
        AccountEdit.Holder holder = edit.holder();
        if (edit instanceof AccountEdit.CreateQos || edit instanceof AccountEdit.DeleteQos) {
            return SlurmPrinter.given(
                    "sacctmgr",
                    edit instanceof AccountEdit.CreateQos ? "add" : "delete",
                    "qos",
                    "Name=" + holder.name());
        }
        String value = edit instanceof AccountEdit.SetShares shares
                ? "Fairshare=" + shares.shares()
                : edit instanceof AccountEdit.SetStanding standing
                        ? "Priority=" + standing.priority()
                        : Quota.assignment(((AccountEdit.SetQuota) edit).limit());
        String kind = holder.kind().name().toLowerCase(Locale.ROOT);
        String account = holder.account().isEmpty() ? "" : "Account=" + holder.account();
        return SlurmPrinter.given(
                "sacctmgr",
                "modify",
                kind,
                "Name=" + holder.name(),
                account,
                cluster.isEmpty() ? "" : "Cluster=" + cluster,
                "set",
                value);
    }
}

package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;

/** Reads and prints {@code sacctmgr modify}. */
final class Sacctmgr {
    private static final String USAGE =
            "write 'sacctmgr modify qos|account|user NAME set KEY=VALUE', with Fairshare, Priority, or a limit such as MaxWall, GrpJobs, MaxTRESPerUser or GrpTRESMins";

    private Sacctmgr() {}

    static List<Edit> parse(List<String> all) {
        List<String> words = all.stream()
                .filter(word -> !word.matches("(?i)-i|--immediate|where"))
                .toList();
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

    private static Limit counted(Limit limit) {
        if (!limit.measure().tres().counted()) {
            throw new BadInputException("limits on " + limit.measure().tres() + " are not modelled");
        }
        return limit;
    }

    static String print(AccountEdit edit, String cluster) {
        AccountEdit.Holder holder = edit.holder();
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

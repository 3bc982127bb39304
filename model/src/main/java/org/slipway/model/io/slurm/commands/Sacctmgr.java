package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.resource.Memory;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** Reads and prints {@code sacctmgr modify}. */
final class Sacctmgr {
    private static final String USAGE =
            "write 'sacctmgr modify qos|account|user NAME set KEY=VALUE', with Fairshare, Priority, MaxWall, or the Grp, Max, MaxPerUser or MaxPerAccount form of Jobs or TRES";

    /** Keys that limit the same thing; the first is the one that is printed. A list of TRES has no one measure. */
    private record Quota(Scope scope, @Nullable Measure measure, List<String> keys) {}

    private static final List<Quota> QUOTAS = List.of(
            new Quota(Scope.GROUP, Measure.JOBS, List.of("GrpJobs")),
            new Quota(Scope.USER, Measure.JOBS, List.of("MaxJobs", "MaxJobsPerUser", "MaxJobsPU")),
            new Quota(Scope.ACCOUNT, Measure.JOBS, List.of("MaxJobsPerAccount", "MaxJobsPA")),
            new Quota(Scope.JOB, Measure.SECONDS, List.of("MaxWall", "MaxWallDurationPerJob")),
            new Quota(Scope.GROUP, null, List.of("GrpTRES")),
            new Quota(Scope.USER, null, List.of("MaxTRESPerUser", "MaxTRESPU")),
            new Quota(Scope.ACCOUNT, null, List.of("MaxTRESPerAccount", "MaxTRESPA")),
            new Quota(Scope.JOB, null, List.of("MaxTRESPerJob", "MaxTRES")));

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
        AccountEdit.Holder holder = new AccountEdit.Holder(kind, name, account);
        which.ignore("Cluster");
        Assignments values = new Assignments(words.subList(set + 1, words.size()));
        List<Edit> edits = new ArrayList<>();
        values.optional("Fairshare", "Shares")
                .ifPresent(text -> edits.add(new AccountEdit.SetShares(holder, SlurmValues.amount(text))));
        values.optional("Priority")
                .ifPresent(text -> edits.add(new AccountEdit.SetStanding(holder, SlurmValues.amount(text))));
        QUOTAS.forEach(quota -> values.optional(quota.keys().toArray(String[]::new)).stream()
                .flatMap(text -> limits(quota, text))
                .forEach(limit -> edits.add(new AccountEdit.SetQuota(holder, limit))));
        return which.only(values.only(edits, USAGE), USAGE);
    }

    private static Stream<Limit> limits(Quota quota, String text) {
        if (quota.measure() != null) {
            return Stream.of(limit(quota.scope(), quota.measure(), text));
        }
        return SlurmValues.list(text).stream().map(item -> {
            String[] parts = item.split("=", 2);
            Measure measure = SlurmValues.TRES.get(parts[0].toLowerCase(Locale.ROOT));
            if (measure == null || parts.length < 2) {
                throw new BadInputException("'" + item + "' is not cpu=, node=, mem= or gres/gpu= with an amount");
            }
            return limit(quota.scope(), measure, parts[1]);
        });
    }

    private static Limit limit(Scope scope, Measure measure, String text) {
        long most = text.equals("-1")
                ? -1
                : measure == Measure.SECONDS
                        ? SlurmValues.limit(text)
                        : measure == Measure.MEMORY ? Memory.parse(text) : SlurmValues.amount(text);
        return new Limit(scope, measure, most == Times.FOREVER ? -1 : most);
    }

    static String print(AccountEdit edit) {
        AccountEdit.Holder holder = edit.holder();
        String value = edit instanceof AccountEdit.SetShares shares
                ? "Fairshare=" + shares.shares()
                : edit instanceof AccountEdit.SetStanding standing
                        ? "Priority=" + standing.priority()
                        : assignment(((AccountEdit.SetQuota) edit).limit());
        String kind = holder.kind().name().toLowerCase(Locale.ROOT);
        String account = holder.account().isEmpty() ? "" : "Account=" + holder.account();
        return SlurmPrinter.given("sacctmgr", "modify", kind, "Name=" + holder.name(), account, "set", value);
    }

    private static String assignment(Limit limit) {
        Optional<String> tres = SlurmValues.TRES.entrySet().stream()
                .filter(entry -> entry.getValue() == limit.measure())
                .map(entry -> entry.getKey() + "=")
                .findFirst();
        Quota quota = QUOTAS.stream()
                .filter(one ->
                        one.scope() == limit.scope() && one.measure() == (tres.isPresent() ? null : limit.measure()))
                .findFirst()
                .orElseThrow();
        boolean span = limit.measure() == Measure.SECONDS && limit.most() >= 0;
        return quota.keys().get(0) + "=" + tres.orElse("") + (span ? Durations.clock(limit.most()) : limit.most());
    }
}

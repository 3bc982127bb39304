package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Tres;
import org.slipway.model.io.slurm.fields.AccountingFields;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.QosOptions;
import org.slipway.model.time.Times;

/** Makes the accounting of {@code scontrol show assoc_mgr} or, without limits, of {@code sshare -P}. */
public record SlurmAccounting(Notes notModelled) {
    /** Slurm's mark for {@code Fairshare=parent}. */
    private static final long PARENT = 0x7FFF_FFFF;

    private static final Pattern ID = Pattern.compile("\\(\\d+\\)$");

    /** A key with its value. A limit is printed with its use in brackets, and as {@code N} where there is none. */
    private static final Pattern PAIR = Pattern.compile("\\b((?:Grp|Max|Min)\\w+)=(\\S+)");

    private static final Pattern AMOUNT = Pattern.compile("(?:([^=,]+)=)?(N|\\d{1,18})(?:\\((\\d{1,18})[.\\d]*\\))?");

    /** What one record sets, and what it has spent of the things that can have a budget. */
    private record Entry(List<Limit> limits, Map<Measure, Long> spent) {}

    public Accounting read(Listings listings, List<SlurmTable> shareTables, List<SlurmTable> qosTables) {
        List<Association> associations = new ArrayList<>();
        Map<String, Double> effective = new HashMap<>();
        shareTables.forEach(table -> table.forEachRow(row -> {
            if (row.text("User").isEmpty() && !row.text("EffectvUsage").isEmpty()) {
                effective.put(row.text("Account"), number(row.text("EffectvUsage")));
            }
        }));
        listings.of(Stanza.Kind.ASSOCIATION)
                .forEach(fields -> associations.add(fields.at().check(() -> association(fields, effective))));
        if (associations.isEmpty()) {
            shareTables.stream().limit(1).forEach(table -> readShares(table, associations, effective));
        }
        Map<String, Accounting.Qos> qualities = new LinkedHashMap<>();
        listings.of(Stanza.Kind.QOS).forEach(fields -> {
            String name = name(fields, "QOS");
            long priority = fields.read("Priority", SlurmValues::amount, 0L);
            Entry entry = fields.at().check(() -> entry(fields, Notes.Reach.QOS, name));
            AccountingFields.QOS.report(fields.reportable(AccountingFields.QOS), notModelled, Notes.Reach.QOS, name);
            qualities.put(
                    name,
                    new Accounting.Qos(
                            name, priority, entry.limits(), List.of(), null, QosOptions.PLAIN, entry.spent()));
        });
        if (qosTables.isEmpty() && qualities.size() > 1) {
            notModelled.add("The flags and factors of QOS, for want of 'sacctmgr -P show qos'");
        }
        qosTables.forEach(table -> table.forEachRow(row -> qualities.compute(
                row.text("Name"),
                (name, known) -> new QosTable(table.table().columns(), notModelled)
                        .over(known == null ? new Accounting.Qos(name, 0, List.of()) : known, row))));
        return new Accounting(associations, List.copyOf(qualities.values()));
    }

    private static String name(Fields fields, String key) {
        return ID.matcher(fields.text(key)).replaceFirst("");
    }

    private Association association(Fields fields, Map<String, Double> effective) {
        String user = name(fields, "UserName");
        String account = fields.text("Account");
        long shares =
                fields.required("SharesRaw/Norm/Level/Factor", text -> SlurmValues.amount(text.split("/", -1)[0]));
        String parent = user.isEmpty() ? name(fields, "ParentAccount") : "";
        long own = shares == PARENT ? Association.PARENTS_SHARES : shares > PARENT ? 1 : shares;
        double usage = fields.required("UsageRaw/Norm/Efctv", text -> number(text.split("/", -1)[0]));
        long priority = fields.read("Priority", SlurmValues::amount, 0L);
        Entry entry = entry(fields, Notes.Reach.ACCOUNT, account);
        AccountingFields.ASSOCIATION.report(
                fields.reportable(AccountingFields.ASSOCIATION), notModelled, Notes.Reach.ACCOUNT, account);
        double seen = user.isEmpty() ? effective.getOrDefault(account, Association.NOT_SEEN) : Association.NOT_SEEN;
        return new Association(
                account,
                user,
                parent,
                own,
                usage,
                priority,
                entry.limits(),
                fields.text("Partition"),
                seen,
                entry.spent());
    }

    static double number(String text) {
        if (!text.matches("\\d{1,30}(\\.\\d+)?")) {
            throw new BadInputException("'" + text + "' is not a number");
        }
        return Double.parseDouble(text);
    }

    /** A QOS repeats its limits for each user and account that it has seen; the first are taken. */
    private Entry entry(Fields fields, Notes.Reach reach, String subject) {
        Map<String, String> values = new HashMap<>();
        PAIR.matcher(fields.stanza().text())
                .results()
                .forEach(pair -> values.putIfAbsent(pair.group(1), pair.group(2)));
        Entry entry = new Entry(new ArrayList<>(), new HashMap<>());
        for (Quota quota : Quota.ALL) {
            String text = quota.keys().stream()
                    .map(values::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("");
            AMOUNT.matcher(text)
                    .results()
                    .forEach(amount ->
                            take(quota, amount, entry, tres -> notModelled.add("Limits on " + tres, reach, subject)));
        }
        return entry;
    }

    private static void take(Quota quota, MatchResult amount, Entry entry, Consumer<Tres> uncounted) {
        boolean limited = !amount.group(2).equals("N");
        long spent = quota.form().isBudget() && amount.group(3) != null ? Long.parseLong(amount.group(3)) : 0;
        if (!limited && spent == 0) {
            return;
        }
        Measure measure = new Measure(quota.form(), amount.group(1) == null ? Tres.CORES : Tres.named(amount.group(1)));
        if (limited && !measure.tres().counted()) {
            uncounted.accept(measure.tres());
        } else if (limited) {
            long unit = quota.form() == Limit.Form.SECONDS ? Times.MINUTE : 1;
            entry.limits().add(new Limit(quota.scope(), measure, Long.parseLong(amount.group(2)) * unit));
        }
        if (spent > 0 && measure.tres().counted()) {
            entry.spent().put(measure, spent);
        }
    }

    /** Each account is indented one space more than its parent. */
    private static void readShares(SlurmTable table, List<Association> associations, Map<String, Double> effective) {
        NavigableMap<Integer, String> accountsByDepth = new TreeMap<>();
        table.forEachRow(row -> {
            int depth = row.raw("Account").length()
                    - row.raw("Account").stripLeading().length();
            Map.Entry<Integer, String> above = accountsByDepth.lowerEntry(depth);
            String shares = row.text("RawShares");
            boolean account = row.text("User").isEmpty();
            String parent = account && above != null ? above.getValue() : "";
            long own = shares.equals("parent")
                    ? Association.PARENTS_SHARES
                    : shares.isEmpty() ? 1 : SlurmValues.amount(shares);
            double usage = number(row.text("RawUsage"));
            associations.add(new Association(
                    row.text("Account"),
                    row.text("User"),
                    parent,
                    own,
                    usage,
                    0,
                    List.of(),
                    row.text("Partition"),
                    account ? effective.getOrDefault(row.text("Account"), Association.NOT_SEEN) : Association.NOT_SEEN,
                    Map.of()));
            if (account) {
                accountsByDepth.put(depth, row.text("Account"));
            }
        });
    }
}

package org.slipway.model.io.slurm.snapshot;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slipway.model.io.slurm.records.Fields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.table.Row;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.policy.Preemption;
import org.slipway.model.time.Times;

/** Makes the accounting of {@code scontrol show assoc_mgr} or, without limits, of {@code sshare -P}. */
public record SlurmAccounting(Notes notModelled) {
    /** Slurm's mark for {@code Fairshare=parent}. */
    private static final long PARENT = 0x7FFF_FFFF;

    private static final Pattern ID = Pattern.compile("\\(\\d+\\)$");

    private static final Map<String, Scope> JOB_COUNTS =
            Names.pairs("GrpJobs=GROUP MaxJobs=USER MaxJobsPA=ACCOUNT MaxJobsPU=USER", Scope::valueOf);
    private static final Map<String, Scope> TRES_LISTS = Names.pairs("""
            GrpTRES=GROUP GrpTRESRunMins=GROUP MaxTRESMinsPJ=JOB MaxTRESPA=ACCOUNT MaxTRESPJ=JOB MaxTRESPU=USER
            MaxTRESRunMinsPA=ACCOUNT MaxTRESRunMinsPU=USER""", Scope::valueOf);
    private static final Pattern OTHER_LIMITS = Pattern.compile(
            "\\b(GrpWall|GrpTRESMins|MaxTRESRunMins|MaxTRESPN|MinTRESPJ|MinPrioThresh|\\w+Accrue\\w*)=(?:\\S*=)?\\d");

    public Accounting read(Listings listings, List<SlurmTable> shareTables, List<SlurmTable> qosTables) {
        List<Association> associations = new ArrayList<>();
        listings.of(Stanza.Kind.ASSOCIATION)
                .forEach(fields -> associations.add(fields.at().check(() -> association(fields))));
        if (associations.isEmpty()) {
            shareTables.stream().limit(1).forEach(table -> readShares(table, associations));
        }
        Map<String, Accounting.Qos> qualities = new LinkedHashMap<>();
        listings.of(Stanza.Kind.QOS).forEach(fields -> {
            String name = name(fields, "QOS");
            long priority = fields.read("Priority", SlurmValues::amount, 0L);
            qualities.put(
                    name, fields.at().check(() -> new Accounting.Qos(name, priority, limits(fields, "QOS " + name))));
        });
        qosTables.forEach(table -> table.forEachRow(
                row -> qualities.compute(row.text("Name"), (name, known) -> withPreemption(row, known))));
        return new Accounting(associations, List.copyOf(qualities.values()));
    }

    /** Only {@code sacctmgr} prints who preempts whom. */
    private Accounting.Qos withPreemption(Row row, Accounting.@Nullable Qos known) {
        String mode = row.text("PreemptMode").toUpperCase(Locale.ROOT);
        boolean usual = mode.isEmpty() || mode.equals("CLUSTER") || mode.equals("OFF");
        boolean freesNodes = mode.equals("REQUEUE") || mode.equals("CANCEL");
        if (!usual && !freesNodes) {
            notModelled.add("PreemptMode=" + mode + " (its jobs are not preempted)", "QOS " + row.text("Name"));
        }
        String listed = row.text("Priority");
        long priority = known != null ? known.priority() : listed.isEmpty() ? 0 : SlurmValues.amount(listed);
        List<Limit> limits = known == null ? List.of() : known.limits();
        Preemption own = usual ? null : freesNodes ? Preemption.valueOf(mode) : Preemption.OFF;
        return new Accounting.Qos(row.text("Name"), priority, limits, SlurmValues.list(row.text("Preempt")), own);
    }

    private static String name(Fields fields, String key) {
        return ID.matcher(fields.text(key)).replaceFirst("");
    }

    private Association association(Fields fields) {
        String user = name(fields, "UserName");
        String subject = user.isEmpty() ? fields.text("Account") : user + " in " + fields.text("Account");
        if (!fields.text("Partition").isEmpty()) {
            notModelled.add("Associations for one partition (a user's first in an account is used)", subject);
        }
        long shares =
                fields.required("SharesRaw/Norm/Level/Factor", text -> SlurmValues.amount(text.split("/", -1)[0]));
        String parent = user.isEmpty() ? name(fields, "ParentAccount") : "";
        long own = shares == PARENT ? Association.PARENTS_SHARES : shares > PARENT ? 1 : shares;
        double usage = fields.required("UsageRaw/Norm/Efctv", text -> number(text.split("/", -1)[0]));
        long priority = fields.read("Priority", SlurmValues::amount, 0L);
        return new Association(fields.text("Account"), user, parent, own, usage, priority, limits(fields, subject));
    }

    private static double number(String text) {
        if (!text.matches("\\d{1,30}(\\.\\d+)?")) {
            throw new BadInputException("'" + text + "' is not a number");
        }
        return Double.parseDouble(text);
    }

    /** A limit is printed with its use in brackets, and as {@code N} where there is none. */
    private List<Limit> limits(Fields fields, String subject) {
        String text = fields.stanza().text();
        List<Limit> limits = new ArrayList<>();
        JOB_COUNTS.forEach((key, scope) -> first(text, key + "=(\\d{1,15})")
                .ifPresent(most -> limits.add(new Limit(scope, Measure.JOBS, Long.parseLong(most)))));
        first(text, "MaxWallPJ=(\\d{1,12})")
                .ifPresent(minutes ->
                        limits.add(new Limit(Scope.JOB, Measure.SECONDS, Long.parseLong(minutes) * Times.MINUTE)));
        TRES_LISTS.forEach((key, scope) -> Patterns.all(
                        "([\\w/:.-]+)=(\\d{1,15})", first(text, key + "=(\\S*)").orElse(""))
                .forEach(amount -> {
                    boolean minutes = key.contains("Mins");
                    Measure measure = !minutes
                            ? SlurmValues.TRES.get(amount.group(1))
                            : amount.group(1).equals("cpu") ? Measure.CORE_MINUTES_LEFT : null;
                    if (measure == null) {
                        notModelled.add("Limits on " + amount.group(1) + (minutes ? " minutes" : ""), subject);
                    } else {
                        limits.add(new Limit(scope, measure, Long.parseLong(amount.group(2))));
                    }
                }));
        OTHER_LIMITS.matcher(text).results().forEach(other -> notModelled.add("The limit " + other.group(1), subject));
        return limits;
    }

    private static Optional<String> first(String text, String pattern) {
        return Patterns.first("\\b" + pattern, text);
    }

    /** Each account is indented one space more than its parent. */
    private static void readShares(SlurmTable table, List<Association> associations) {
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
            associations.add(new Association(row.text("Account"), row.text("User"), parent, own, usage, 0, List.of()));
            if (account) {
                accountsByDepth.put(depth, row.text("Account"));
            }
        });
    }
}

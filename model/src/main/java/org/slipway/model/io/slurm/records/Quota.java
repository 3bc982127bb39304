package org.slipway.model.io.slurm.records;

import java.util.List;
import org.slipway.model.cluster.Tres;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Limit;
import org.slipway.model.policy.Limit.Form;
import org.slipway.model.policy.Limit.Measure;
import org.slipway.model.policy.Limit.Scope;
import org.slipway.model.resource.Memory;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;

/** One of Slurm's limits, with the keys that its commands have for it. The first is the one that is printed. */
public record Quota(Scope scope, Form form, List<String> keys) {
    public static final List<Quota> ALL = """
            GROUP JOBS GrpJobs
            USER JOBS MaxJobs MaxJobsPerUser MaxJobsPU
            ACCOUNT JOBS MaxJobsPerAccount MaxJobsPA
            JOB SECONDS MaxWall MaxWallDurationPerJob MaxWallPJ
            GROUP WALL_MINUTES GrpWall
            GROUP MINUTES GrpTRESMins
            GROUP AMOUNT GrpTRES
            GROUP MINUTES_LEFT GrpTRESRunMins
            JOB MINUTES_LEFT MaxTRESMinsPerJob MaxTRESMins MaxTRESMinsPJ
            JOB AMOUNT MaxTRESPerJob MaxTRES MaxTRESPJ
            JOB PER_NODE MaxTRESPerNode MaxTRESPN
            JOB LEAST MinTRESPerJob MinTRES MinTRESPJ
            ACCOUNT AMOUNT MaxTRESPerAccount MaxTRESPA
            USER AMOUNT MaxTRESPerUser MaxTRESPU
            ACCOUNT MINUTES_LEFT MaxTRESRunMinsPerAccount MaxTRESRunMinsPA
            USER MINUTES_LEFT MaxTRESRunMinsPerUser MaxTRESRunMinsPU MaxTRESRunMins
            GROUP ACCRUING GrpJobsAccrue
            ACCOUNT ACCRUING MaxJobsAccruePerAccount MaxJobsAccruePA
            USER ACCRUING MaxJobsAccrue MaxJobsAccruePerUser MaxJobsAccruePU
            GROUP SUBMITTED GrpSubmitJobs GrpSubmit
            ACCOUNT SUBMITTED MaxSubmitJobsPerAccount MaxSubmitJobsPA MaxSubmitPA
            USER SUBMITTED MaxSubmitJobs MaxSubmitJobsPerUser MaxSubmitJobsPU MaxSubmitPU MaxSubmit
            JOB PRIORITY MinPrioThresh MinPrioThreshold MinPrioThres""".lines().map(Quota::of).toList();

    private static Quota of(String line) {
        List<String> words = List.of(line.split(" ", -1));
        return new Quota(Scope.valueOf(words.get(0)), Form.valueOf(words.get(1)), words.subList(2, words.size()));
    }

    /** Reads a value as {@code sacctmgr} takes and prints it. A limit that is lifted has a most of -1. */
    public List<Limit> parse(String text) {
        if (!form.ofResource()) {
            return List.of(limit(Measure.of(form), text));
        }
        return SlurmValues.list(text).stream()
                .map(item -> {
                    String[] parts = item.split("=", 2);
                    if (parts.length < 2) {
                        throw new BadInputException("'" + item + "' is not a resource with an amount, such as cpu=64");
                    }
                    return limit(new Measure(form, Tres.named(parts[0])), parts[1]);
                })
                .toList();
    }

    private Limit limit(Measure measure, String text) {
        boolean span = form == Form.SECONDS || form == Form.WALL_MINUTES;
        long most = text.matches("-1|\\d{1,18}") && (!span || text.equals("-1"))
                ? Long.parseLong(text)
                : span
                        ? SlurmValues.limit(text)
                        : measure.tres().equals(Tres.MEMORY) ? Memory.parse(text) : SlurmValues.amount(text);
        return new Limit(
                scope,
                measure,
                most == Times.FOREVER || most < 0 ? -1 : form == Form.WALL_MINUTES ? most / Times.MINUTE : most);
    }

    /** As {@code sacctmgr} takes it. */
    public static String assignment(Limit limit) {
        Form form = limit.measure().form();
        Quota quota = ALL.stream()
                .filter(one -> one.scope == limit.scope() && one.form == form)
                .findFirst()
                .orElseThrow();
        boolean span = form == Form.SECONDS && limit.most() >= 0;
        return quota.keys.get(0) + "=" + (form.ofResource() ? limit.measure().tres() + "=" : "")
                + (span ? Durations.clock(limit.most()) : limit.most());
    }
}

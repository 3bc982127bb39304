package org.slipway.model.io.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Remarks on an input. One that is about many jobs or nodes is said once, with the first few of them. */
public final class Notes {
    /** What the subject of a remark names, and so which jobs the remark can concern. */
    public enum Reach {
        JOB,
        PARTITION,
        NODE,
        RESERVATION,
        QOS,
        ACCOUNT,
        USER,
        LICENCE,
        /** Every waiting job. */
        CLUSTER
    }

    /** A remark with the one kind of thing that it was made of. */
    public record Scope(String remark, Reach reach) {}

    private static final int NAMED = 5;

    private final Map<String, Set<String>> subjectsByRemark = new LinkedHashMap<>();

    private final Map<String, List<String>> remarksByJob = new LinkedHashMap<>();
    private final Map<Scope, Set<String>> namesByScope = new LinkedHashMap<>();

    public void add(String remark) {
        subjects(remark);
    }

    public void add(String remark, String subject) {
        subjects(remark).add(subject);
    }

    /** A remark that is also to be shown with the waiting jobs that its subject concerns. */
    public void add(String remark, Reach reach, String subject) {
        if (reach == Reach.JOB) {
            addForJob(remark, subject);
        } else {
            mention(remark, reach, subject);
            names(new Scope(remark, reach)).add(subject);
        }
    }

    /** A remark that is shown with no job. */
    public void mention(String remark, Reach reach, String subject) {
        switch (reach) {
            case CLUSTER -> add(remark);
            case JOB -> add(remark + ", in jobs", subject);
            case QOS -> add(remark, "QOS " + subject);
            case ACCOUNT -> add(remark, "account " + subject);
            case USER -> add(remark, "user " + subject);
            case LICENCE -> add(remark, "licence " + subject);
            default -> add(remark, subject);
        }
    }

    /** A remark on something that can move any job, and so is to be shown with all that wait. */
    public void addForAll(String remark) {
        add(remark);
        names(new Scope(remark, Reach.CLUSTER));
    }

    private Set<String> names(Scope scope) {
        return namesByScope.computeIfAbsent(scope, key -> new LinkedHashSet<>());
    }

    private Set<String> subjects(String remark) {
        return subjectsByRemark.computeIfAbsent(remark, key -> new LinkedHashSet<>());
    }

    public List<String> list() {
        List<String> lines = new ArrayList<>();
        subjectsByRemark.forEach((remark, subjects) -> {
            String more = subjects.size() > NAMED ? " and " + (subjects.size() - NAMED) + " more" : "";
            String named = subjects.stream().limit(NAMED).collect(Collectors.joining(", "));
            lines.add(subjects.isEmpty() ? remark : remark + ": " + named + more);
        });
        return lines;
    }

    /** A remark that is also to be shown with the job. */
    public void addForJob(String remark, String job) {
        mention(remark, Reach.JOB, job);
        remarksByJob.computeIfAbsent(job, key -> new ArrayList<>()).add(remark);
    }

    public Map<String, List<String>> byJob() {
        return remarksByJob;
    }

    public Map<Scope, Set<String>> byScope() {
        return namesByScope;
    }
}

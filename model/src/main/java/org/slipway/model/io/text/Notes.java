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
        PARTITION,
        NODE,
        RESERVATION,
        QOS,
        ACCOUNT
    }

    private static final int NAMED = 5;

    private final Map<String, Set<String>> subjectsByRemark = new LinkedHashMap<>();

    private final Map<String, List<String>> remarksByJob = new LinkedHashMap<>();

    public void add(String remark) {
        subjects(remark);
    }

    public void add(String remark, String subject) {
        subjects(remark).add(subject);
    }

    public void add(String remark, Reach reach, String subject) {
        add(remark, subject);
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
        add(remark + ", in jobs", job);
        remarksByJob.computeIfAbsent(job, key -> new ArrayList<>()).add(remark);
    }

    public Map<String, List<String>> byJob() {
        return remarksByJob;
    }
}

package org.slipway.model.io.pbs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.dialect.FileKind;
import org.slipway.model.io.dialect.Reader;
import org.slipway.model.io.evidence.Dates;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.NodeLayout;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Event;
import org.slipway.model.scenario.SiteScheduler;
import org.slipway.model.time.Times;

/** Reads {@code pbsnodes -a}, {@code qstat -f} and {@code qstat -n}, and hands the other files on. */
record TorqueReports(Evidence evidence) implements Reader {
    private static final Pattern NODE = Report.loose("(?<!\\S)([\\w.-]+) (?=state =\\s)");
    private static final Pattern NODE_OF_PBS = Report.loose("(?<!\\S)([\\w.\\[\\]-]+) (?=Mom =\\s)");
    private static final Pattern NODE_SIGNS =
            Report.loose("\\sstate = \\S+\\s[\\s\\S]{0,200}?\\b(np|pcpus|resources_available\\.\\w+) = ");
    private static final Pattern PBS_PRO = Report.loose("\\s(Mom|exec_vnode|schedselect|Resource_List\\.place) = ");
    private static final Pattern JOB = Report.loose("Job Id: (\\S+)");
    private static final Pattern TABLE = Report.loose("Job ID Username Queue Jobname");
    private static final Pattern PLAIN_TABLE = Report.loose("(?i)Job ID Name User Time Use S Queue");
    private static final Pattern PLAIN_ROW =
            Pattern.compile("\\h*(\\d\\S*)\\h+(\\S.{0,200}?)\\h+(\\S+)\\h+(?:[\\d:*]+|--)\\h+([A-Z])\\h+(\\S+)\\h*");
    /** In PBS Pro's list, the job comes before its slot. */
    private static final Pattern JOB_ON_SLOT = Pattern.compile("(?<![\\w.-])(\\d+(?:\\[\\d+])?)\\.[\\w.-]+/\\d+");

    private static final String SLOTS = "(?:\\d+(?:-\\d+)?,)*+\\d+(?:-\\d+)?";
    private static final Pattern SLOTS_OF_JOB = Pattern.compile("(?<![\\w.-])(" + SLOTS + ")/(\\d+(?:\\[\\d+])?)");
    private static final Pattern SLOTS_ON_HOST = Pattern.compile("([^/\\s]+)/(" + SLOTS + ")(?:\\*(\\d{1,6}))?");
    private static final Pattern ROW = Report.loose(
            "(?<!\\S)(\\d\\S*) (\\S+) (\\S+) (\\S+) (?:\\d+|--) (\\d+|--) (\\d+|--) \\S+ ([\\d:]+|--) ([A-Z]) ([\\d:]+|--)((?:\\s*\\+?\\s*[\\w.-]+/[\\d,*-]+)*+)");

    static boolean recognises(String head) {
        return Stream.of(NODE_SIGNS, PLAIN_TABLE, JOB, TABLE)
                .anyMatch(sign -> sign.matcher(head).find());
    }

    @Override
    public void read(FileKind kind, Source file) {
        if (kind == FileKind.DOCUMENT) {
            PbsDocuments.read(file, this);
        } else {
            evidence.accounting.add(file);
            evidence.history = history ->
                    PbsAccounting.read(evidence.accounting, history, evidence.warnings, evidence.notModelled);
        }
    }

    @Override
    public void search(Report report) {
        if (PBS_PRO.matcher(report.text()).find()) {
            evidence.scheduler = SiteScheduler.PBS_PRO;
        }
        Pattern opening = report.text().contains("Mom = ") ? NODE_OF_PBS : NODE;
        report.forEachRecord(opening, (name, text) -> node(name.group(1), new Attributes(text)));
        PLAIN_TABLE.matcher(report.text()).results().findFirst().ifPresent(header -> plainRows(report, header.end()));
        report.forEachRecord(JOB, (id, text) -> job(id.group(1), new Attributes(text)));
        if (TABLE.matcher(report.text()).find()) {
            report.forEach(ROW, this::row);
        }
    }

    /** The rows run to the next prompt or header of another report. */
    private void plainRows(Report report, int from) {
        Matcher line = Pattern.compile("(?m)^.+$").matcher(report.text());
        for (line.region(from, report.text().length()); line.find(); ) {
            if (line.group().matches(".*([$#] |Job I[dD]: |(?i:job id +username)| = ).*|[A-Z ]+-{4,}")) {
                return;
            }
            Matcher row = PLAIN_ROW.matcher(line.group());
            if (row.matches()) {
                JobFacts job = evidence.job(row.group(1));
                report.at(line.start(), () -> job.is(state(row.group(4))));
                job.known(row.group(2), row.group(3), row.group(5));
            } else if (line.start() > from && line.group().matches("\\h*\\d.*")) {
                throw report.bad(line.start(), "this is not a row of qstat's table; the file may be cut off");
            }
        }
    }

    void node(String name, Attributes node) {
        int cores = Attributes.count(node.optional("np", "resources_available.ncpus", "pcpus")
                .orElseThrow(() -> new BadInputException("node " + name + " has no np; the file may be cut off")));
        String state = node.word("state");
        Node.State known = cores == 0 || state.matches("(?i).*(down|unknown|stale).*")
                ? Node.State.DOWN
                : state.matches(".*(offline|reserve).*") ? Node.State.DRAINED : Node.State.UP;
        long memory = Report.find(node.joined("status"), "physmem=(\\d+[a-z]*b)")
                .or(() -> node.optional("resources_available.mem"))
                .map(Attributes::megabytes)
                .orElse(0L);
        int gpus = Attributes.count(
                node.optional("gpus", "resources_available.ngpus").orElse("0"));
        Resources size = new Resources(Math.max(1, cores), memory, gpus);
        List<String> features = node.optional("properties")
                .map(list -> List.of(list.split(",", -1)))
                .orElse(List.of());
        String note = known == Node.State.UP
                ? ""
                : node.text("note").lines().findFirst().orElse(state);
        evidence.nodes.put(name, new Node(name, size, NodeLayout.PLAIN, features, 1, known, note));
        Map<String, Integer> held = new LinkedHashMap<>();
        String jobs = node.text("jobs");
        SLOTS_OF_JOB.matcher(jobs).results().forEach(on -> held.merge(on.group(2), slots(on.group(1)), Integer::sum));
        if (held.isEmpty()) {
            JOB_ON_SLOT.matcher(jobs).results().forEach(slot -> held.merge(slot.group(1), 1, Integer::sum));
        }
        held.forEach((id, count) -> {
            evidence.job(id).is(JobFacts.State.RUNNING);
            evidence.job(id).real.put(name, count);
        });
    }

    private static int slots(String ranges) {
        return HostList.expand("[" + ranges + "]").size();
    }

    /** Reads {@code a/0-3+b/0+b/1} and {@code a/0*16}, as processors by host. */
    static Map<String, Integer> hosts(String list) {
        Map<String, Integer> hosts = new LinkedHashMap<>();
        for (String part : list.isEmpty() ? new String[0] : list.split("\\+", -1)) {
            Matcher slots = SLOTS_ON_HOST.matcher(part);
            if (!slots.matches()) {
                throw new BadInputException(
                        "'" + part + "' is not a host with its slots, such as node/0-3; the file may be cut off");
            }
            // PBS Pro writes *0 for a host whose processors are counted on its vnodes.
            int count = slots.group(3) != null ? Math.max(1, Integer.parseInt(slots.group(3))) : slots(slots.group(2));
            hosts.merge(slots.group(1).replaceAll("[\\[\\],]", ""), count, Integer::sum);
        }
        return hosts;
    }

    private static JobFacts.State state(String letter) {
        return switch (letter) {
            case "Q", "W", "T", "B" -> JobFacts.State.WAITING;
            case "H" -> JobFacts.State.HELD;
            case "R", "S", "U" -> JobFacts.State.RUNNING;
            case "C", "E", "F", "X", "M" -> JobFacts.State.ENDED;
            default ->
                throw new BadInputException("'" + letter + "' is not the state of a job; the file may be cut off");
        };
    }

    void job(String id, Attributes listed) {
        JobFacts job = evidence.job(id);
        JobFacts.State state = state(listed.word("job_state"));
        if (!job.real.isEmpty() && state.compareTo(JobFacts.State.RUNNING) < 0) {
            String host = job.real.keySet().iterator().next();
            String text = "Job " + job.id + " is waiting in qstat, and on " + host + " in pbsnodes";
            evidence.events.add(new Event(0, Event.Kind.CONTRADICTION, job.id, "", 0, text));
        }
        if (job.id.endsWith("[]")) {
            evidence.notModelled.addForJob(
                    "The tasks of an array, for want of 'qstat -f -t' (it counts as one job)", job.id);
        }
        job.dependency = Patterns.all("(after(?:ok|any|notok)?)((?::\\d+[^:,]*)+)", listed.joined("depend"))
                .map(condition -> condition.group(1) + condition.group(2).replaceAll("(:\\d+)[^:]*", "$1"))
                .collect(Collectors.joining(","));
        // Torque holds a job for its dependency, and lets it go by itself.
        boolean forDependency =
                !job.dependency.isEmpty() && listed.word("Hold_Types").equals("s");
        job.is(state == JobFacts.State.HELD && forDependency ? JobFacts.State.WAITING : state);
        job.name = listed.text("Job_Name").lines().findFirst().orElse("");
        job.user = listed.word("Job_Owner").replaceFirst("@.*", "");
        job.queue = listed.word("queue");
        listed.optional("egroup").ifPresent(group -> job.group = group);
        listed.optional("Account_Name").ifPresent(account -> job.account = account);
        time(listed, "qtime").ifPresent(time -> job.submit = evidence.passed(time));
        time(listed, "mtime").ifPresent(evidence::passed);
        time(listed, "estimated.start_time").ifPresent(time -> job.estimate = time);
        time(listed, "Execution_Time").ifPresent(time -> job.begin = time);
        listed.optional("Resource_List.walltime").ifPresent(limit -> job.limit = Dates.span(limit));
        new TorqueRequest(job, evidence.notModelled).read(listed);
        if (state == JobFacts.State.RUNNING) {
            time(listed, listed.word("start_time").isEmpty() ? "stime" : "start_time")
                    .ifPresent(time -> job.start = evidence.passed(time));
            listed.optional("resources_used.walltime").ifPresent(used -> job.elapsed = Dates.span(used));
            job.real.putAll(hosts(listed.joined("exec_host")));
            evidence.passed(job.start == Times.NONE ? Times.NONE : job.start + Math.max(0, job.elapsed));
        }
    }

    private Optional<Long> time(Attributes listed, String key) {
        return listed.optional(key).map(any -> evidence.dates.time(listed.text(key)));
    }

    private void row(MatchResult row) {
        JobFacts job = evidence.job(row.group(1));
        job.is(state(row.group(8)));
        job.known(row.group(4), row.group(2), row.group(3));
        String count = row.group(6).equals("--") ? row.group(5) : row.group(6);
        job.cores = job.cores > 0 || count.equals("--") ? job.cores : Attributes.count(count);
        job.limit = job.limit > 0 || row.group(7).equals("--") ? job.limit : hours(row.group(7));
        if (job.state == JobFacts.State.RUNNING) {
            job.elapsed = row.group(9).equals("--") ? job.elapsed : hours(row.group(9));
            job.real.putAll(hosts(
                    row.group(10).replaceAll("(?<=\\d)\\s+(?=[^\\s+])", "+").replaceAll("\\s", "")));
        }
    }

    /** In a table, {@code 96:00} is hours and minutes. */
    private static long hours(String text) {
        return Dates.span(text.matches("\\d+:\\d+") ? text + ":00" : text);
    }
}

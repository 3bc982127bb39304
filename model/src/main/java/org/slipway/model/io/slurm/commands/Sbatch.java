package org.slipway.model.io.slurm.commands;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.JobRules;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.slurm.records.SlurmValues;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.Memory;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Durations;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Arrangement;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;
import org.slipway.model.workload.Terms;

/** Reads and prints {@code sbatch}. {@link SbatchScript} adds the options of its script. */
record Sbatch(SbatchOptions given, Snapshot snapshot) {
    /** Each is its short name, if any, its long name, and an equals sign if it takes a value. */
    private static final String MODELLED =
            "N:nodes= n:ntasks= c:cpus-per-task= :ntasks-per-node= t:time= :time-min= p:partition= A:account= q:qos= J:job-name= :mem= :mem-per-cpu= :gres= G:gpus= :gpus-per-node= :gpus-per-task= :cpus-per-gpu= :mem-per-gpu= :exclusive= s:oversubscribe :mcs-label= :switches= :contiguous :prefer= :deadline= :threads-per-core= :ntasks-per-core= :gres-flags= C:constraint= w:nodelist= x:exclude= a:array= d:dependency= H:hold b:begin= L:licenses= :reservation= :uid= :tmp=";

    private static final String PASSED_ON =
            "o:output= e:error= D:chdir= :wrap= :mail-type= :mail-user= :export= :comment= :parsable Q:quiet :requeue :no-requeue :test-only :open-mode= i:input= :signal= :wckey= k:no-kill W:wait";

    /** The arguments that are left are the script and its own. */
    static CommandLine options(List<String> words) {
        Options options = new Options();
        for (String option : (MODELLED + " " + PASSED_ON).split(" ", -1)) {
            String[] names = option.replace("=", "").split(":", -1);
            options.addOption(Option.builder(names[0].isEmpty() ? null : names[0])
                    .longOpt(names[1])
                    .hasArg(option.endsWith("="))
                    .get());
        }
        CommandLine line;
        try {
            DefaultParser parser =
                    DefaultParser.builder().setAllowPartialMatching(false).get();
            // The parser would take the script for an optional value.
            Stream<String> spelt =
                    words.stream().map(word -> word.equals("--exclusive") ? word + "=" + SbatchPlacing.WHOLE : word);
            line = parser.parse(options, spelt.toArray(String[]::new), true);
        } catch (ParseException e) {
            throw new BadInputException("sbatch: " + e.getMessage(), e);
        }
        if (line.getArgList().stream().limit(1).anyMatch(word -> word.startsWith("-"))) {
            throw new BadInputException(line.getArgList().get(0) + " is not modelled; the options are"
                    + (" " + MODELLED).replaceAll(" \\w?:", " --").replace("=", ""));
        }
        return line;
    }

    static String spelt(Option option) {
        return "--" + option.getLongOpt() + (option.hasArg() ? "=" + option.getValue() : "");
    }

    static boolean isPassedOn(Option option) {
        return PASSED_ON.contains(":" + option.getLongOpt());
    }

    static Edit parse(List<String> words, Snapshot snapshot) {
        CommandLine line = options(words);
        Stream<String> passed =
                Stream.of(line.getOptions()).filter(Sbatch::isPassedOn).map(Sbatch::spelt);
        Map<String, String> given = new HashMap<>();
        Stream.of(line.getOptions()).forEach(option -> given.put(option.getLongOpt(), option.getValue("")));
        List<String> script = words.subList(words.size() - line.getArgList().size(), words.size());
        return new QueueEdit.Submit(
                new Submission(snapshot).job(given),
                Stream.concat(passed, script.stream()).toList());
    }

    /** Just as it is asked for. */
    Job job() {
        Stream<String> names = snapshot.jobs().stream().flatMap(job -> job.names().stream());
        Stream<Long> numbers = names.filter(name -> name.matches("\\d{1,15}")).map(Long::valueOf);
        String id = Long.toString(1 + numbers.reduce(0L, Math::max));
        List<String> partitions = SlurmValues.list(given.text("partition"));
        partitions.forEach(snapshot.cluster()::partitionNamed);
        Owner usual = snapshot.jobs().stream()
                .map(Job::owner)
                .filter(owner -> !owner.user().isEmpty() && owner.user().equals(given.text("uid")))
                .reduce((earlier, later) -> later)
                .orElse(Owner.UNKNOWN);
        Gates gates = new Gates(
                given.has("hold"),
                given.read("begin", time -> SlurmValues.time(time, snapshot), Times.NONE),
                given.read("dependency", Dependency::parse, Dependency.NONE),
                given.read("licenses", SlurmValues::licences, Map.of()),
                given.read("reservation", name -> snapshot.reservation(name).name(), ""));
        String account = given.values().getOrDefault("account", usual.account());
        Owner owner =
                new Owner(given.text("uid"), account, given.values().getOrDefault("qos", usual.qos()), usual.group());
        JobRules rules = rules(partitions, snapshot);
        SbatchPlacing placing = new SbatchPlacing(given, rules, snapshot);
        Request request = request(placing).with(placing.locality(), placing.company(owner));
        long deadline = given.read("deadline", time -> SlurmValues.time(time, snapshot), Times.FOREVER);
        boolean requeues = !given.has("no-requeue") && (given.has("requeue") || rules.requeues());
        long limit = Math.min(Times.YEAR, given.read("time", SlurmValues::limit, Times.YEAR));
        return Job.of(id, given.text("job-name"), owner, snapshot.now(), request, limit, Times.NONE)
                .withPartitions(partitions)
                .withGates(gates.on(new Terms(deadline, "", requeues)))
                .withArray(given.has("array") ? JobArray.parse(id, given.text("array"), List.of()) : null)
                .withMinLimit(given.read("time-min", SlurmValues::limit, 0L));
    }

    private static JobRules rules(List<String> partitions, Snapshot snapshot) {
        Cluster cluster = snapshot.cluster();
        Partition first =
                partitions.isEmpty() ? cluster.partitions().get(0) : cluster.partitionNamed(partitions.get(0));
        return first.terms().rules();
    }

    private Request request(SbatchPlacing placing) {
        NodeSet required = given.read("nodelist", snapshot.cluster()::named, NodeSet.EMPTY);
        List<Integer> range = given.read("nodes", Sbatch::range, List.of());
        int perTask = given.read("cpus-per-task", SlurmValues::count, 1);
        int perNode = given.read("ntasks-per-node", SlurmValues::count, 0);
        int asked = given.read("ntasks", SlurmValues::count, 0);
        int implied = perNode > 0 && asked > 0 ? (asked - 1) / perNode + 1 : 1;
        int fewest = Math.max(required.size(), range.isEmpty() ? implied : range.get(0));
        long tasks = Math.max(fewest, asked > 0 ? asked : (long) fewest * perNode);
        if (Math.max(tasks, perNode) * perTask > Integer.MAX_VALUE) {
            throw new BadInputException("the job asks for too many cores");
        }
        boolean fixed = perNode > 0 || (!range.isEmpty() && range.get(range.size() - 1) <= fewest);
        NodeNeed need = need(placing, perTask, perNode, fewest, fixed && fewest == 1, (int) tasks);
        int spread = need.gpus().inAll();
        int most = !range.isEmpty()
                ? Math.max(fewest, range.get(range.size() - 1))
                : perNode > 0
                        ? fewest
                        : spread > 0 ? Math.max(fewest, asked > 0 ? Math.min(asked, spread) : spread) : (int) tasks;
        Constraint features = given.read("constraint", Constraint::parse, Constraint.NONE);
        NodeSet excluded = given.read("exclude", snapshot.cluster()::named, NodeSet.EMPTY);
        boolean grows = range.size() > 1 && most > fewest;
        long wanted = Math.max(
                tasks * need.coresPerTask(),
                Math.max((long) spread * need.gpus().coresEach(), (long) fewest * need.minCores()));
        int cores = (int) Math.min(Integer.MAX_VALUE, wanted);
        return new Request(cores, fewest, most, need, features, required, excluded, grows, Arrangement.ANY);
    }

    private static List<Integer> range(String text) {
        return Stream.of(text.split("-", 2)).map(SlurmValues::count).toList();
    }

    private NodeNeed need(SbatchPlacing placing, int cpusPerTask, int perNode, int nodes, boolean oneNode, int tasks) {
        Stream<String> ways = Stream.of("gpus-per-task", "gpus-per-node", "gpus");
        String gpuOption = ways.filter(given::has).findFirst().orElse("gres");
        String gres = (gpuOption.equals("gres") ? "" : "gpu:") + given.text(gpuOption);
        int gpus = SlurmValues.gpus(gres);
        int coresEach = gpus == 0 ? 0 : given.read("cpus-per-gpu", SlurmValues::count, 0);
        long memoryEach = gpus == 0 ? 0 : given.read("mem-per-gpu", Memory::parse, 0L);
        boolean inAll = gpuOption.equals("gpus") && !oneNode;
        int ofTask = gpuOption.equals("gpus-per-task")
                ? gpus
                : inAll && tasks > nodes && gpus % tasks == 0 ? gpus / tasks : 0;
        int spread = inAll && ofTask == 0 && perNode == 0 ? gpus : 0;
        int ofNode = ofTask > 0 || spread > 0
                ? 0
                : gpuOption.equals("gpus") ? (gpus + nodes - 1) / Math.max(1, nodes) : gpus;
        int perTask = (int)
                Math.min(Integer.MAX_VALUE / Math.max(1, perNode), Math.max(cpusPerTask, (long) ofTask * coresEach));
        long memory = given.read("mem", text -> Memory.parse(text) == 0 ? NodeNeed.ALL_MEMORY : Memory.parse(text), 0L);
        long usual = memory != 0
                ? 0L
                : memoryEach > 0
                        ? ofTask * memoryEach / Math.max(1, perTask)
                        : snapshot.policy().get(WorkloadSettings.DEFAULT_MEMORY);
        int least = Math.max(1, perNode) * perTask;
        int most = perNode > 0 ? least : Integer.MAX_VALUE;
        long perCore = given.read("mem-per-cpu", Memory::parse, usual);
        long disk = given.read("tmp", Memory::parse, 0L);
        NodeNeed need = new NodeNeed(
                least,
                most,
                perTask,
                memory,
                perCore,
                ofNode,
                SlurmValues.gpuType(gres),
                placing.exclusive(),
                ofTask,
                disk);
        return need.with(withGeneric(need.perNode()), need.perCore(), need.allMemory())
                .with(
                        placing.threads(cpusPerTask, coresEach),
                        new GpuTerms(spread, coresEach, memoryEach, gpus > 0 && placing.bindsGpus()));
    }

    /** With what {@code --gres} names besides GPUs, and the types of those if they are several. */
    private Resources withGeneric(Resources standard) {
        Resources all = standard;
        for (SlurmValues.Gres one : SlurmValues.gres(given.text("gres").toLowerCase(Locale.ROOT))) {
            if (!one.isGpu()) {
                Resource kind = Resource.generic(one.name());
                if (!snapshot.cluster().resources().kinds().contains(kind)) {
                    throw new BadInputException("--gres: no node has any " + one.name() + " that jobs use up");
                }
                all = plus(
                        plus(all, kind, one.count()),
                        kind.ofType(one.type()),
                        one.type().isEmpty() ? 0 : one.count());
            } else if (!one.type().isEmpty()
                    && SlurmValues.gpuType(given.text("gres")).isEmpty()) {
                all = plus(all, Resource.GPUS.ofType(one.type()), one.count());
            }
        }
        return all;
    }

    private static Resources plus(Resources amounts, Resource kind, long more) {
        return amounts.with(kind, amounts.get(kind) + more);
    }

    private static String gres(NodeNeed need, String gpuType) {
        Resources asked = need.perNode();
        Stream<String> others = asked.kinds().stream()
                .filter(kind -> kind.isGeneric()
                        && (kind.isType()
                                || asked.kinds().stream().noneMatch(other -> other.isType() && other.family() == kind)))
                .map(kind -> kind.label() + ":" + asked.get(kind));
        long untyped = asked.untyped(Resource.GPUS);
        boolean ofNode = untyped > 0 && need.gpus().inAll() == 0;
        return Stream.concat(ofNode ? Stream.of("gpu:" + gpuType + untyped) : Stream.empty(), others)
                .collect(Collectors.joining(","));
    }

    static String print(QueueEdit.Submit submit, Snapshot snapshot) {
        Job job = submit.job();
        Request request = job.request();
        NodeNeed need = request.need();
        String type = need.gpuType().isEmpty() ? "" : need.gpuType() + ":";
        List<String> words = new ArrayList<>(List.of("sbatch"));
        BiConsumer<String, Object> put = (option, value) -> {
            if (!Set.of("", "0").contains(value.toString())) {
                words.add("--" + option + "=" + value);
            }
        };
        put.accept("job-name", job.name());
        put.accept("uid", job.owner().user());
        put.accept("account", job.owner().account());
        put.accept("qos", job.owner().qos());
        put.accept("partition", String.join(",", job.partitions()));
        int fewest = request.minNodes();
        int most = request.maxNodes();
        put.accept("nodes", request.grows() ? fewest + "-" + most : fewest == most ? fewest : 0);
        int perTask = need.coresPerTask();
        // Cores and memory that come with its GPUs are asked for only so.
        boolean ofGpus = need.gpus().coresEach() > 0;
        long implied = Math.max(
                (long) fewest * (ofGpus ? need.minCores() : perTask),
                (long) need.gpus().inAll() * need.gpus().coresEach());
        put.accept("ntasks", request.cores() == implied ? 0 : request.cores() / perTask);
        put.accept("cpus-per-task", perTask == 1 || ofGpus ? 0 : perTask);
        put.accept("ntasks-per-node", need.maxCores() == Integer.MAX_VALUE ? 0 : need.maxCores() / perTask);
        put.accept(
                "mem",
                need.memoryMb() == 0 || need.gpus().memoryEachMb() > 0
                        ? ""
                        : Memory.exact(Math.max(0, need.memoryMb())));
        long perCore = need.perCore().memoryMb();
        boolean usual = perCore == snapshot.policy().get(WorkloadSettings.DEFAULT_MEMORY)
                && snapshot.partitionsOf(job).stream()
                        .allMatch(one -> one.terms().defaults().equals(JobDefaults.NONE));
        put.accept("mem-per-cpu", usual || need.gpus().memoryEachMb() > 0 ? 0 : perCore);
        GpuTerms terms = need.gpus();
        int taskGpus = need.perTask().gpus();
        put.accept("gres", gres(need, type));
        put.accept("gpus", terms.inAll() == 0 ? "" : type + terms.inAll());
        put.accept("cpus-per-gpu", terms.coresEach());
        put.accept("mem-per-gpu", terms.memoryEachMb());
        put.accept("gpus-per-task", taskGpus == 0 ? "" : type + taskGpus);
        put.accept("tmp", need.diskMb());
        put.accept("constraint", request.constraint());
        put.accept("nodelist", snapshot.cluster().hostList(request.required()));
        put.accept("exclude", snapshot.cluster().hostList(request.excluded()));
        put.accept("time", Durations.clock(job.limit()));
        put.accept("time-min", job.minLimit() == 0 ? "" : Durations.clock(job.minLimit()));
        Optional.ofNullable(job.array()).ifPresent(array -> words.add("--array=" + array.text()));
        put.accept("dependency", job.gates().dependency().text());
        put.accept("begin", snapshot.timeBase().format(job.gates().begin()));
        StringJoiner licences = new StringJoiner(",");
        job.gates().licences().forEach((name, count) -> licences.add(name + ":" + count));
        put.accept("licenses", licences);
        put.accept("reservation", job.gates().reservation());
        long deadline = job.gates().terms().deadline();
        put.accept(
                "deadline", deadline == Times.FOREVER ? "" : snapshot.timeBase().format(deadline));
        words.addAll(SbatchPlacing.print(job, rules(job.partitions(), snapshot)));
        words.addAll(job.gates().held() ? List.of("--hold") : List.of());
        words.addAll(submit.payload().isEmpty() ? List.of("job.sh") : submit.payload());
        return Shell.line(words.toArray(String[]::new));
    }
}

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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.NodeSet;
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

/** Reads and prints {@code sbatch}. The script is never opened, so its {@code #SBATCH} lines play no part. */
record Sbatch(Map<String, String> given, Snapshot snapshot) {
    /** Each is its short name, if any, its long name, and an equals sign if it takes a value. */
    private static final String MODELLED =
            "N:nodes= n:ntasks= c:cpus-per-task= :ntasks-per-node= t:time= :time-min= p:partition= A:account= q:qos= J:job-name= :mem= :mem-per-cpu= :gres= G:gpus= :gpus-per-node= :gpus-per-task= :cpus-per-gpu= :mem-per-gpu= :exclusive C:constraint= w:nodelist= x:exclude= a:array= d:dependency= H:hold b:begin= L:licenses= :reservation= :uid= :tmp=";

    private static final String PASSED_ON =
            "o:output= e:error= D:chdir= :wrap= :mail-type= :mail-user= :export= :comment= :parsable Q:quiet :requeue :no-requeue";

    static Edit parse(List<String> words, Snapshot snapshot) {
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
            line = parser.parse(options, words.toArray(String[]::new), true);
        } catch (ParseException e) {
            throw new BadInputException("sbatch: " + e.getMessage(), e);
        }
        if (line.getArgList().stream().limit(1).anyMatch(word -> word.startsWith("-"))) {
            throw new BadInputException(line.getArgList().get(0) + " is not modelled; the options are"
                    + (" " + MODELLED).replaceAll(" \\w?:", " --").replace("=", ""));
        }
        Stream<String> passed = Stream.of(line.getOptions())
                .filter(option -> PASSED_ON.contains(":" + option.getLongOpt()))
                .map(option -> "--" + option.getLongOpt() + (option.hasArg() ? "=" + option.getValue() : ""));
        Map<String, String> given = new HashMap<>();
        Stream.of(line.getOptions()).forEach(option -> given.put(option.getLongOpt(), option.getValue("")));
        return new QueueEdit.Submit(
                new Submission(snapshot).job(given),
                Stream.concat(passed, line.getArgList().stream()).toList());
    }

    private String text(String option) {
        return given.getOrDefault(option, "");
    }

    private <T> T read(String option, Function<String, T> reader, T fallback) {
        return given.containsKey(option)
                ? BadInputException.about("--" + option, () -> reader.apply(text(option)))
                : fallback;
    }

    /** Just as it is asked for. */
    Job job() {
        Stream<String> names = snapshot.jobs().stream().flatMap(job -> job.names().stream());
        Stream<Long> numbers = names.filter(name -> name.matches("\\d{1,15}")).map(Long::valueOf);
        String id = Long.toString(1 + numbers.reduce(0L, Math::max));
        List<String> partitions = SlurmValues.list(text("partition"));
        partitions.forEach(snapshot.cluster()::partitionNamed);
        Owner usual = snapshot.jobs().stream()
                .map(Job::owner)
                .filter(owner -> !owner.user().isEmpty() && owner.user().equals(text("uid")))
                .reduce((earlier, later) -> later)
                .orElse(Owner.UNKNOWN);
        Gates gates = new Gates(
                given.containsKey("hold"),
                read("begin", time -> SlurmValues.time(time, snapshot), Times.NONE),
                read("dependency", Dependency::parse, Dependency.NONE),
                read("licenses", SlurmValues::licences, Map.of()),
                read("reservation", name -> snapshot.reservation(name).name(), ""));
        String account = given.getOrDefault("account", usual.account());
        Owner owner = new Owner(text("uid"), account, given.getOrDefault("qos", usual.qos()), usual.group());
        Request request = request();
        long limit = Math.min(Times.YEAR, read("time", SlurmValues::limit, Times.YEAR));
        return Job.of(id, text("job-name"), owner, snapshot.now(), request, limit, Times.NONE)
                .withPartitions(partitions)
                .withGates(gates)
                .withArray(given.containsKey("array") ? JobArray.parse(id, text("array"), List.of()) : null)
                .withMinLimit(read("time-min", SlurmValues::limit, 0L));
    }

    private Request request() {
        NodeSet required = read("nodelist", snapshot.cluster()::named, NodeSet.EMPTY);
        List<Integer> range = read("nodes", Sbatch::range, List.of());
        int perTask = read("cpus-per-task", SlurmValues::count, 1);
        int perNode = read("ntasks-per-node", SlurmValues::count, 0);
        int asked = read("ntasks", SlurmValues::count, 0);
        int implied = perNode > 0 && asked > 0 ? (asked - 1) / perNode + 1 : 1;
        int fewest = Math.max(required.size(), range.isEmpty() ? implied : range.get(0));
        long tasks = Math.max(fewest, asked > 0 ? asked : (long) fewest * perNode);
        if (Math.max(tasks, perNode) * perTask > Integer.MAX_VALUE) {
            throw new BadInputException("the job asks for too many cores");
        }
        boolean fixed = perNode > 0 || (!range.isEmpty() && range.get(range.size() - 1) <= fewest);
        NodeNeed need = need(perTask, perNode, fewest, fixed && fewest == 1, (int) tasks);
        int spread = need.gpus().inAll();
        int most = !range.isEmpty()
                ? Math.max(fewest, range.get(range.size() - 1))
                : perNode > 0
                        ? fewest
                        : spread > 0 ? Math.max(fewest, asked > 0 ? Math.min(asked, spread) : spread) : (int) tasks;
        Constraint features = read("constraint", Constraint::parse, Constraint.NONE);
        NodeSet excluded = read("exclude", snapshot.cluster()::named, NodeSet.EMPTY);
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

    private NodeNeed need(int cpusPerTask, int perNode, int nodes, boolean oneNode, int tasks) {
        Stream<String> ways = Stream.of("gpus-per-task", "gpus-per-node", "gpus");
        String gpuOption = ways.filter(given::containsKey).findFirst().orElse("gres");
        String gres = (gpuOption.equals("gres") ? "" : "gpu:") + text(gpuOption);
        int gpus = SlurmValues.gpus(gres);
        int coresEach = gpus == 0 ? 0 : read("cpus-per-gpu", SlurmValues::count, 0);
        long memoryEach = gpus == 0 ? 0 : read("mem-per-gpu", Memory::parse, 0L);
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
        long memory = read("mem", text -> Memory.parse(text) == 0 ? NodeNeed.ALL_MEMORY : Memory.parse(text), 0L);
        long usual = memory != 0
                ? 0L
                : memoryEach > 0
                        ? ofTask * memoryEach / Math.max(1, perTask)
                        : snapshot.policy().get(WorkloadSettings.DEFAULT_MEMORY);
        int least = Math.max(1, perNode) * perTask;
        int most = perNode > 0 ? least : Integer.MAX_VALUE;
        long perCore = read("mem-per-cpu", Memory::parse, usual);
        long disk = read("tmp", Memory::parse, 0L);
        NodeNeed need = new NodeNeed(
                least,
                most,
                perTask,
                memory,
                perCore,
                ofNode,
                SlurmValues.gpuType(gres),
                given.containsKey("exclusive"),
                ofTask,
                disk);
        return need.with(withGeneric(need.perNode()), need.perCore(), need.allMemory())
                .with(need.threads(), new GpuTerms(spread, coresEach, memoryEach, false));
    }

    /** With what {@code --gres} names besides GPUs. */
    private Resources withGeneric(Resources standard) {
        Resources all = standard;
        for (SlurmValues.Gres one : SlurmValues.gres(text("gres").toLowerCase(Locale.ROOT))) {
            if (!one.isGpu()) {
                Resource kind = Resource.generic(one.name());
                if (!snapshot.cluster().resources().kinds().contains(kind)) {
                    throw new BadInputException("--gres: no node has any " + one.name() + " that jobs use up");
                }
                all = all.with(kind, one.count()).with(kind.ofType(one.type()), one.count());
            }
        }
        return all;
    }

    private static String gres(NodeNeed need, String gpuType) {
        Resources asked = need.perNode();
        Stream<String> others = asked.kinds().stream()
                .filter(kind -> kind.isGeneric()
                        && (kind.isType()
                                || asked.kinds().stream().noneMatch(other -> other.isType() && other.family() == kind)))
                .map(kind -> kind.label() + ":" + asked.get(kind));
        boolean ofNode = asked.gpus() > 0 && need.gpus().inAll() == 0;
        return Stream.concat(ofNode ? Stream.of("gpu:" + gpuType + asked.gpus()) : Stream.empty(), others)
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
        words.addAll(need.exclusive() ? List.of("--exclusive") : List.of());
        words.addAll(job.gates().held() ? List.of("--hold") : List.of());
        words.addAll(submit.payload().isEmpty() ? List.of("job.sh") : submit.payload());
        return Shell.line(words.toArray(String[]::new));
    }
}

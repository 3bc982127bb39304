package org.slipway.views.edit;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.TextField;
import javafx.stage.Window;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.JobDefaults;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.cluster.Partition;
import org.slipway.model.io.Commands;
import org.slipway.model.io.text.Shell;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;
import org.slipway.views.workspace.Workspace;

/** The edits that need a few values typed. Where the scheduler has a command, a form only fills that in. */
record EditDialogs(Workspace workspace, Supplier<Window> owner) {
    private Snapshot snapshot() {
        return workspace.scenarios().toEdit();
    }

    private static String time(long time, TimeBase timeBase) {
        return TimeBase.CALENDAR
                .format(time + timeBase.origin())
                .replace('T', ' ')
                .replaceFirst(":00$", "");
    }

    void limit(Job job) {
        EditForm form = new EditForm(
                "Time limit of job " + job.id(), "Write 90m, 1d12h, or as for Slurm: 1-12:00:00, or minutes.");
        TextField limit = form.field("Limit", Durations.exact(job.limit()));
        form.show(
                owner.get(),
                () -> workspace
                        .scenarios()
                        .apply(new JobEdit.SetLimit(job.id(), Durations.parse(limit.getText(), Times.MINUTE))));
    }

    void priority(Job job) {
        long highest = workspace.moment().plan().waiting().stream()
                .mapToLong(Plan.Entry::priority)
                .max()
                .orElse(0);
        EditForm form = new EditForm(
                "Priority of job " + job.id(), "It stays at this value. The highest in the queue is " + highest + ".");
        TextField priority = form.field("Priority", Long.toString(highest + 1));
        form.show(
                owner.get(),
                () -> update(
                        "JobId=" + job.id(),
                        Stream.of("Priority=" + priority.getText().strip())));
    }

    void resize(Job job) {
        Request request = job.request();
        update(
                "Size and partition of job " + job.id(),
                "If you change only the nodes or only the cores, the other follows.",
                "JobId=" + job.id(),
                List.of(
                        List.of("Nodes", "NumNodes", Integer.toString(request.minNodes())),
                        List.of("Cores", "NumCPUs", Integer.toString(request.cores())),
                        List.of("Partition", "Partition", String.join(",", job.partitions())),
                        List.of("QOS", "QOS", job.owner().qos())));
    }

    void partition(Partition partition) {
        JobDefaults defaults = partition.terms().defaults();
        update(
                "Partition " + partition.name(),
                "Running jobs are left to finish.",
                "PartitionName=" + partition.name(),
                List.of(
                        List.of(
                                "Longest limit",
                                "MaxTime",
                                partition.maxTime() == Times.FOREVER
                                        ? "UNLIMITED"
                                        : Durations.clock(partition.maxTime())),
                        List.of(
                                "Most nodes",
                                "MaxNodes",
                                partition.maxNodes() == Integer.MAX_VALUE
                                        ? "UNLIMITED"
                                        : Integer.toString(partition.maxNodes())),
                        List.of(
                                "Default limit",
                                "DefaultTime",
                                defaults.limit() == 0 ? "NONE" : Durations.clock(defaults.limit())),
                        List.of("Default MB a core", "DefMemPerCPU", Long.toString(defaults.memoryPerCore())),
                        List.of("QOS", "QoS", partition.qos()),
                        List.of("Tier", "PriorityTier", Integer.toString(partition.tier())),
                        List.of("Priority factor", "PriorityJobFactor", Integer.toString(partition.priorityFactor())),
                        List.of("State", "State", partition.up() ? "UP" : "DOWN"),
                        List.of("Nodes", "Nodes", snapshot().cluster().hostList(partition.nodes()))));
    }

    void move(AdvanceReservation reservation) {
        update(
                "Reservation " + reservation.name(),
                "Its repeats move with it.",
                "ReservationName=" + reservation.name(),
                List.of(
                        List.of(
                                "Start",
                                "StartTime",
                                time(reservation.start(), snapshot().timeBase())),
                        List.of("Duration", "Duration", Durations.exact(reservation.end() - reservation.start())),
                        List.of("Nodes", "Nodes", snapshot().cluster().hostList(reservation.nodes()))));
    }

    /** Each field is its label, its key in {@code scontrol update}, and its present value. Only changed ones are sent. */
    private void update(String title, String advice, String subject, List<List<String>> fields) {
        EditForm form = new EditForm(title, advice);
        List<TextField> typed = fields.stream()
                .map(field -> form.field(field.get(0), field.get(2)))
                .toList();
        form.show(
                owner.get(),
                () -> update(
                        subject,
                        IntStream.range(0, fields.size())
                                .filter(i -> !typed.get(i)
                                        .getText()
                                        .strip()
                                        .equals(fields.get(i).get(2)))
                                .mapToObj(i -> fields.get(i).get(1) + "="
                                        + typed.get(i).getText().strip())));
    }

    private void update(String subject, Stream<String> assignments) {
        run(Shell.line(Stream.concat(Stream.of("scontrol", "update", subject), assignments)
                .toArray(String[]::new)));
    }

    private void run(String command) {
        workspace
                .scenarios()
                .applyAll(Commands.parse(
                        command,
                        workspace.scenario().get(),
                        workspace.scenarios().editTime()));
    }

    void addNodes(int model) {
        Cluster cluster = snapshot().cluster();
        EditForm form = new EditForm("Add nodes", "They are copies of a node, in its partitions.");
        TextField count = form.field("Count", "16");
        NodeSet gpus = cluster.where(node -> node.size().gpus() > 0);
        TextField like = form.field(
                "Like",
                cluster.node(model >= 0 ? model : gpus.isEmpty() ? 0 : gpus.first())
                        .name());
        form.show(
                owner.get(),
                () -> run(Shell.line(
                        "add", count.getText().strip(), "like", like.getText().strip())));
    }

    void createPartition() {
        EditForm form = new EditForm(
                "Create a partition",
                "Further keys are as for scontrol: MaxTime=, PriorityTier=, QoS=, AllowAccounts= and so on.");
        TextField name = form.field("Name", "express");
        TextField nodes = form.field("Nodes", "ALL");
        TextField keys = form.field("Keys", "MaxTime=1:00:00");
        form.show(
                owner.get(),
                () -> run(Shell.line(
                                "scontrol",
                                "create",
                                "PartitionName=" + name.getText().strip(),
                                "Nodes=" + nodes.getText().strip())
                        + " " + keys.getText()));
    }

    void createQos() {
        EditForm form = new EditForm(
                "Create a QOS",
                "Its settings are as for sacctmgr: Priority=, MaxWall=, MaxTRESPerUser=cpu= and so on.");
        TextField name = form.field("Name", "urgent");
        TextField set = form.field("Set", "Priority=100");
        form.show(
                owner.get(),
                () -> run(Shell.line("sacctmgr", "add", "qos", name.getText().strip()) + " " + set.getText()));
    }

    void createNodes() {
        EditForm form = new EditForm(
                "Add nodes of a new type",
                "The type has the keys of slurm.conf: CPUs=, RealMemory=, Gres=, Features= and Weight=.");
        TextField names = form.field("Names", "new[01-04]");
        TextField type = form.field("Type", "CPUs=64 RealMemory=512000 Gres=gpu:4");
        TextField partitions = form.field(
                "Partitions", snapshot().cluster().partitions().get(0).name());
        form.show(
                owner.get(),
                () -> run(Shell.line(
                                "scontrol",
                                "create",
                                "NodeName=" + names.getText().strip(),
                                "Partitions=" + partitions.getText().strip())
                        + " " + type.getText()));
    }

    void transfer(Owner of) {
        EditForm form = new EditForm(
                "Move jobs",
                "Choose them by user=, account=, partition= or qos=, and move them to a partition= or a qos=. Running jobs stay.");
        List<Partition> partitions = snapshot().cluster().partitions();
        TextField whose = form.field(
                "Of", of.user().isEmpty() ? "partition=" + partitions.get(0).name() : "user=" + of.user());
        TextField to = form.field(
                "To", "partition=" + partitions.get(partitions.size() - 1).name());
        form.show(
                owner.get(),
                () -> run(Shell.line(
                        "move", whose.getText().strip(), "to", to.getText().strip())));
    }

    void submit() {
        EditForm form =
                new EditForm("Submit a job", "Give sbatch's options: -N, -n, -t, -p, --mem, --gres, --uid and so on.");
        TextField command = form.field("Command", "sbatch -N 2 -t 2:00:00");
        form.show(owner.get(), () -> run("sbatch " + command.getText().replaceFirst("^\\s*sbatch\\b", "")));
    }

    void limits(Owner of) {
        EditForm form = new EditForm(
                "Limits and shares",
                "As for 'sacctmgr modify': Fairshare=, Priority=, MaxJobs=, MaxWall=, GrpTRES=cpu= and so on. A limit of -1 lifts it.");
        TextField whom = form.field("Of", of.user().isEmpty() ? "qos normal" : Shell.line("user", of.user()));
        TextField set = form.field("Set", "MaxJobs=10");
        form.show(owner.get(), () -> run("sacctmgr modify " + whom.getText() + " set " + set.getText()));
    }

    void reserve(NodeSet nodes, long time) {
        Snapshot snapshot = snapshot();
        TimeBase timeBase = snapshot.timeBase();
        EditForm form = new EditForm(
                "Maintenance reservation",
                "No job may start on these nodes if its time limit reaches into the reservation. Nodes are a host list, 'rack 3' or ALL.");
        TextField hosts =
                form.field("Nodes", nodes.isEmpty() ? "ALL" : snapshot.cluster().hostList(nodes));
        TextField start = form.field(
                "Start",
                time(
                        Times.ceiling(Math.max(time, snapshot.now()) + timeBase.origin(), 15 * Times.MINUTE)
                                - timeBase.origin(),
                        timeBase));
        TextField duration = form.field("Duration", "4h");
        TextField name = form.field("Name", snapshot.unusedReservationName("maintenance"));
        form.show(owner.get(), () -> {
            long from = timeBase.parse(start.getText(), snapshot.now());
            workspace
                    .scenarios()
                    .apply(new ReservationEdit.Reserve(
                            name.getText().strip(),
                            from,
                            from + Durations.parse(duration.getText(), Times.MINUTE),
                            workspace.moment().site().hosts(hosts.getText()),
                            true));
        });
    }
}

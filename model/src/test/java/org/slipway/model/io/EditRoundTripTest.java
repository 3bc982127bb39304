package org.slipway.model.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slipway.model.Fixtures;
import org.slipway.model.cluster.TresWeights;
import org.slipway.model.cluster.Yielding;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.slurm.records.Quota;
import org.slipway.model.scenario.AccountEdit;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.PartitionEdit;
import org.slipway.model.scenario.PartitionList;
import org.slipway.model.scenario.PartitionProperty;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Transfer;
import org.slipway.model.schedulers.maui.MauiSettings;
import org.slipway.model.time.Times;
import org.slipway.model.workload.AdvanceReservation;
import org.slipway.model.workload.Constraint;

/** What is exported is what was rehearsed: each kind of edit, with random values, is printed and parsed again. */
class EditRoundTripTest {
    private static final int ROUNDS = 25;
    private static final String SITE = """
        'policy': {'preset': 'PRESET'},
        'nodes': [{'names': 'n[1-6]', 'cores': 16, 'memory': '64G', 'gpus': 4, 'features': ['fast', 'new']}],
        'partitions': [{'name': 'main', 'nodes': 'n[1-6]'}, {'name': 'side', 'nodes': 'n[5-6]'}],
        'reservations': [{'name': 'course', 'nodes': 'n1', 'start': '+100h', 'end': '+101h'}],
        'jobs': [{'id': '1', 'nodes': 2, 'cores': 8, 'limit': '1h', 'user': 'ada', 'account': 'sky', 'qos': 'high'},
                 {'id': '2', 'nodes': 1, 'cores': 4, 'limit': '2h', 'user': 'ben', 'account': 'sea'}]""";

    /** These are no commands, or need others first. {@link SafeExportTest} and {@code NewPartsTest} hold their lines, and {@code lab/settings} gives them to Slurm. */
    private static final Set<Class<?>> CONFIGURED = Set.of(
            PolicyEdit.Change.class,
            PolicyEdit.UsePreset.class,
            PolicyEdit.SetCredential.class,
            NodeEdit.Add.class,
            NodeEdit.Create.class,
            NodeEdit.Redefine.class,
            PartitionEdit.Create.class,
            AccountEdit.DeleteQos.class,
            Transfer.class);

    private final Random random = new Random(17);
    private final Scenario slurm = Fixtures.scenario(SITE.replace("PRESET", "slurm"));
    private final Scenario maui = Fixtures.scenario(SITE.replace("PRESET", "maui"));
    private final long now = slurm.base().now();

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String job() {
        return any("1", "2");
    }

    private String nodes() {
        return any("n2", "n[2-4]", "n[3,5-6]");
    }

    private long minutes() {
        return Times.MINUTE * (1 + random.nextInt(3000));
    }

    private String reason() {
        return any("", "bad DIMM", "it's $(off); really");
    }

    private AccountEdit.Holder holder() {
        String cluster = any("", "heron");
        return any(
                new AccountEdit.Holder(AccountEdit.Kind.ACCOUNT, "sky", "", cluster),
                new AccountEdit.Holder(AccountEdit.Kind.USER, "ada", any("", "sky"), cluster));
    }

    private Edit reserve() {
        long start = now + minutes();
        AdvanceReservation.Terms terms = new AdvanceReservation.Terms(
                any(Set.of(), Set.of(AdvanceReservation.Flag.OVERLAP)),
                any(List.of(), List.of("ada", "root"), List.of("-ben")),
                any(List.of(), List.of("sky", "sea")),
                List.of());
        return new ReservationEdit.Reserve(
                "made",
                start,
                start + minutes(),
                nodes(),
                random.nextBoolean(),
                any(terms, AdvanceReservation.Terms.PLAIN));
    }

    private Edit move() {
        AdvanceReservation old = slurm.base().reservation("course");
        return new ReservationEdit.Move(
                "course", any(old.start(), now + minutes()), any(old.end(), old.end() + minutes()), any("n1", nodes()));
    }

    private Edit quota() {
        Quota quota = Quota.ALL.get(random.nextInt(Quota.ALL.size()));
        String amount = any("-1", Integer.toString(1 + random.nextInt(5000)));
        String text = quota.form().ofResource() ? any("cpu=", "mem=", "gres/gpu=", "node=") + amount : amount;
        return new AccountEdit.SetQuota(
                any(holder(), new AccountEdit.Holder(AccountEdit.Kind.QOS, "high", "", "")),
                quota.parse(text).get(0));
    }

    private Edit property() {
        PartitionProperty property = any(PartitionProperty.values());
        long value = switch (property) {
            case UP, LEAST_LOADED, ONE_USER, NEEDS_RESERVATION -> random.nextInt(2);
            case DEFAULT_TIME -> minutes();
            case MAX_TIME -> any(minutes(), Times.FOREVER);
            case MAX_NODES, MAX_CORES -> any(3L, Times.FOREVER);
            default -> random.nextInt(65_534);
        };
        return new PartitionEdit.SetProperty(any("main", "side"), property, value);
    }

    private Edit submit() {
        String options = String.join(
                " ",
                "-t " + minutes() / Times.MINUTE,
                any("", "-N 2", "-N 1-3", "-n 5", "-N 2 --ntasks-per-node 4", "-n 3 -c 2"),
                any("", "--mem 3G", "--mem-per-cpu 700", "--mem 0"),
                any("", "--gres gpu:2", "--exclusive", "--tmp 10"),
                any("", "-p side", "-p main,side", "-C fast", "-x n1"),
                any("", "-A sky -q high", "-J 'a b'", "-H"),
                any("", "-a 1-9%2", "-d afterok:1", "-b now+2hours", "--reservation course"),
                "-o out.txt absent.sh 5");
        return Commands.submission(options, slurm.base());
    }

    private List<Supplier<Edit>> kinds() {
        return List.of(
                () -> new JobEdit.Hold(job(), random.nextBoolean()),
                () -> new JobEdit.SetLimit(job(), minutes()),
                () -> new JobEdit.SetMemory(job(), 1 + random.nextInt(60_000)),
                () -> new JobEdit.SetConstraint(
                        job(), Constraint.parse(any("fast", "fast&new", "fast|new", "[fast*1&new*1]"))),
                () -> new JobEdit.Force(job()),
                () -> new JobEdit.SetPriority(job(), any(0L, MauiSettings.SYSTEM_PRIORITY) + 1 + random.nextInt(2000)),
                () -> any(
                        new JobEdit.Resize(job(), 3, 0),
                        new JobEdit.Resize(job(), 0, 9),
                        new JobEdit.Resize(job(), 2, 12)),
                () -> new JobEdit.Move(job(), any(List.of("side"), List.of("side", "main"))),
                () -> new QueueEdit.Cancel(job()),
                this::submit,
                () -> any(new NodeEdit.Drain(nodes(), true, reason()), new NodeEdit.Drain(nodes(), false)),
                () -> new NodeEdit.Fail(nodes(), reason()),
                () -> new NodeEdit.Remove(nodes()),
                () -> new NodeEdit.Reboot(nodes(), any(NodeEdit.Reboot.BOOT, minutes())),
                this::reserve,
                this::move,
                () -> new ReservationEdit.Delete("course"),
                this::property,
                () -> new PartitionEdit.SetNodes("side", nodes()),
                () -> new PartitionEdit.SetNames("side", any(PartitionList.values()), any(List.of(), List.of("high"))),
                () -> new PartitionEdit.SetPreemption("side", any(Yielding.Mode.OFF, Yielding.Mode.CANCEL)),
                () -> new PartitionEdit.Delete("side"),
                () -> new PartitionEdit.MakeDefault("side"),
                () -> new AccountEdit.CreateQos("low"),
                () -> new JobEdit.SetQos(job(), "high"),
                () -> new PartitionEdit.SetBilling("side", TresWeights.parse(any("", "CPU=2,Mem=0.25G"))),
                this::quota,
                () -> new AccountEdit.SetShares(holder(), 1 + random.nextInt(1000)),
                () -> new AccountEdit.SetStanding(holder(), random.nextInt(1000)),
                () -> new FaultEdit.Inject(new Fault.SlowTests(1 + random.nextInt(1000))),
                () -> new FaultEdit.Repair(Fault.Kind.SLOW_CONSTRAINT, ""),
                () -> new Edit.Off(new QueueEdit.Cancel(job())),
                () -> new Edit.At(
                        now + minutes(), any(new JobEdit.Hold(job(), true), new NodeEdit.Drain(nodes(), true))));
    }

    private static Stream<Class<?>> leaves(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(EditRoundTripTest::leaves)
                : Stream.of(type);
    }

    @Test
    void everyKindOfEditIsTried() {
        Stream<Class<?>> tried = kinds().stream().map(kind -> kind.get().getClass());
        assertThat(Stream.concat(tried, CONFIGURED.stream()).toList())
                .containsExactlyInAnyOrderElementsOf(leaves(Edit.class).toList());
    }

    private static List<Edit> exported(Scenario site, Edit edit) {
        Changes changes = Changes.of(site.with(edit), Observations.NONE);
        Stream<String> later = changes.later().stream().map(line -> "at " + line.replaceFirst(": ", " "));
        List<Edit> read = Stream.concat(changes.commands().stream(), later)
                .flatMap(line -> Commands.parse(line, site).stream())
                .toList();
        assertThat(changes.refused()).as("%s", edit).isEmpty();
        assertThat(read.size() + changes.rehearsed().size())
                .as("%s is either printed or listed", edit)
                .isEqualTo(edit instanceof Edit.Off ? 0 : 1);
        return read;
    }

    @Test
    void slurmsCommandIsTheEdit() {
        for (int round = 0; round < ROUNDS; round++) {
            for (Supplier<Edit> kind : kinds()) {
                Edit edit = kind.get();
                boolean wordless =
                        edit instanceof FaultEdit || edit instanceof JobEdit.Force || edit instanceof Edit.Off;
                // A node leaves the configuration only once it is empty.
                Edit meant = edit instanceof NodeEdit.Remove remove
                        ? new NodeEdit.Drain(remove.nodes(), true, "retired")
                        : edit;
                assertThat(exported(slurm, edit)).isEqualTo(wordless ? List.of() : List.of(meant));
            }
        }
    }

    @Test
    void mauisAndTorquesCommandIsTheEdit() {
        Set<Class<?>> printed = new HashSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Supplier<Edit> kind : kinds()) {
                Edit edit = kind.get();
                for (Edit read : exported(maui, edit)) {
                    printed.add(edit.getClass());
                    assertThat(read)
                            .usingRecursiveComparison()
                            .ignoringFields("reason", "maintenance")
                            .isEqualTo(edit);
                }
            }
        }
        assertThat(printed)
                .contains(
                        JobEdit.Force.class,
                        JobEdit.SetLimit.class,
                        JobEdit.SetPriority.class,
                        NodeEdit.Drain.class,
                        ReservationEdit.Reserve.class);
    }

    @Test
    void everyEditSurvivesSaving() throws IOException {
        for (int round = 0; round < 4; round++) {
            for (Supplier<Edit> kind : kinds()) {
                Scenario scenario = slurm.with(kind.get());
                StringWriter saved = new StringWriter();
                NativeWriter.write(Input.of("site", slurm.base()).withScenario(scenario), saved);
                assertThat(Inputs.pasted(saved.toString()).input().scenario().edits())
                        .isEqualTo(scenario.edits());
            }
        }
    }
}

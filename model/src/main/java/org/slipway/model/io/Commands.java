package org.slipway.model.io;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.dialect.Dialect;
import org.slipway.model.io.slurm.commands.SbatchScript;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.Observations;
import org.slipway.model.scenario.Period;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.scenario.Transfer;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.time.Durations;

/** Reads commands as edits, and prints edits as commands, in the words of whichever scheduler has them. Nothing is ever run. */
public final class Commands {
    private static final String FAULT_USAGE =
            "write 'fault off KIND', or 'fault on' and one of: phantom-block; full-node JOB CORES;"
                    + " slipping-reservation NODES [DELAY [FOR]]; condensed-host-list JOB NODES; slow-constraint [MICROSECONDS]";

    private static final String KNOWN =
            "the commands are scontrol, sbatch, scancel and sacctmgr; qhold, qrls, qdel, qrun, qalter, qmove, pbsnodes, sethold, releasehold, setspri, setres and releaseres; under the pbspro preset, qmgr, qsub, pbs_rsub and pbs_rdel; and Slipway's own 'preset NAME', 'set KEY=VALUE', 'add COUNT like NODE', 'move KEY=NAME to KEY=NAME' and 'fault on|off KIND'; 'at TIME' may come before any of them";

    private static final Pattern TRANSFER =
            Pattern.compile("(?i)move (user|account|partition|qos)=(\\S+) to (partition|qos)=(\\S+)");

    private Commands() {}

    /** The edits that a command stands for in a scenario. After {@code at TIME}, they are made then. */
    public static List<Edit> parse(String command, Scenario scenario) {
        Snapshot first = scenario.edited();
        String[] words = command.strip().split("\\s+", 3);
        if (!words[0].equals("at")) {
            return parse(command, seenFrom(first.now(), scenario));
        }
        if (words.length < 3) {
            throw new BadInputException("write 'at TIME COMMAND', such as 'at +2h scontrol hold 17'");
        }
        return madeAt(first.timeBase().parse(words[1], first.now()), words[2], scenario);
    }

    /** The same, for a command that is made at some time unless it names its own. */
    public static List<Edit> parse(String command, Scenario scenario, long time) {
        return command.strip().matches("(?s)at(\\s.*)?") ? parse(command, scenario) : madeAt(time, command, scenario);
    }

    private static List<Edit> madeAt(long time, String command, Scenario scenario) {
        return parse(command, seenFrom(time, scenario)).stream()
                .map(edit -> time == scenario.edited().now() ? edit : new Edit.At(time, edit))
                .toList();
    }

    /** With the jobs of the other periods too, so that a new one gets an id that none has had. */
    private static Snapshot seenFrom(long time, Scenario scenario) {
        Snapshot then = scenario.periodAt(time).snapshot().withNow(time);
        if (scenario.periods().size() == 1) {
            return then;
        }
        Set<String> ids = new HashSet<>();
        return then.withJobs(
                Stream.concat(Stream.of(then), scenario.periods().stream().map(Period::snapshot))
                        .flatMap(snapshot -> snapshot.jobs().stream())
                        .filter(job -> ids.add(job.id()))
                        .toList());
    }

    /** The edits that a command stands for, given the snapshot that they will apply to. */
    public static List<Edit> parse(String command, Snapshot snapshot) {
        List<String> words = Shell.words(command.replaceFirst("^\\s*([$#] +)?(sudo +)?", ""));
        String program = words.get(0);
        for (Dialect dialect : Dialects.ALL) {
            Optional<List<Edit>> edits = dialect.parse(words, snapshot);
            if (edits.isPresent()) {
                return edits.get();
            }
        }
        if (program.equals("preset") && words.size() == 2) {
            return List.of(new PolicyEdit.UsePreset(Catalogue.preset(words.get(1))));
        }
        if (program.equals("move")) {
            return List.of(transfer(words));
        }
        if (program.equals("fault")) {
            return List.of(fault(words, snapshot));
        }
        if (String.join(" ", words).matches("add \\d+ like \\S+")) {
            // Whatever an int cannot hold is too many just the same.
            return List.of(new NodeEdit.Add(NumberUtils.toInt(words.get(1), Integer.MAX_VALUE), words.get(3)));
        }
        if (program.matches("add|set|preset") && !(words.size() == 2 && program.equals("set"))) {
            throw new BadInputException("write 'add COUNT like NODE', 'set KEY=VALUE' or 'preset NAME'");
        }
        if (program.equals("set") && words.size() == 2) {
            return List.of(setting(words.get(1)));
        }
        throw new BadInputException(KNOWN);
    }

    /** Reads {@code sbatch}, or its options alone. */
    public static QueueEdit.Submit submission(String command, Snapshot snapshot) {
        return (QueueEdit.Submit) parse("sbatch " + command.replaceFirst("^\\s*sbatch\\b", ""), snapshot)
                .get(0);
    }

    /** What could not be taken from the scripts that some edits submit. */
    public static List<String> scriptWarnings(List<Edit> edits) {
        return edits.stream()
                .map(edit -> edit instanceof Edit.At at ? at.edit() : edit)
                .flatMap(edit -> SbatchScript.warnings(edit).stream())
                .distinct()
                .toList();
    }

    /** Reads {@code KEY=VALUE}. */
    public static Edit setting(String assignment) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
            throw new BadInputException("'" + assignment + "' has no value; write KEY=VALUE");
        }
        return new PolicyEdit.Change(Catalogue.parse(parts[0].strip(), parts[1]));
    }

    private static Edit transfer(List<String> words) {
        Matcher move = TRANSFER.matcher(String.join(" ", words));
        if (!move.matches()) {
            throw new BadInputException("write 'move user|account|partition|qos=NAME to partition|qos=NAME'");
        }
        return new Transfer(
                Transfer.Key.valueOf(move.group(1).toUpperCase(Locale.ROOT)),
                move.group(2),
                Transfer.Key.valueOf(move.group(3).toUpperCase(Locale.ROOT)),
                move.group(4));
    }

    private static Edit fault(List<String> words, Snapshot snapshot) {
        if (words.size() < 3 || !words.get(1).matches("on|off")) {
            throw new BadInputException(FAULT_USAGE);
        }
        Fault.Kind kind = Fault.Kind.NAMES.parse(words.get(2));
        List<String> rest = words.subList(3, words.size());
        return words.get(1).equals("off")
                ? new FaultEdit.Repair(kind, String.join(" ", rest))
                : new FaultEdit.Inject(fault(kind, rest, snapshot));
    }

    private static Fault fault(Fault.Kind kind, List<String> words, Snapshot snapshot) {

        String form = switch (kind) {
            case PHANTOM_BLOCK -> "";
            case FULL_NODE -> "\\S+ [1-9]\\d{0,5}";
            case SLIPPING_RESERVATION -> "\\S+( \\S+){0,2}";
            case CONDENSED_HOST_LIST -> "\\S+ \\S+";
            case SLOW_CONSTRAINT -> "\\d{0,9}";
        };
        if (!String.join(" ", words).matches(form)) {
            throw new BadInputException(FAULT_USAGE);
        }
        return switch (kind) {
            case PHANTOM_BLOCK -> new Fault.OverlookedBlocks();
            case FULL_NODE -> Fault.WrongBooks.undercounted(snapshot.job(words.get(0)), Integer.parseInt(words.get(1)));
            case CONDENSED_HOST_LIST ->
                Fault.WrongBooks.spreadTo(
                        snapshot.job(words.get(0)), snapshot.cluster().named(words.get(1)));
            case SLIPPING_RESERVATION -> {
                NodeSet nodes = snapshot.cluster().named(words.get(0));
                long span = words.size() > 2 ? Durations.parse(words.get(2), 1) : Fault.StuckNodes.USUAL_SPAN;
                long delay = words.size() > 1 ? Durations.parse(words.get(1), 1) : Fault.StuckNodes.USUAL_DELAY;
                yield new Fault.StuckNodes(nodes, snapshot.now(), snapshot.now() + span, delay);
            }
            case SLOW_CONSTRAINT ->
                new Fault.SlowTests(words.isEmpty() ? Fault.SlowTests.USUAL_MICROS : Long.parseLong(words.get(0)));
        };
    }

    /** What an admin would type or configure for some more edits of a scenario. Those that have no such words are left out. */
    public static List<String> print(List<Edit> edits, Scenario scenario, Observations seen) {
        return Changes.of(edits, scenario, seen).brief();
    }
}

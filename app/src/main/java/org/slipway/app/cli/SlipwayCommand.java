package org.slipway.app.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.app.window.WindowLauncher;
import org.slipway.model.io.Sample;
import org.slipway.model.message.BadInputException;
import org.slipway.model.message.Phrases;
import org.slipway.model.report.Rows;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command itself: the window or, with no display, the plan as text. */
@Command(
        name = "slipway",
        mixinStandardHelpOptions = true,
        versionProvider = SlipwayCommand.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        description = "A what-if planner for HPC batch schedulers. With no command, it opens the window.")
public final class SlipwayCommand implements Callable<Integer> {
    static final int BAD_INPUT = 2;

    private static final Map<String, Supplier<Object>> COMMANDS = new LinkedHashMap<>();

    static {
        COMMANDS.put("inspect", InspectCommand::new);
        COMMANDS.put("plan", PlanCommand::new);
        COMMANDS.put("simulate", SimulateCommand::new);
        COMMANDS.put("why", WhyCommand::new);
        COMMANDS.put("steps", StepsCommand::new);
        COMMANDS.put("slips", SlipsCommand::new);
        COMMANDS.put("idle", IdleCommand::new);
        COMMANDS.put("doctor", DoctorCommand::new);
        COMMANDS.put("report", ReportCommand::new);
        COMMANDS.put("compare", CompareCommand::new);
        COMMANDS.put("forecast", ForecastCommand::new);
        COMMANDS.put("backtest", BacktestCommand::new);
        COMMANDS.put("replay", ReplayCommand::new);
        COMMANDS.put("advise", AdviseCommand::new);
        COMMANDS.put("sweep", SweepCommand::new);
        COMMANDS.put("tune", TuneCommand::new);
        COMMANDS.put("maintain", MaintainCommand::new);
        COMMANDS.put("purchase", PurchaseCommand::new);
        COMMANDS.put("export", ExportCommand::new);
        COMMANDS.put("render", RenderCommand::new);
        COMMANDS.put("convert", ConvertCommand::new);
        COMMANDS.put("capture", CaptureCommand::new);
        COMMANDS.put("hosts", HostsCommand::new);
        COMMANDS.put("lessons", LessonsCommand::new);
        COMMANDS.put("generate", GenerateCommand::new);
        COMMANDS.put("completion", AutoComplete.GenerateCompletion::new);
    }

    @Parameters(paramLabel = "INPUT", description = ScenarioOptions.INPUT_HELP)
    private List<String> inputs = new ArrayList<>();

    @Mixin
    private final ScenarioOptions options = new ScenarioOptions();

    @Mixin
    private final Console console = new Console();

    private @Nullable WindowLauncher launcher;

    static List<String> names() {
        return List.copyOf(COMMANDS.keySet());
    }

    public static int execute(String[] args, PrintWriter out, PrintWriter err) {
        // Java2D only paints files and measures text.
        System.setProperty("java.awt.headless", "true");
        SlipwayCommand top = new SlipwayCommand();
        if (hasDisplay() && Stream.of(args).noneMatch(arg -> COMMANDS.containsKey(arg) || arg.startsWith("-"))) {
            // Nothing but the window can be meant, so it need not wait for the arguments to be parsed.
            top.launcher = new WindowLauncher();
            if (args.length == 0 && top.launcher.welcome(err::println)) {
                return 0;
            }
        }
        CommandLine line = new CommandLine(top);
        // Describing a command to picocli takes a while, so only the one that is called is described.
        boolean named = args.length > 0 && COMMANDS.containsKey(args[0]) && !args[0].equals("completion");
        boolean window =
                !named && Stream.of(args).noneMatch(arg -> COMMANDS.containsKey(arg) || arg.matches("-h|--help"));
        COMMANDS.forEach((name, command) -> {
            if (named ? name.equals(args[0]) : !window) {
                line.addSubcommand(name, new CommandLine(command.get()).setCommandName(name));
            }
        });
        int status;
        try {
            status = line.setOut(out)
                    .setErr(err)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .setParameterExceptionHandler((failure, given) -> {
                        err.println("slipway: " + failure.getMessage() + "\nSee '"
                                + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                        return BAD_INPUT;
                    })
                    .setExecutionExceptionHandler((failure, command, parsed) -> {
                        if (failure instanceof BadInputException) {
                            err.println("slipway: " + Phrases.printable(String.valueOf(failure.getMessage())));
                            return BAD_INPUT;
                        }
                        throw failure;
                    })
                    .execute(args);
        } catch (OutOfMemoryError e) {
            err.println(
                    "slipway: there is not enough memory for this input; run it with, say, JAVA_TOOL_OPTIONS=-Xmx8g");
            return BAD_INPUT;
        }
        if (out.checkError()) {
            err.println(
                    "slipway: cannot write to standard output, so the result is incomplete; the disk may be full, or the pipe closed");
            return Math.max(1, status);
        }
        return status;
    }

    @Override
    public Integer call() throws IOException {
        List<String> locations = inputs.isEmpty() ? List.of(Sample.ALL.get(0).location()) : inputs;
        if (hasDisplay()
                && (launcher != null ? launcher : new WindowLauncher())
                        .open(new WindowLauncher.Request(
                                locations,
                                inputs.isEmpty() && options.isEmpty(),
                                progress -> options.open(locations, progress),
                                console::warn))) {
            return 0;
        }
        PlanCommand.print(options.open(locations, console), Rows.Format.TABLE, console);
        console.warn(
                "There is no display, so this is the plan as text. For the window, run Slipway on a desktop or over 'ssh -X'.");
        return 0;
    }

    private static boolean hasDisplay() {
        return !System.getProperty("os.name").startsWith("Linux")
                || !requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty();
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Slipway "
                        + requireNonNullElse(
                                SlipwayCommand.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}

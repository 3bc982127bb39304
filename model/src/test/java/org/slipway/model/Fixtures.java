package org.slipway.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.model.sim.Run;
import org.slipway.model.sim.Simulator;
import org.slipway.model.time.Times;

/** Small snapshots for tests, written as a person would write them. */
public final class Fixtures {
    private static final Path SHARED = Path.of("../../shared");

    private static final Map<String, Input> OPENED = new ConcurrentHashMap<>();

    private Fixtures() {}

    /** Reads the fields of a Slipway file, given with single quotes, on a clock that starts at second 0. */
    public static Scenario scenario(String fields) {
        return scenario(1, fields);
    }

    public static Scenario scenario(int version, String fields) {
        String text = ("{'slipway': " + version + ",  'traceOrigin': '2026-01-05', " + fields + "}").replace('\'', '"');
        return NativeReader.read(Source.of("test.json", text.getBytes(UTF_8)), "test", new Notes())
                .scenario();
    }

    public static Scenario with(Scenario scenario, String... settings) {
        return scenario.withAll(Stream.of(settings)
                .<Edit>map(setting -> setting.contains("=")
                        ? new PolicyEdit.Change(Catalogue.parse(setting.split("=")[0], setting.split("=")[1]))
                        : new PolicyEdit.UsePreset(Catalogue.preset(setting)))
                .toList());
    }

    public static Run run(Scenario scenario, String... settings) {
        return new Simulator(with(scenario, settings)).finish();
    }

    /** Each task as {@code id@minute}, or {@code id@never}. */
    public static String starts(Run run) {
        return IntStream.range(0, run.tasks().count())
                .mapToObj(task ->
                        run.tasks().id(task) + "@" + (run.start(task) == Times.NONE ? "never" : run.start(task) / 60))
                .collect(Collectors.joining(" "));
    }

    /** Each waiting job at the snapshot's time, as {@code id reason minute nodes}. */
    public static List<String> plan(Scenario scenario, String... settings) {
        Run run = new Simulator(with(scenario, settings)).run();
        return run.planAt(run.begin()).waiting().stream()
                .map(entry -> (run.tasks().job(entry.job()).id() + " "
                                + entry.reason().key() + (entry.start() == Times.NONE ? "" : " " + entry.start() / 60)
                                + " " + run.snapshot().cluster().hostList(entry.nodes()))
                        .strip())
                .toList();
    }

    /** A sample, capture or published file that no test changes. Many tests ask about each, and it is read once. */
    public static Input opened(String location) {
        return OPENED.computeIfAbsent(location, Inputs::open);
    }

    /** A path in the folder of public data beside the checkout; the test is skipped where that is absent. */
    public static Path shared(String path) {
        assumeTrue(Files.exists(SHARED.resolve(path)), "../shared/" + path + " is absent");
        return SHARED.resolve(path);
    }
}

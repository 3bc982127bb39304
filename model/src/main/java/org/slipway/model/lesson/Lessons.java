package org.slipway.model.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.slipway.model.io.Inputs;
import org.slipway.model.io.Sample;
import org.slipway.model.io.json.NativeReader;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.schedulers.Catalogue;

/** Opens the lessons that are built in, and those that a teacher has written. */
public final class Lessons {
    /** The lessons that each work through a fault. */
    public static final Set<String> CASES = Names.of(
            "case-phantom-block case-full-node case-slipping-reservation case-condensed-host-list case-slow-constraint");

    private static final Set<String> COURSE = Names.of(
            "first-come easy conservative honest-limits starvation fair-share maintenance slips torus three-schedulers");

    /** In the order in which they build on each other. */
    public static final List<String> BUILT_IN =
            Stream.concat(COURSE.stream(), CASES.stream()).toList();

    private static final Pattern SIGNS = Pattern.compile("(?m)^(steps|title|scenario):");
    private static final Lesson.Text NONE = new Lesson.Text("", 1);

    private Lessons() {}

    static Source resource(String name) {
        return new Source(
                "lessons/" + name + ".yaml",
                () -> requireNonNull(Lessons.class.getResourceAsStream("/org/slipway/lessons/" + name + ".yaml")));
    }

    /** Whether a location is that of a lesson, and not of an input. */
    public static boolean isLesson(String location) {
        File file = new File(location);
        try {
            return file.isFile()
                    ? SIGNS.matcher(Source.of(file.toPath()).head()).results().count() > 1
                    : BUILT_IN.contains(location) && !file.exists();
        } catch (BadInputException e) {
            return false;
        }
    }

    /** Without reading the lesson's scenario. */
    public static String title(String builtIn) {
        return requireNonNull(Yaml.of(resource(builtIn)).fields().get("title"))
                .text()
                .text();
    }

    /** A file, or the name of one that is built in. */
    public static Lesson open(String location) {
        Yaml root = Yaml.of(
                BUILT_IN.contains(location) && !Files.isRegularFile(Source.path(location))
                        ? resource(location)
                        : Source.of(Source.path(location)));
        Map<String, Yaml> fields = root.fields(Names.of("title summary scenario steps"));
        Function<String, Yaml> needed = key ->
                Optional.ofNullable(fields.get(key)).orElseThrow(() -> root.bad("a lesson needs its '" + key + "'"));
        String title = needed.apply("title").text().text();
        List<Lesson.Step> steps =
                needed.apply("steps").items().stream().map(Lessons::step).toList();
        if (steps.isEmpty()) {
            throw needed.apply("steps").bad("a lesson needs at least one step");
        }
        Lesson.Text summary =
                fields.getOrDefault("summary", needed.apply("title")).text();
        Input input = input(needed.apply("scenario"), Source.path(location)).withTitle(title);
        return new Lesson(root.source(), title, summary.text(), input, steps);
    }

    private static Input input(Yaml scenario, Path file) {
        if (scenario.isText()) {
            String name = scenario.text().text();
            try {
                Path lesson = file.toAbsolutePath();
                return Inputs.open(
                        name.startsWith(Sample.PREFIX)
                                ? name
                                : lesson.resolveSibling(name).toString());
            } catch (BadInputException | InvalidPathException e) {
                throw scenario.bad("the scenario cannot be opened: " + e.getMessage());
            }
        }
        String json = scenario.fields().containsKey("slipway")
                ? scenario.json()
                : scenario.json().replaceFirst("\\{", "{\"slipway\": 2,");
        return NativeReader.read(Source.of(scenario.source(), json.getBytes(UTF_8)), "lesson", new Notes());
    }

    private static Lesson.Step step(Yaml step) {
        Map<String, Yaml> fields = step.fields(Names.of(
                "say point explain show columns select at reset do ask answer if task goal solution hint then check"));
        Function<String, Lesson.Text> text =
                key -> fields.containsKey(key) ? fields.get(key).text() : NONE;
        Function<String, List<Lesson.Text>> texts = key -> fields.containsKey(key)
                ? fields.get(key).items().stream().map(Yaml::text).toList()
                : List.of();
        boolean asks = fields.containsKey("ask");
        for (String rule : List.of(
                "ask answer", "answer ask", "if ask", "task goal", "task solution", "goal task", "solution task")) {
            String[] keys = rule.split(" ", 2);
            if (fields.containsKey(keys[0])
                    && (texts.apply(keys[1]).isEmpty()
                            || texts.apply(keys[1]).get(0).isEmpty())) {
                throw step.bad("a step with '" + keys[0] + "' also needs '" + keys[1] + "'");
            }
        }
        if (asks ? fields.containsKey("task") : !fields.containsKey("task") && !fields.containsKey("say")) {
            throw step.bad("a step needs 'say', 'ask' or 'task', and cannot have both of the last two");
        }
        Lesson.Text point = text.apply("point");
        boolean setting = Catalogue.SETTINGS.stream().anyMatch(one -> one.key().equals(point.text()))
                || point.text().equals("preset");
        if (!text.apply("reset").text().matches("true|false|")) {
            throw step.bad("'reset' is true or false");
        }
        if (!text.apply("show").text().matches("plan|forecast|")) {
            throw step.bad("'show' is plan or forecast");
        }
        return new Lesson.Step(
                text.apply("say"),
                setting
                        ? Optional.of(Lesson.Part.POLICY)
                        : Optional.ofNullable(fields.get("point")).map(Lessons::part),
                setting ? point.text() : "",
                Optional.ofNullable(fields.get("explain")).map(Lessons::part),
                text.apply("show").text().equals("forecast"),
                texts.apply("columns"),
                text.apply("select"),
                text.apply("at"),
                text.apply("reset").text().equals("true"),
                texts.apply("do"),
                text.apply(asks ? "ask" : "task"),
                text.apply("answer"),
                texts.apply("goal"),
                texts.apply(asks ? "if" : "solution"),
                text.apply("hint"),
                text.apply("then"),
                texts.apply("check"));
    }

    private static Lesson.Part part(Yaml point) {
        String name = point.text().text();
        List<String> parts = Stream.of(Lesson.Part.values())
                .map(part -> part.name().toLowerCase(Locale.ROOT))
                .toList();
        String refusal = "'" + name + "' is no part of the window; write preset, the key of a setting, or one of ";
        return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(Lesson.Part.class, name))
                .orElseThrow(() -> point.bad(refusal + String.join(", ", parts)));
    }
}

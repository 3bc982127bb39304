package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slipway.app.work.Opening;
import org.slipway.model.cluster.Node;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Rows;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.time.TimeBase;
import picocli.CommandLine.Command;

@Command(
        description = "Says why a job waits and what it waits for, or why a node is idle.",
        customSynopsis = "slipway why [OPTION...] JOB|NODE INPUT...")
final class WhyCommand extends InputCommand {

    @Override
    void run() throws IOException {
        if (inputs.size() < 2) {
            throw new BadInputException(
                    "name a job or a node and then the input, as in 'slipway why 104 sample:backfill'");
        }
        String subject = inputs.remove(0);
        Opening opening = open();
        Run run = runTo(opening);
        Plan plan = run.planAt(opening.playhead());
        int job = JobStatus.find(run, plan, subject);
        int node = run.snapshot().cluster().find(subject);
        if (job < 0 && node < 0) {
            throw new BadInputException("there is no job or node " + subject + " in "
                    + opening.input().title());
        }
        Map<String, Object> facts = job >= 0
                ? ofJob(
                        JobStatus.of(opening.input(), run, plan, job),
                        run.snapshot().timeBase())
                : ofNode(run, plan, node);
        if (format == Rows.Format.JSON) {
            Rows.printJson(facts, console.out());
        } else if (format == Rows.Format.CSV) {
            print(
                    "",
                    Rows.of(
                            List.of("what", "value"),
                            facts.entrySet().stream()
                                    .flatMap(fact ->
                                            lines(fact.getValue()).map(line -> List.<Object>of(fact.getKey(), line)))
                                    .toList()));
        } else {
            say(facts);
        }
    }

    private static Map<String, Object> ofJob(JobStatus status, TimeBase timeBase) {
        Map<String, Object> facts = new LinkedHashMap<>(Map.of("job", status.job()));
        if (status.why().isEmpty()) {
            facts.put("sentence", status.sentence());
            facts.put("observedCode", status.observedCode());
            facts.put("notModelled", status.notModelled());
            return facts;
        }
        Why why = status.why().get();
        facts.put("reason", why.diagnosis().reason().key());
        facts.put("code", why.code());
        facts.put("observedCode", status.observedCode());
        facts.put("sentence", status.sentence());
        facts.put("start", Rows.time(timeBase, status.start()));
        facts.put("nodesNeeded", why.nodesNeeded());
        Map<String, Object> funnel = new LinkedHashMap<>();
        why.funnel().forEach(stage -> funnel.put(stage.test(), stage.nodes()));
        facts.put("funnel", funnel);
        facts.put("waitsFor", status.waitsFor());
        facts.put("jobs", status.jobs());
        facts.put("reservations", status.reservations());
        facts.put("startWithout", Rows.time(timeBase, why.diagnosis().startWithout()));
        facts.put("limitToStartNow", why.diagnosis().limitToStartNow());
        facts.put("hint", why.hint());
        facts.put("testCost", why.testCost());
        facts.put("notModelled", status.notModelled());
        return facts;
    }

    private static Map<String, Object> ofNode(Run run, Plan plan, int index) {
        Node node = run.clusterAt(plan.at()).node(index);
        Words words = new Words(run);
        Map<String, Object> facts = new LinkedHashMap<>(Map.of("node", node.name()));
        Vacancy.of(run, plan, index)
                .ifPresentOrElse(
                        vacancy -> {
                            facts.put(
                                    "sentence",
                                    (vacancy.keptSentence(words, plan.at()) + " " + vacancy.termsSentence(run, plan))
                                            .strip());
                            facts.put(
                                    "keptFor",
                                    vacancy.keptFor() >= 0 ? words.id(vacancy.keptFor()) : vacancy.reservation());
                            facts.put("hint", vacancy.largestSentence());
                        },
                        () -> facts.put(
                                "sentence",
                                node.state() != Node.State.UP
                                        ? ("It is " + node.state().name().toLowerCase(Locale.ROOT) + ". " + node.note())
                                                .strip()
                                        : plan.underWay()
                                                        .anyMatch(slot -> slot.allocation()
                                                                .nodes()
                                                                .contains(index))
                                                ? "It is not idle: all its cores are in use."
                                                : "It is in no partition that is up."));
        return facts;
    }

    private static Stream<String> lines(Object value) {
        return value instanceof Map<?, ?> map
                ? map.entrySet().stream().map(entry -> entry.getKey() + ": " + entry.getValue())
                : value instanceof List<?> list ? list.stream().map(Object::toString) : Stream.of(value.toString());
    }

    private void say(Map<String, Object> facts) {
        Function<String, String> text = key -> facts.getOrDefault(key, "").toString();
        String observed = text.apply("observedCode");
        console.say((facts.containsKey("job") ? "Job " + text.apply("job") : "Node " + text.apply("node"))
                + (facts.containsKey("code")
                        ? " waits: " + (observed.isEmpty() ? text.apply("code") : observed) + " ("
                                + text.apply("reason") + ")"
                        : ""));
        Stream.of("sentence", "hint", "testCost")
                .map(text)
                .filter(line -> !line.isEmpty())
                .forEach(console::say);
        if (facts.containsKey("funnel")) {
            console.say("\nNodes, of which it needs " + text.apply("nodesNeeded") + ":");
            lines(facts.get("funnel")).forEach(line -> console.say("  " + line));
        }
        List<String> obstacles =
                lines(facts.getOrDefault("waitsFor", List.of())).toList();
        if (!obstacles.isEmpty()) {
            console.say(
                    text.apply("startWithout").isEmpty()
                            ? "\nIt waits for:"
                            : "\nIt waits for these, without which it would fit by " + text.apply("startWithout")
                                    + ":");
            obstacles.forEach(line -> console.say("  " + line));
        }

        if (!text.apply("notModelled").isEmpty()) {
            console.say("\nNot modelled: " + text.apply("notModelled"));
        }
    }
}

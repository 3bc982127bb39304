package org.slipway.app.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slipway.app.work.Opening;
import org.slipway.model.cluster.Node;
import org.slipway.model.explain.Words;
import org.slipway.model.explain.why.QueuePlace;
import org.slipway.model.explain.why.Vacancy;
import org.slipway.model.explain.why.Why;
import org.slipway.model.message.BadInputException;
import org.slipway.model.report.JobStatus;
import org.slipway.model.report.Reply;
import org.slipway.model.report.Rows;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Past;
import org.slipway.model.sched.queue.Plan;
import org.slipway.model.sim.Run;
import org.slipway.model.study.Alternatives;
import org.slipway.model.study.Forecast;
import org.slipway.model.study.backtest.LearnedForecast;
import org.slipway.model.time.Durations;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Says why a job waits and what it waits for, or why a node is idle.",
        customSynopsis = "slipway why [OPTION...] JOB|NODE INPUT...")
final class WhyCommand extends InputCommand {
    /** With more jobs waiting, the run can take ten times as long as the rest of the answer. */
    private static final int DEEP_QUEUE = 2_000;

    @Option(
            names = "--ahead",
            paramLabel = "TIME",
            description =
                    "How far to simulate for the likely start; 14d by default, and not at all with over 2,000 jobs waiting.")
    private String ahead = "";

    @Option(
            names = "--runs",
            paramLabel = "COUNT",
            description =
                    "Takes the likely start from so many runs with sampled run times and arrivals, as is done anyway with a history.")
    private int runs;

    @Option(names = "--all", description = "Lists every job in its way, however many there are.")
    private boolean all;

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
        Reply reply = job >= 0 ? reply(opening.input(), run, plan, job, subject) : null;
        Map<String, Object> facts = reply != null ? ofJob(reply, run.snapshot().timeBase()) : ofNode(run, plan, node);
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
        } else if (reply != null) {
            reply.lines(all ? Integer.MAX_VALUE : Reply.USUALLY_LISTED).forEach(console::say);
        } else {
            console.say("Node " + facts.get("node"));
            Stream.of("sentence", "hint")
                    .filter(facts::containsKey)
                    .forEach(key -> console.say(String.valueOf(facts.get(key))));
        }
    }

    private Reply reply(Input input, Run run, Plan plan, int job, String id) {
        boolean deep = plan.waiting().size() > DEEP_QUEUE;
        long usual = deep ? 0 : Reply.USUAL_REACH;
        long reach =
                ahead.isEmpty() ? usual : BadInputException.in("--ahead", () -> Durations.parse(ahead, Times.MINUTE));
        JobStatus status = JobStatus.of(input, run, plan, job);
        int task = Reply.task(run, plan, job, id);
        Past past = input.observations().past();
        int sampled =
                runs == 0 && !deep && LearnedForecast.possible(input.scenario(), past) ? Forecast.USUAL_RUNS : runs;
        Optional<Forecast> forecast = sampled == 0 || status.why().isEmpty()
                ? Optional.empty()
                : Optional.of(LearnedForecast.of(input.scenario(), past, plan.at(), sampled, console.trials()));
        if (deep && ahead.isEmpty() && forecast.isEmpty() && status.why().isPresent()) {
            console.warn("a queue this long is slow to simulate; add --ahead 14d for the likely start");
        }
        Run further =
                Reply.runToStart(time -> console.run(input.scenario(), time), plan, status, task, plan.at() + reach);
        return Reply.of(
                input, further, plan, status, task, new Reply.Extras(forecast, Alternatives.of(run, plan, job)));
    }

    private static Map<String, Object> ofJob(Reply reply, TimeBase timeBase) {
        JobStatus status = reply.status();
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
        reply.waiting().ifPresent(waiting -> putStarts(facts, waiting, timeBase));
        return facts;
    }

    private static void putStarts(Map<String, Object> facts, Reply.Waiting waiting, TimeBase timeBase) {
        QueuePlace place = waiting.why().place();
        facts.put("likelyStart", Rows.time(timeBase, waiting.start()));
        facts.put("assumes", waiting.basis());
        facts.put("difference", waiting.difference());
        facts.put("rank", place.rank());
        facts.put("jobAhead", waiting.ahead());
        facts.put("factors", place.ownFactors());
        facts.put("factorsAhead", place.factorsAhead());
        facts.put(
                "alsoBefore",
                waiting.inRun().before().stream().map(Why.Obstacle::text).toList());
        facts.put("changes", waiting.changes());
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
}

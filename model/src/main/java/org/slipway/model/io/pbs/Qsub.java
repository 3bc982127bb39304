package org.slipway.model.io.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Shell;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Chunks;
import org.slipway.model.workload.Dependency;
import org.slipway.model.workload.Gates;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.JobArray;
import org.slipway.model.workload.Owner;
import org.slipway.model.workload.Request;

/** Reads and prints {@code qsub}. */
final class Qsub {
    private static final String USAGE =
            "write 'qsub [-N NAME] [-q QUEUE] [-u USER] [-A ACCOUNT] [-p PRIORITY] [-J RANGE] [-h] [-W depend=...] -l select=... [-l place=...] -l walltime=TIME [SCRIPT]'";
    /** These take a value, which moves no job. */
    private static final String PASSED_ON = "-[oejmMSvkr]";

    private Qsub() {}

    static Edit parse(List<String> words, Snapshot snapshot) {
        Map<String, String> given = new HashMap<>();
        List<String> payload = new ArrayList<>();
        int at = 1;
        for (; at < words.size() && words.get(at).matches("-\\w"); at++) {
            String option = words.get(at);
            String value = option.matches("-[hV]") || at + 1 == words.size() ? "" : words.get(++at);
            if (option.matches("-[lW]")) {
                Stream.of(value.split(",(?=\\w+=)", -1))
                        .forEach(one ->
                                given.put(StringUtils.substringBefore(one, '='), StringUtils.substringAfter(one, '=')));
            } else if (option.matches(PASSED_ON + "|-V")) {
                Stream.of(option, value).filter(word -> !word.isEmpty()).forEach(payload::add);
            } else {
                given.put(option, value);
            }
        }
        payload.addAll(words.subList(at, words.size()));
        boolean stray = at < words.size() && words.get(at).matches("-[^-].*");
        if (stray
                || !given.containsKey("walltime")
                || !Names.of("-N -q -u -A -p -J -h depend select place walltime")
                        .containsAll(given.keySet())) {
            throw new BadInputException(USAGE);
        }
        return new QueueEdit.Submit(job(given, snapshot), payload);
    }

    private static Job job(Map<String, String> given, Snapshot snapshot) {
        String place = given.getOrDefault("place", "free");
        if (!place.matches("((free|pack|v?scatter|excl|exclhost|shared|group=[\\w-]+)(:|$))+")) {
            throw new BadInputException("'" + place + "' is not a place, such as scatter:excl");
        }
        Cluster cluster = snapshot.cluster();
        Select reader = new Select(cluster, name -> !name.matches("mpiprocs|ompthreads"), cluster::someNamed);
        Request request = reader.request(given.getOrDefault("select", "1"), place);
        long last = snapshot.jobs().stream()
                .flatMap(job -> Patterns.first("^(\\d{1,15})", job.id()).stream())
                .mapToLong(Long::parseLong)
                .max()
                .orElse(0);
        String id = Long.toString(last + 1);
        String user = given.getOrDefault("-u", "");
        // Limits go by the group, which the user's other jobs tell.
        String group = snapshot.jobs().stream()
                .map(Job::owner)
                .filter(owner -> owner.user().equals(user))
                .map(Owner::group)
                .findFirst()
                .orElse("");
        Owner owner = new Owner(user, given.getOrDefault("-A", ""), "", group);
        String queue = given.getOrDefault("-q", cluster.partitions().get(0).name());
        String reservation =
                snapshot.reservations().stream().anyMatch(one -> one.name().equals(queue)) ? queue : "";
        long limit = PbsCommands.walltime(given.getOrDefault("walltime", ""));
        return Job.of(id, given.getOrDefault("-N", ""), owner, snapshot.now(), request, limit, Times.NONE)
                .withPartitions(List.of(queue))
                .withPriority(priority(given.getOrDefault("-p", "0")))
                .withArray(given.containsKey("-J") ? JobArray.parse(id, given.get("-J"), List.of()) : null)
                .withGates(new Gates(
                        given.containsKey("-h"),
                        Times.NONE,
                        Dependency.parse(given.getOrDefault("depend", "")),
                        Map.of(),
                        reservation));
    }

    static int priority(String text) {
        int priority = Attributes.signed(text);
        if (!isPriority(priority) || priority == Job.NO_PRIORITY) {
            throw new BadInputException("a job's priority is from -1024 to 1023, and Slipway cannot rehearse -1");
        }
        return priority;
    }

    static boolean isPriority(long priority) {
        return priority >= -1024 && priority <= 1023;
    }

    /** Empty for a job that was not asked for in chunks, or that waits for what qsub has no word for. */
    static Optional<String> print(QueueEdit.Submit submit, Snapshot snapshot) {
        Job job = submit.job();
        Chunks chunks = job.request().chunks();
        if (chunks.isEmpty()
                || job.gates().begin() != Times.NONE
                || !job.gates().licences().isEmpty()
                || !isPriority(job.priority())) {
            return Optional.empty();
        }
        List<String> words = new ArrayList<>(List.of("qsub"));
        BiConsumer<String, String> option = (name, value) ->
                words.addAll(value.isEmpty() || value.endsWith("=") ? List.of() : List.of(name, value));
        option.accept("-N", job.name());
        option.accept("-q", String.join(",", job.partitions()));
        option.accept("-u", job.owner().user());
        option.accept("-A", job.owner().account());
        option.accept(
                "-p", job.priority() == 0 || job.priority() == Job.NO_PRIORITY ? "" : Long.toString(job.priority()));
        option.accept("-J", Optional.ofNullable(job.array()).map(JobArray::text).orElse(""));
        words.addAll(job.gates().held() ? List.of("-h") : List.of());
        option.accept("-W", "depend=" + job.gates().dependency().text());
        option.accept("-l", "select=" + Select.select(chunks, snapshot.cluster()));
        option.accept("-l", "place=" + Select.place(chunks, job.request().need().exclusive()));
        option.accept("-l", "walltime=" + job.limit());
        words.addAll(submit.payload());
        return Shell.command(words.toArray(String[]::new));
    }
}

package org.slipway.model.io.pbs;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;

/** Reads a job's {@code Resource_List}: Torque's {@code nodes}, or PBS Pro's {@code select} and {@code place}. */
record TorqueRequest(JobFacts job, Notes notModelled) {
    private static final String LIST = "Resource_List.";

    /** These words after {@code gpus=} are no properties of nodes. */
    private static final Set<String> GPU_MODES =
            Names.of("default exclusive exclusive_thread exclusive_process shared reseterr");

    /** What one of a request's like parts needs. */
    private record Shape(int cores, int gpus, long memoryMb, Set<String> features) {}

    private record Chunk(int count, Shape shape) {}

    void read(Attributes listed) {
        listed.words().forEach((key, value) -> {
            if (key.startsWith(LIST)) {
                report(key.substring(LIST.length()), value);
            }
        });
        listed.optional("Resource_List.mem").ifPresent(size -> job.memoryMb = Attributes.megabytes(size));
        listed.optional("Resource_List.pmem").ifPresent(size -> job.memoryPerCoreMb = Attributes.megabytes(size));
        listed.optional("Resource_List.procs", "Resource_List.ncpus")
                .ifPresent(count -> job.cores = Attributes.count(count));
        listed.optional("Resource_List.gpus", "Resource_List.ngpus")
                .ifPresent(count -> job.gpus = Attributes.count(count));
        listed.optional("Resource_List.qos").ifPresent(qos -> job.qos = qos);
        listed.optional("Resource_List.feature").ifPresent(this::features);
        job.exclusive = listed.word("Resource_List.naccesspolicy").equalsIgnoreCase("singlejob")
                || listed.word("node_exclusive").equalsIgnoreCase("true");
        // The server completes the chunks with its defaults.
        String select = listed.joined(listed.text("schedselect").isEmpty() ? "Resource_List.select" : "schedselect");
        if (!select.isEmpty()) {
            place(listed.word("Resource_List.place"));
            chunks(select);
        } else if (!listed.text("Resource_List.nodes").isEmpty()) {
            nodes(listed);
        } else {
            listed.optional("Resource_List.host").ifPresent(host -> job.required.add(Placements.nodeName(host)));
            job.spread = job.gpus > 0 || listed.optional("Resource_List.ncpus").isPresent()
                    ? JobFacts.Spread.PACKED
                    : job.spread;
            tasks(listed);
        }
    }

    private void report(String resource, String value) {
        FieldTable table = PbsJobFields.RESOURCE.knows(resource) ? PbsJobFields.RESOURCE : PbsJobFields.SITE_RESOURCE;
        table.report(resource, value, notModelled, Notes.Reach.JOB, job.id);
    }

    private void features(String list) {
        if (list.matches("[\\w.,:&-]+")) {
            job.features.addAll(List.of(StringUtils.split(list, ",:&")));
        } else {
            notModelled.addForJob("A choice among features (any node will do)", job.id);
        }
    }

    private void place(String text) {
        List<String> words = List.of(StringUtils.split(text, ':'));
        PbsJobFields.PLACE.report(words, notModelled, Notes.Reach.JOB, job.id);
        job.exclusive |= words.contains("excl") || words.contains("exclhost");
        job.spread = JobFacts.Spread.FREE;
        for (String word : words) {
            job.spread = switch (word) {
                case "pack" -> JobFacts.Spread.PACKED;
                case "scatter", "vscatter" -> JobFacts.Spread.SCATTERED;
                case "free" -> JobFacts.Spread.FREE;
                default -> job.spread;
            };
        }
    }

    /** After a hash come the properties that all its nodes need. */
    private void nodes(Attributes listed) {
        String[] parts = listed.joined("Resource_List.nodes").split("#", -1);
        chunks(parts[0]);
        Stream.of(parts).skip(1).filter(word -> !word.equals("shared")).forEach(word -> {
            if (word.equals("excl")) {
                job.exclusive = true;
            } else {
                features(word);
            }
        });
        listed.optional("Resource_List.procs")
                .map(Attributes::count)
                .filter(more -> more > 0)
                .ifPresent(more -> {
                    job.cores += more;
                    unlike();
                });
    }

    /** Torque's {@code -L tasks=4:lprocs=2}. */
    private void tasks(Attributes listed) {
        long cores = 0;
        for (int part = 0; !listed.word("req_information.task_count." + part).isEmpty(); part++) {
            String each = listed.optional("req_information.lprocs." + part)
                    .filter(word -> !word.equals("all"))
                    .orElse("1");
            job.coresPerNode = part == 0 ? Attributes.count(each) : 0;
            cores +=
                    (long) Attributes.count(listed.word("req_information.task_count." + part)) * Attributes.count(each);
        }
        job.cores = cores > 0 ? capped(cores) : job.cores;
    }

    private void chunks(String text) {
        List<Chunk> chunks = Stream.of(text.split("\\+", -1)).map(this::chunk).toList();
        Shape first = chunks.get(0).shape();
        job.nodes = capped(total(chunks, shape -> 1));
        job.cores = capped(total(chunks, Shape::cores));
        job.memoryMb = Math.max(job.memoryMb, total(chunks, Shape::memoryMb));
        job.coresPerNode = first.cores();
        job.gpus = first.gpus();
        if (job.spread == JobFacts.Spread.PACKED) {
            job.gpus = capped(total(chunks, Shape::gpus));
            chunks.forEach(chunk -> job.features.addAll(chunk.shape().features()));
        } else if (chunks.stream().allMatch(chunk -> chunk.shape().equals(first))) {
            job.features.addAll(first.features());
        } else {
            unlike();
        }
    }

    private void unlike() {
        job.coresPerNode = 0;
        job.gpus = 0;
        job.spread = JobFacts.Spread.USUAL;
        notModelled.addForJob("A request for unlike nodes (only its processors and its memory count)", job.id);
    }

    private static long total(List<Chunk> chunks, ToLongFunction<Shape> each) {
        return chunks.stream()
                .mapToLong(chunk -> chunk.count() * each.applyAsLong(chunk.shape()))
                .sum();
    }

    private static int capped(long count) {
        return (int) Math.min(Integer.MAX_VALUE, count);
    }

    /** Reads {@code 12:ppn=16:fast}, {@code node7:ppn=4} or {@code 4:ncpus=16:mem=8gb}. */
    private Chunk chunk(String text) {
        List<String> parts = List.of(text.split(":", -1));
        boolean counted = parts.get(0).matches("\\d+");
        Map<String, String> amounts = new HashMap<>();
        Set<String> features = new LinkedHashSet<>();
        for (int i = counted ? 1 : 0; i < parts.size(); i++) {
            String[] pair = parts.get(i).split("=", 2);
            if (pair.length == 2) {
                report(pair[0], pair[1]);
                amounts.put(
                        pair[0].replace("ppn", "ncpus").replace("ngpus", "gpus").replace("vnode", "host"), pair[1]);
            } else if (i == 0) {
                amounts.put("host", pair[0]);
            } else if (!amounts.containsKey("gpus") || !GPU_MODES.contains(pair[0].toLowerCase(Locale.ROOT))) {
                features.add(pair[0]);
            } else if (pair[0].equalsIgnoreCase("shared")) {
                notModelled.addForJob("GPUs in shared mode (each serves one job)", job.id);
            }
        }
        int count = counted ? Attributes.count(parts.get(0)) : 1;
        if (amounts.containsKey("host")) {
            job.required.add(Placements.nodeName(amounts.get("host")));
        }
        Shape shape = new Shape(
                Attributes.count(amounts.getOrDefault("ncpus", "1")),
                Attributes.count(amounts.getOrDefault("gpus", "0")),
                Attributes.megabytes(amounts.getOrDefault("mem", "0")),
                features);
        return new Chunk(count, shape);
    }
}

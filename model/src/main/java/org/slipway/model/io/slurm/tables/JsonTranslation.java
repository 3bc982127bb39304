package org.slipway.model.io.slurm.tables;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.Names;
import org.slipway.model.message.BadInputException;

/** Puts the fields of one JSON record under the keys of {@code scontrol}. */
final class JsonTranslation {
    /** Older schemas write "not set" and "infinite" as these. */
    private static final Set<Long> NOT_SET = Set.of(0xFFFF_FFFEL, 0xFFFEL, -2L);

    private static final long INFINITE = 0xFFFF_FFFFL;

    private static final Set<String> TIMES = Names.of("""
            SubmitTime EligibleTime StartTime EndTime PreemptTime PreemptEligibleTime SuspendTime AccrueTime Deadline
            LastSchedEval LastBusyTime ResumeAfterTime""");

    /** In these, as in times, 0 means that there is none. */
    private static final Set<String> NEVER_ZERO = Names.of("""
            HetJobId ArrayJobId ArrayTaskThrottle CPUEfctv TimeLimit MaxCPUsPerNode Sockets CoresPerSocket TotalCPUs""");

    private JsonTranslation() {}

    /** The first of some paths that has a value, with a list's items joined by commas; empty if none has. */
    static String text(JsonNode record, String paths) {
        for (String path : paths.split(",", -1)) {
            String text = text(record.at("/" + path));
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    private static String text(JsonNode field) {
        if (field.path("infinite").asBoolean() || field.asLong() == INFINITE) {
            return "UNLIMITED";
        }
        JsonNode value = field.path("set").asBoolean() ? field.path("number") : field;
        if (value.isArray()) {
            return value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
        }
        if (value.isNull() || (value.isNumber() && NOT_SET.contains(value.asLong()))) {
            return "";
        }
        // A script that has passed it on may have written 8 as 8.0.
        return value.isDouble() && value.canConvertToExactIntegral() && value.canConvertToLong()
                ? Long.toString(value.asLong())
                : value.asText();
    }

    /** A field that the schema does not know goes along under its own path, and so is reported with the record. */
    static Map<String, String> fields(JsonNode record, JsonFields.Schema schema) {
        Map<String, String> fields = new HashMap<>();
        schema.paths().forEach((key, path) -> {
            String text = text(record, path);
            // Only a job's SuspendTime is an instant.
            boolean time = TIMES.contains(key) && (!key.equals("SuspendTime") || record.has("job_id"));
            boolean none = text.equals("0") && (time || NEVER_ZERO.contains(key));
            if (time && text.matches("\\d{13}")) {
                throw new BadInputException(key + ": '" + text + "' is not a time in seconds");
            }
            if (!text.isEmpty() && !none && (!time || text.matches("\\d{1,11}"))) {
                fields.put(key, time ? "@" + text : text);
            }
        });
        addUnknown(record, "", schema.table(), fields);
        return fields;
    }

    /** A name that once held a value, such as a partition's {@code nodes}, may now hold several fields. */
    private static boolean hasParts(FieldTable table, String path) {
        return table.modelled().stream().anyMatch(name -> name.startsWith(path) && name.startsWith("/", path.length()));
    }

    private static void addUnknown(JsonNode object, String prefix, FieldTable table, Map<String, String> fields) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            String path = prefix + member.getKey();
            JsonNode value = member.getValue();
            boolean group = value.isObject() && !value.has("set");
            if (group && (!table.knows(path) || hasParts(table, path))) {
                addUnknown(value, path + "/", table, fields);
            } else if (!table.knows(path)) {
                fields.put("'" + path + "'", text(value));
            }
        }
    }
}

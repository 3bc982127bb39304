package org.slipway.model.io.slurm.tables;

import static org.slipway.model.io.slurm.tables.JsonTranslation.fields;
import static org.slipway.model.io.slurm.tables.JsonTranslation.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.slipway.model.cluster.HostList;
import org.slipway.model.io.slurm.fields.JsonFields;
import org.slipway.model.io.slurm.records.Listings;
import org.slipway.model.io.slurm.records.Stanza;
import org.slipway.model.io.text.JsonRecords;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Puts the {@code --json} output of Slurm's commands in the words of {@code scontrol}. */
public final class SlurmJson {

    private final Listings listings;
    private final Notes warnings;
    private final NodeGroups grouped = new NodeGroups();
    private final Set<String> partitions = new HashSet<>();

    private SlurmJson(Listings listings, Notes warnings) {
        this.warnings = warnings;
        this.listings = listings;
    }

    /** Slurm prints {@code meta} last, so a long listing must be known by its first record. */
    public static boolean recognises(String head) {
        return head.stripLeading().startsWith("{")
                && !head.contains("\"pbs_version\"")
                && Patterns.found("\"(jobs|nodes|partitions|reservations|licenses|sinfo)\"\\s*:\\s*\\[", head)
                && Patterns.found(
                        "\"(meta|errors|last_update|job_state|job_id|real_memory|sinfo|allowed_allocation|node_list|LicenseName|allocation_nodes|accrue_time)\"",
                        head);
    }

    /** Whether it is from the accounting database, whose jobs have other fields. */
    public static boolean isHistory(String head) {
        return head.contains("\"allocation_nodes\"");
    }

    public static void read(Source source, Listings listings, Notes warnings) {
        SlurmJson json = new SlurmJson(listings, warnings);
        if (Patterns.found("\"jobs\"\\s*:", source.head())) {
            listings.sawQueue();
        }
        JsonRecords.forEach(source, item -> {
            JsonNode value = item.value();
            switch (item.section()) {
                case "jobs" -> json.job(item);
                case "nodes" -> json.node(item);
                case "sinfo" -> json.group(item);
                case "partitions" -> json.partition(value, item);
                case "reservations" ->
                    json.add(Stanza.Kind.RESERVATION, text(value, "name"), fields(value, JsonFields.RESERVATION), item);
                case "licenses" ->
                    json.add(Stanza.Kind.LICENCE, text(value, "LicenseName"), fields(value, JsonFields.LICENCE), item);
                case "last_update" -> listings.sawUnixTime(item.key().matches("number|") ? value.asLong() : 0);
                case "meta" -> listings.sawVersion(text(value, "release"), text(value, "cluster"));
                case "errors" ->
                    warnings.add("Slurm reported errors in " + source.name(), text(value, "description,error"));
                default -> {}
            }
        });
        json.grouped.addTo(listings);
    }

    private void add(Stanza.Kind kind, String name, Map<String, String> fields, JsonRecords.Item item) {
        if (name.isEmpty()) {
            throw new BadInputException("this one of the " + item.section() + " has no name or id");
        }
        listings.add(kind, name, item.at(), Stanza.Origin.JSON, fields);
    }

    private void job(JsonRecords.Item item) {
        JsonJob job = new JsonJob(item.value());
        add(Stanza.Kind.JOB, job.heading(), job.fields(), item);
    }

    private void node(JsonRecords.Item item) {
        JsonNode record = item.value();
        Map<String, String> node = fields(record, JsonFields.NODE);
        node.put(
                "State",
                (text(record, "state") + "," + text(record, "state_flags"))
                        .replace(',', '+')
                        .toUpperCase(Locale.ROOT));
        node.put("NextState", text(record, "next_state_after_reboot").contains("RESUME") ? "RESUME" : "");
        add(Stanza.Kind.NODE, text(record, "name"), node, item);
    }

    /** Since 23.02, {@code sinfo} has a record for the like nodes of each partition. */
    private void group(JsonRecords.Item item) {
        JsonNode record = item.value();
        Map<String, String> node = fields(record, JsonFields.GROUP);
        node.put("State", text(record, "node/state").replace(',', '+'));
        grouped.add(
                HostList.expand(text(record, "nodes/nodes")),
                node,
                record.at("/cpus/allocated").asLong(),
                item.at());
        if (!text(record, "partition/name").isEmpty() && partitions.add(text(record, "partition/name"))) {
            partition(record.path("partition"), item);
        }
    }

    private void partition(JsonNode record, JsonRecords.Item item) {
        if (!record.has("flags")) {
            warnings.add(
                    "Before 26.05, the JSON of partitions does not tell which is the default, nor their PreemptMode, LLN, ExclusiveUser or ReqResv; 'scontrol -a show partitions' does");
        }
        add(Stanza.Kind.PARTITION, text(record, "name"), new JsonPartition(record).fields(), item);
    }
}

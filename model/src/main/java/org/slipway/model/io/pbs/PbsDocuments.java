package org.slipway.model.io.pbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.slipway.model.io.text.JsonRecords;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Patterns;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Reads {@code qstat} and {@code pbsnodes} as Torque's XML and as the JSON of PBS Pro and OpenPBS, which have the attributes of the text. */
final class PbsDocuments {
    private static final Pattern BARE_VALUE = Pattern.compile("^(\\s*+\"[^\"]*+\":\\s*+)([\\w.+-]++)(,?\\s*)$");

    private static final Pattern SORTED = Pattern.compile("\\s*\\{\\s*\"Jobs\"\\s*:\\s*\\{");

    private PbsDocuments() {}

    static boolean recognises(String head) {
        return isJson(head) || (head.stripLeading().startsWith("<") && Patterns.found("<Data\\s*/?>", head));
    }

    static boolean isJson(String head) {
        // Where the keys have been sorted, as by jq -S, the version comes last.
        return head.stripLeading().startsWith("{")
                && (head.contains("\"pbs_version\"") || SORTED.matcher(head).lookingAt());
    }

    static void read(Source source, PbsReports reports) {
        if (source.head().stripLeading().startsWith("<")) {
            readXml(source, reports);
            return;
        }

        JsonRecords.forEach(withValuesQuoted(source), item -> {
            switch (item.section()) {
                case "Jobs" -> reports.jobs.read(item.key(), attributes(item.value()));
                case "nodes" -> reports.nodes.read(item.key(), attributes(item.value()));
                case "Server" -> reports.settings.server(attributes(item.value()));
                case "Queue" -> reports.settings.queue(item.key(), attributes(item.value()));
                case "pbs_version" -> reports.evidence.version = item.value().asText();
                case "timestamp", "pbs_server" -> {}
                default ->
                    reports.evidence.warnings.add(
                            "Skipped, because they are not known, the parts of PBS's JSON", item.section());
            }
        });
    }

    /** PBS leaves bare whatever C can read as a number, such as {@code .25} or {@code 0x1F}, and JSON cannot. */
    private static Source withValuesQuoted(Source source) {
        StringBuilder text = new StringBuilder();
        source.forEachLine((line, number) -> {
            text.append(BARE_VALUE.matcher(line).replaceFirst("$1\"$2\"$3")).append('\n');
            Limits.check(text.length(), Limits.HELD_BYTES, "characters in the report");
        });
        return Source.of(source.name(), text.toString().getBytes(UTF_8));
    }

    private static Attributes attributes(JsonNode record) {
        Map<String, String> values = new LinkedHashMap<>();
        record.forEachEntry((key, value) -> {
            Stream<String> items = value.valueStream().map(JsonNode::asText);
            if (!value.isObject() && !value.isNull()) {
                values.put(key, value.isArray() ? items.collect(Collectors.joining(", ")) : value.asText());
            }
            value.forEachEntry((inner, text) -> values.put(key + "." + inner, text.asText()));
        });
        return new Attributes(values);
    }

    private static void readXml(Source source, PbsReports reports) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        int line = 1;
        try (Reader text = source.reader()) {
            XMLStreamReader xml = factory.createXMLStreamReader(text);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamConstants.START_ELEMENT
                        && xml.getLocalName().matches("Job|Node")) {
                    line = xml.getLocation().getLineNumber();
                    boolean job = xml.getLocalName().equals("Job");
                    Map<String, String> values = new LinkedHashMap<>();
                    flatten(xml, "", 0, values);
                    // Old releases put the id straight into the Job element.
                    String name = values.getOrDefault(job ? "Job_Id" : "name", values.getOrDefault("", ""))
                            .strip();
                    values.remove("");
                    if (name.isEmpty()) {
                        throw new BadInputException("this record has no id or name");
                    }
                    if (job) {
                        reports.jobs.read(name, new Attributes(values));
                    } else {
                        reports.nodes.read(name, new Attributes(values));
                    }
                }
            }
        } catch (XMLStreamException e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
            line = e.getLocation() == null ? line : Math.max(1, e.getLocation().getLineNumber());
            throw source.at(line).bad("the XML is cut off or damaged: " + cause);
        } catch (BadInputException | IllegalArgumentException e) {
            throw BadInputException.reworded(e, source.at(line)::bad);
        } catch (IOException e) {
            throw BadInputException.of(source.name(), e);
        }
    }

    /** Takes the present element's text, and that of those within it under names such as {@code Resource_List.nodes}. */
    private static void flatten(XMLStreamReader xml, String path, int depth, Map<String, String> values)
            throws XMLStreamException {
        Limits.check(depth, Limits.NESTING, "elements within each other");
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement()) {
                flatten(xml, (path.isEmpty() ? "" : path + ".") + xml.getLocalName(), depth + 1, values);
            } else if (xml.isCharacters()) {
                text.append(xml.getText());
            }
        }
        if (!text.toString().isBlank()) {
            values.put(path, text.toString().strip());
        }
    }
}

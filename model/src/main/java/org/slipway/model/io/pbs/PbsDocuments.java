package org.slipway.model.io.pbs;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.text.JsonRecords;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** Reads {@code qstat} and {@code pbsnodes} as Torque's XML and as the JSON of PBS Pro and OpenPBS, which have the attributes of the text. */
public final class PbsDocuments {
    private PbsDocuments() {}

    public static boolean recognises(String head) {
        return head.stripLeading().startsWith("{")
                ? head.contains("\"pbs_version\"")
                : head.stripLeading().startsWith("<")
                        && Pattern.compile("<Data\\s*/?>").matcher(head).find();
    }

    public static void read(Source source, Evidence evidence) {
        TorqueReports reports = new TorqueReports(evidence);
        if (source.head().stripLeading().startsWith("<")) {
            readXml(source, reports, evidence);
            return;
        }
        JsonRecords.forEach(source, item -> {
            Map<String, String> values = new HashMap<>();
            item.value().forEachEntry((key, value) -> {
                values.put(
                        key,
                        value.isArray()
                                ? value.valueStream()
                                        .map(JsonNode::asText)
                                        .map(job -> job + "/0")
                                        .collect(Collectors.joining(", "))
                                : value.asText());
                value.forEachEntry((inner, text) -> values.put(key + "." + inner, text.asText()));
            });
            if (item.section().equals("Jobs")) {
                reports.job(evidence.job(item.key()), new Attributes(values));
            } else if (item.section().equals("nodes")) {
                reports.node(item.key(), new Attributes(values));
            }
        });
    }

    private static void readXml(Source source, TorqueReports reports, Evidence evidence) {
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
                    Map<String, String> values = new HashMap<>();
                    flatten(xml, "", 0, values);
                    // Old releases put the id straight into the Job element.
                    String name = values.getOrDefault(job ? "Job_Id" : "name", values.getOrDefault("", ""))
                            .strip();
                    if (name.isEmpty()) {
                        throw new BadInputException("this record has no id or name");
                    }
                    if (job) {
                        reports.job(evidence.job(name), new Attributes(values));
                    } else {
                        reports.node(name, new Attributes(values));
                    }
                }
            }
        } catch (XMLStreamException e) {
            throw new BadInputException(
                    source.name(),
                    e.getLocation() == null ? line : Math.max(1, e.getLocation().getLineNumber()),
                    "the XML is cut off or damaged: "
                            + String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", ""));
        } catch (BadInputException | IllegalArgumentException e) {
            int at = line;
            throw BadInputException.reworded(e, cause -> new BadInputException(source.name(), at, cause));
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
        values.put(path, text.toString().strip());
    }
}

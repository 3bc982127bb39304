package org.slipway.model.io.pbs;

import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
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
import org.slipway.model.scenario.SiteScheduler;

/** Reads {@code qstat} and {@code pbsnodes} as Torque's XML and as the JSON of PBS Pro and OpenPBS, which have the attributes of the text. */
final class PbsDocuments {
    private PbsDocuments() {}

    static boolean recognises(String head) {
        String start = head.stripLeading();
        return start.startsWith("{")
                ? head.contains("\"pbs_version\"")
                : start.startsWith("<") && Patterns.found("<Data\\s*/?>", head);
    }

    static void read(Source source, TorqueReports reports) {
        if (source.head().stripLeading().startsWith("<")) {
            readXml(source, reports);
            return;
        }
        reports.evidence().scheduler = SiteScheduler.PBS_PRO;
        JsonRecords.forEach(source, item -> {
            Map<String, String> values = new HashMap<>();
            item.value().forEachEntry((key, value) -> {
                Stream<String> slots = value.valueStream().map(job -> job.asText() + "/0");
                values.put(key, value.isArray() ? slots.collect(Collectors.joining(", ")) : value.asText());
                value.forEachEntry((inner, text) -> values.put(key + "." + inner, text.asText()));
            });
            if (item.section().equals("Jobs")) {
                reports.job(item.key(), new Attributes(values));
            } else if (item.section().equals("nodes")) {
                reports.node(item.key(), new Attributes(values));
            }
        });
    }

    private static void readXml(Source source, TorqueReports reports) {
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
                        reports.job(name, new Attributes(values));
                    } else {
                        reports.node(name, new Attributes(values));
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
        values.put(path, text.toString().strip());
    }
}

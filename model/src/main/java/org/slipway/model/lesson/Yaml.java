package org.slipway.model.lesson;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slipway.model.io.text.Limits;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A part of a YAML file, which knows its line. Every scalar is taken as it is written. */
record Yaml(String source, Node node) {
    static Yaml of(Source source) {
        try (Reader text = source.reader()) {
            Node root = new org.yaml.snakeyaml.Yaml().compose(text);
            if (root == null) {
                throw new BadInputException(source.name(), 1, "the file is empty");
            }
            return new Yaml(source.name(), root);
        } catch (MarkedYAMLException e) {
            throw new BadInputException(
                    source.name(),
                    e.getProblemMark().getLine() + 1L,
                    "this is not valid YAML: " + e.getProblem()
                            + ". Put a text that has ': ' or begins with a bracket in quote marks, and indent with spaces");
        } catch (YAMLException e) {
            throw new BadInputException(source.name(), 1, "this is not valid YAML: " + e.getMessage());
        } catch (IOException e) {
            throw BadInputException.of(source.name(), e);
        }
    }

    int line() {
        return node.getStartMark().getLine() + 1;
    }

    BadInputException bad(String cause) {
        return new BadInputException(source, line(), cause);
    }

    boolean isText() {
        return node instanceof ScalarNode;
    }

    Lesson.Text text() {
        if (node instanceof ScalarNode scalar) {
            return new Lesson.Text(scalar.getValue().strip(), line());
        }
        throw bad("a text is expected here; put one that has ': ' or begins with a bracket in quote marks");
    }

    /** One thing stands for a list of one. */
    List<Yaml> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream().map(item -> new Yaml(source, item)).toList()
                : List.of(this);
    }

    Map<String, Yaml> fields() {
        return fields(Set.of());
    }

    /** With no keys given, any are allowed. */
    Map<String, Yaml> fields(Set<String> allowed) {
        if (!(node instanceof MappingNode mapping)) {
            throw bad("lines of the form 'key: value' are expected here");
        }
        Map<String, Yaml> fields = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            Yaml key = new Yaml(source, pair.getKeyNode());
            String name = key.text().text();
            if (!allowed.isEmpty() && !allowed.contains(name)) {
                throw key.bad("'" + name + "' is not a key here; the keys are " + String.join(", ", allowed));
            }
            if (fields.put(name, new Yaml(source, pair.getValueNode())) != null) {
                throw key.bad("'" + name + "' is given twice");
            }
        }
        return fields;
    }

    /** As JSON with every value on its own line of this file, so that a reader of JSON names the right one. */
    String json() {
        StringBuilder json = new StringBuilder();
        append(json, 1, 0);
        return json.toString();
    }

    /** Returns the line that the JSON has reached. */
    private int append(StringBuilder json, int from, int depth) {
        if (depth > Limits.NESTING || json.length() > Limits.LINE_BYTES) {
            throw bad("the scenario is too large or too deeply nested; put it in a file of its own");
        }
        json.append("\n".repeat(Math.max(0, line() - from)));
        int reached = Math.max(from, line());
        if (node instanceof ScalarNode scalar) {
            boolean bare = scalar.isPlain() && scalar.getValue().matches("-?(0|[1-9]\\d*)(\\.\\d+)?|true|false");
            json.append(bare ? scalar.getValue() : new TextNode(scalar.getValue()).toString());
            return reached;
        }
        boolean list = node instanceof SequenceNode;
        List<Map.Entry<String, Yaml>> parts =
                list ? items().stream().map(item -> Map.entry("", item)).toList() : List.copyOf(fields().entrySet());
        json.append(list ? '[' : '{');
        for (Map.Entry<String, Yaml> part : parts) {
            json.append(list ? "" : new TextNode(part.getKey()) + ":");
            reached = part.getValue().append(json, reached, depth + 1);
            // Slipway's JSON allows a trailing comma.
            json.append(',');
        }
        json.append(list ? ']' : '}');
        return reached;
    }
}

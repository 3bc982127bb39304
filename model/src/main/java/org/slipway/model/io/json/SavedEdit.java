package org.slipway.model.io.json;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.io.slurm.commands.SlurmPrinter;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Snapshot;

/** An object in a list of edits, with a {@link SavedForm} for each kind that it names. A sound one names one. */
@JsonDeserialize(using = SavedEdit.Parser.class)
record SavedEdit(List<SavedForm> forms) {
    static SavedEdit of(Edit edit, Snapshot context) {
        return new SavedEdit(List.of(SavedForm.KINDS.stream()
                .flatMap(kind -> kind.save().apply(edit, context))
                .findFirst()
                .orElseGet(() ->
                        new SavedForm.Command(SlurmPrinter.print(edit, context).orElseThrow()))));
    }

    @JsonValue
    SavedForm form() {
        return forms.get(0);
    }

    Edit toEdit(Snapshot context) {
        List<Edit> edits = forms.stream()
                .flatMap(form -> SavedForm.KINDS.stream().flatMap(kind -> kind.edits(form, context)))
                .toList();
        if (edits.size() != 1) {
            throw new BadInputException(
                    "an edit has exactly one of preset, set, hold, release, limit, memory, constrain, force, drain, resume, reserve, inject, repair, submit, add, remove, create, redefine, move, credential, off, at and a Slurm command that makes one change");
        }
        return edits.get(0);
    }

    /** The fields come in any order, and each is read as it comes, so that a fault in one has its own line. */
    static final class Parser extends JsonDeserializer<SavedEdit> {
        private static final Map<String, Type> FIELDS = SavedForm.KINDS.stream()
                .flatMap(kind -> Stream.of(kind.form().getRecordComponents()))
                .collect(Collectors.toMap(RecordComponent::getName, RecordComponent::getGenericType, (a, b) -> a));

        @Override
        public SavedEdit deserialize(JsonParser json, DeserializationContext context) throws IOException {
            if (!json.isExpectedStartObjectToken()) {
                return (SavedEdit) context.handleUnexpectedToken(SavedEdit.class, json);
            }
            Map<String, Object> given = new LinkedHashMap<>();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                try {
                    if (json.nextToken() != JsonToken.VALUE_NULL || !FIELDS.containsKey(field)) {
                        Type type = FIELDS.getOrDefault(field, Object.class);
                        given.put(field, context.readValue(json, context.constructType(type)));
                    }
                } catch (JsonMappingException e) {
                    throw JsonMappingException.wrapWithPath(e, SavedEdit.class, field);
                }
            }
            for (String field : given.keySet()) {
                if (!FIELDS.containsKey(field)) {
                    throw UnrecognizedPropertyException.from(
                            json, SavedEdit.class, field, List.copyOf(FIELDS.keySet()));
                }
            }
            return new SavedEdit(SavedForm.KINDS.stream()
                    .filter(kind ->
                            given.get(kind.form().getRecordComponents()[0].getName()) != null)
                    .map(kind -> made(kind.form(), given))
                    .toList());
        }

        private static SavedForm made(Class<? extends SavedForm> form, Map<String, Object> given) {
            try {
                return form.cast(form.getDeclaredConstructors()[0].newInstance(Stream.of(form.getRecordComponents())
                        .map(field -> given.get(field.getName()))
                        .toArray()));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(form.getName(), e);
            }
        }
    }
}

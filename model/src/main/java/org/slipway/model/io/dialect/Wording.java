package org.slipway.model.io.dialect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a scheduler is told of one setting or edit. With no lines and no refusal, it has no words for that.
 *
 * @param refusals why it would not take it
 * @param notes what must be known or done besides
 */
public record Wording(List<String> lines, List<String> refusals, List<String> notes) {
    public static final Wording NONE = new Wording(List.of(), List.of(), List.of());

    public static Wording of(String line) {
        return of(List.of(line));
    }

    public static Wording of(List<String> lines) {
        return new Wording(lines, List.of(), List.of());
    }

    public static Wording ofAny(Optional<String> line) {
        return of(line.stream().toList());
    }

    public static Wording refused(String cause) {
        return new Wording(List.of(), List.of(cause), List.of());
    }

    public Wording noting(String note) {
        return and(new Wording(List.of(), List.of(), List.of(note)));
    }

    public Wording notingIf(boolean applies, String note) {
        return applies ? noting(note) : this;
    }

    public Wording and(Wording more) {
        return new Wording(both(lines, more.lines), both(refusals, more.refusals), both(notes, more.notes));
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    public boolean isSilent() {
        return lines.isEmpty() && refusals.isEmpty();
    }
}

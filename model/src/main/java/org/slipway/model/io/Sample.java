package org.slipway.model.io;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Collectors;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** A snapshot that is built in. Its title and summary are the first two paragraphs of its README. */
public record Sample(String name) {
    public static final String PREFIX = "sample:";
    public static final List<Sample> ALL = List.of(
            new Sample("backfill"),
            new Sample("slipping"),
            new Sample("campus"),
            new Sample("intrepid"),
            new Sample("mira"),
            new Sample("bluegene"),
            new Sample("phantom-block"),
            new Sample("full-node"),
            new Sample("slipping-reservation"),
            new Sample("condensed-host-list"),
            new Sample("slow-constraint"));

    static Sample named(String name) {
        return ALL.stream()
                .filter(sample -> sample.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        PREFIX + name,
                        "there is no such sample; the samples are "
                                + ALL.stream().map(Sample::name).collect(Collectors.joining(", "))));
    }

    /** What to give {@link Inputs#open}. */
    public String location() {
        return PREFIX + name;
    }

    public String title() {
        return paragraph(0).replaceFirst("^# ", "");
    }

    public String summary() {
        return paragraph(1);
    }

    private String paragraph(int index) {
        return file("README.md").head().split("\n\n", -1)[index].replace('\n', ' ');
    }

    Source snapshot() {
        return file("snapshot.json");
    }

    private Source file(String file) {
        return new Source(
                location(),
                () -> requireNonNull(Sample.class.getResourceAsStream("/org/slipway/samples/" + name + "/" + file)));
    }
}

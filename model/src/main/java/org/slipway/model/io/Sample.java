package org.slipway.model.io;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Collectors;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;

/** A snapshot that is built in. Its title and summary are the first two paragraphs of its README. */
public record Sample(String name) {
    public static final String PREFIX = "sample:";
    public static final List<Sample> ALL =
            Names.of("""
            backfill slipping campus gpus pbs intrepid mira bluegene phantom-block full-node slipping-reservation
            condensed-host-list slow-constraint""").stream().map(Sample::new).toList();

    static Sample named(String name) {
        if (!ALL.contains(new Sample(name))) {
            String names = ALL.stream().map(Sample::name).collect(Collectors.joining(", "));
            throw new BadInputException(PREFIX + name, "there is no such sample; the samples are " + names);
        }
        return new Sample(name);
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
        String resource = "/org/slipway/samples/" + name + "/" + file;
        return new Source(location(), () -> requireNonNull(Sample.class.getResourceAsStream(resource)));
    }
}

package org.slipway.model.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;

/**
 * How a scheduler's configuration file differs from the snapshot that is open.
 *
 * @param edits one for each difference that is modelled, in an order in which they apply
 * @param leftOut the differences that have no effect in the model, each with the cause
 */
public record EditedConfig(List<Edit> edits, List<String> leftOut) {
    private static final Pattern NAME = Pattern.compile("(?i).*(slurm.*\\.conf|(maui|moab).*\\.cfg).*");

    public static boolean isOne(Path file) {
        return Files.isRegularFile(file)
                && NAME.matcher(String.valueOf(file.getFileName())).matches();
    }

    public static EditedConfig of(Input site, Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file.toString(), "there is no such file");
        }
        Source source = Source.of(file);
        Differences found = BadInputException.in(
                source.name(),
                () -> Dialects.ALL.stream()
                        .flatMap(dialect -> dialect.compare(site, source).stream())
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("this is neither a slurm.conf nor a maui.cfg")));
        return new EditedConfig(found.edits(), found.leftOut());
    }
}

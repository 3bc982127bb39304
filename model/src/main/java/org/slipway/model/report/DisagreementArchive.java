package org.slipway.model.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.slipway.model.explain.Agreement;
import org.slipway.model.io.Anonymizer;
import org.slipway.model.io.json.NativeWriter;
import org.slipway.model.io.text.AtomicFile;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.sim.RunCache;

/** A zip file that tells how a plan differs from the real scheduler's and holds the snapshot that shows it, both anonymised. */
public final class DisagreementArchive {
    public static final String KEPT_NAMES = "Partitions, QOS, features and licences keep their names.";

    private DisagreementArchive() {}

    /** Edits and the other snapshots of a series are left out. */
    public static void save(Input real, Path file) {
        Input input =
                Anonymizer.of(real.withScenario(Scenario.of(real.snapshot())).withOthers(List.of()));
        Agreement agreement = Agreement.of(input, new RunCache())
                .orElseThrow(
                        () -> new BadInputException(
                                real.title(),
                                "it has none of the scheduler's expected starts, so there is nothing to compare the plan with"));
        AtomicFile.write(file, out -> {
            ZipOutputStream zip = new ZipOutputStream(out);
            begin(zip, "report.txt", input);
            zip.write(text(input, agreement).getBytes(UTF_8));
            begin(zip, "snapshot.json", input);
            NativeWriter.write(input, new OutputStreamWriter(zip, UTF_8));
            zip.finish();
        });
    }

    /** Dated by the snapshot, so that one input always gives the same bytes. */
    private static void begin(ZipOutputStream zip, String name, Input input) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(input.snapshot().timeBase().local(input.snapshot().now()));
        zip.putNextEntry(entry);
    }

    private static String text(Input input, Agreement agreement) {
        List<String> lines = new ArrayList<>();
        lines.add(("Slipway against " + agreement.scheduler().label() + " "
                        + input.observations().version())
                .strip());
        lines.add("Users, accounts, job names and hosts are replaced. " + KEPT_NAMES);
        lines.add("'slipway plan' on this archive gives the same comparison.");
        lines.add("");
        lines.add(Summary.of(input));
        lines.add("");
        lines.add(new AgreementReport(agreement, input.snapshot()).text(Integer.MAX_VALUE));
        input.notModelled().forEach(remark -> lines.add("Not modelled: " + remark));
        return String.join("\n", lines) + "\n";
    }
}

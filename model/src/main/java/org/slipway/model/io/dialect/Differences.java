package org.slipway.model.io.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;

/** Gathers how a configuration file differs from a site, as edits that are known to apply in their order. */
public final class Differences {
    private final Input site;
    private final List<Edit> edits = new ArrayList<>();
    private final List<String> leftOut = new ArrayList<>();
    private Snapshot reached;

    public Differences(Input site) {
        this.site = site;
        reached = site.snapshot();
    }

    public List<Edit> edits() {
        return List.copyOf(edits);
    }

    /** The differences that have no effect in the model, each with the cause. */
    public List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    public List<String> described() {
        return Stream.concat(edits.stream().map(edit -> edit.describe(reached.timeBase())), leftOut.stream())
                .toList();
    }

    /** The site with the edits so far. */
    public Snapshot reached() {
        return reached;
    }

    /** One that cannot be made is left out. */
    public void add(Edit edit) {
        try {
            reached = edit.apply(reached, site.snapshot());
            edits.add(edit);
        } catch (BadInputException e) {
            leaveOut(edit.describe(reached.timeBase()), String.valueOf(e.getMessage()));
        }
    }

    public void leaveOut(String what, String cause) {
        leftOut.add(what + " (" + cause + ")");
    }

    /** For those of the settings that a file speaks of. */
    public void addSettings(Policy read, Predicate<Setting<?>> inFile) {
        if (!read.preset().equals(reached.policy().preset())) {
            add(new PolicyEdit.UsePreset(read.preset()));
        }
        for (Setting<?> setting : Catalogue.SETTINGS) {
            if (inFile.test(setting)
                    && !read.get(setting).equals(reached.policy().get(setting))) {
                add(new PolicyEdit.Change(read.value(setting)));
            }
        }
    }

    /** What the file's reader could not model, and the site's had not met. A remark lists whom it concerns after a colon. */
    public void addRemarks(List<String> remarks) {
        UnaryOperator<String> subject =
                remark -> remark.replaceFirst(": .*", "").toLowerCase(Locale.ROOT);
        Set<String> known = site.notModelled().stream().map(subject).collect(Collectors.toSet());
        remarks.stream()
                .filter(remark -> !known.contains(subject.apply(remark)))
                .forEach(leftOut::add);
    }

    public boolean mentions(String key) {
        return leftOut.stream().anyMatch(line -> Strings.CI.contains(line, key));
    }
}

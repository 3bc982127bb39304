package org.slipway.model.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.Partition;
import org.slipway.model.message.Phrases;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.Catalogue;

/**
 * How a scheduler's configuration file differs from the snapshot that is open.
 *
 * @param edits one for each setting that differs
 * @param leftOut the differences in nodes and partitions, which no edit is made for
 */
public record EditedConfig(List<Edit> edits, List<String> leftOut) {
    private static final Pattern NAME = Pattern.compile("(?i).*(slurm.*\\.conf|(maui|moab).*\\.cfg).*");

    public static boolean isOne(Path file) {
        return Files.isRegularFile(file)
                && NAME.matcher(String.valueOf(file.getFileName())).matches();
    }

    public static EditedConfig of(Input site, Path file) {
        Snapshot base = site.snapshot();
        Snapshot read = Inputs.open(file.toString()).snapshot();
        List<Edit> edits = Catalogue.SETTINGS.stream()
                .flatMap(setting -> change(setting, base.policy(), read.policy()).stream())
                // Of what the file has no line for, it says nothing.
                .filter(edit -> isConfigured(edit, site))
                .toList();
        return new EditedConfig(edits, machineChanges(base.cluster(), read.cluster()));
    }

    private static <T> Optional<Edit> change(Setting<T> setting, Policy before, Policy after) {
        return before.get(setting).equals(after.get(setting))
                ? Optional.empty()
                : Optional.of(new PolicyEdit.Change(setting.is(after.get(setting))));
    }

    private static boolean isConfigured(Edit edit, Input site) {
        Changes changes = Changes.of(List.of(edit), Scenario.of(site.snapshot()), site.observations());
        return !changes.configuration().isEmpty() || !changes.refused().isEmpty();
    }

    private static List<String> machineChanges(Cluster before, Cluster after) {
        List<String> changes = new ArrayList<>();
        List<String> added = after.nodes().stream()
                .map(Node::name)
                .filter(name -> before.find(name) < 0)
                .toList();
        if (!added.isEmpty()) {
            changes.add("New nodes: " + Phrases.list(added));
        }
        for (Partition partition : after.partitions()) {
            Optional<Partition> old = before.partition(partition.name());
            if (old.isEmpty()) {
                changes.add("The new partition " + partition.name());
            } else if (old.get().maxTime() != partition.maxTime()
                    || old.get().tier() != partition.tier()
                    || !before.hostList(old.get().nodes()).equals(after.hostList(partition.nodes()))) {
                changes.add("The changes to partition " + partition.name());
            }
        }
        return changes;
    }
}

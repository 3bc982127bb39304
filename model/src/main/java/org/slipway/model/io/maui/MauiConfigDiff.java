package org.slipway.model.io.maui;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slipway.model.cluster.Node;
import org.slipway.model.cluster.NodeSet;
import org.slipway.model.io.dialect.Differences;
import org.slipway.model.io.text.Notes;
import org.slipway.model.io.text.Report;
import org.slipway.model.io.text.Source;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Settings;
import org.slipway.model.policy.WorkloadSettings;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.AdvanceReservation;

/** How a {@code maui.cfg} differs from a site. */
final class MauiConfigDiff {
    private MauiConfigDiff() {}

    static Differences of(Input site, Source file) {
        Notes notModelled = new Notes();
        MauiConfig config = new MauiConfig(notModelled);
        config.read(Report.of(file));
        Snapshot before = site.snapshot();
        Snapshot after = config.complete(before);
        Differences found = new Differences(site);
        found.addSettings(
                after.policy(),
                setting -> !WorkloadSettings.OF_WHOLE_RUN.contains(setting) && !setting.equals(Settings.USAGE));
        compareCredentials(before.accounting().credentials(), after.accounting().credentials(), found);
        Map<Node, NodeSet.Builder> reweighed = new LinkedHashMap<>();
        before.cluster().all().forEach(index -> {
            Node node = after.cluster().node(index);
            if (node.weight() != before.cluster().node(index).weight()) {
                reweighed
                        .computeIfAbsent(node.freshCopy(""), first -> new NodeSet.Builder())
                        .add(index);
            }
        });
        reweighed.forEach((type, nodes) ->
                found.add(new NodeEdit.Redefine(before.cluster().hostList(nodes.build()), type)));
        after.reservations().stream()
                .filter(one -> !before.reservations().contains(one))
                .map(AdvanceReservation::name)
                .distinct()
                .forEach(name -> found.leaveOut("SRCFG[" + name + "]", "no edit changes a standing reservation"));
        found.addRemarks(notModelled.list());
        return found;
    }

    /** One that the file no longer has is left with nothing of its own. */
    private static void compareCredentials(List<Credential> before, List<Credential> after, Differences found) {
        Stream<Credential> cleared = before.stream()
                .filter(old -> after.stream().noneMatch(old::sameAs))
                .map(old -> new Credential(old.kind(), old.name(), 0, null, 0, List.of()));
        Stream.concat(after.stream(), cleared)
                .filter(one -> before.stream().noneMatch(old -> old.withUsage(0).equals(one)))
                .forEach(one -> found.add(new PolicyEdit.SetCredential(one)));
    }
}

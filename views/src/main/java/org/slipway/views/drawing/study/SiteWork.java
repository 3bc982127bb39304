package org.slipway.views.drawing.study;

import org.slipway.model.cluster.NodeSet;
import org.slipway.model.message.BadInputException;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.study.maintenance.Rack;
import org.slipway.model.study.maintenance.Work;
import org.slipway.model.study.maintenance.WorkForm;
import org.slipway.views.drawing.Site;

/** Reads maintenance in terms of the racks that the charts show. */
public final class SiteWork {
    private SiteWork() {}

    /** The nodes that go {@code down} are a host list, {@code rack NAME}, or blank for all. */
    public static Work read(Snapshot snapshot, String down, WorkForm form) {
        Site site = new Site(snapshot);
        NodeSet nodes = down.isBlank()
                ? snapshot.cluster().all()
                : BadInputException.in("the nodes", () -> snapshot.cluster().someNamed(site.hosts(down)));
        return form.read(
                snapshot,
                nodes,
                site.racks().stream()
                        .map(rack -> new Rack(rack.label(), rack.nodes()))
                        .toList());
    }
}

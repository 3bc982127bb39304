package org.slipway.views.drawing.gantt;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.resource.Resource;
import org.slipway.views.drawing.Group;
import org.slipway.views.drawing.Moment;
import org.slipway.views.drawing.Site;

/**
 * How the chart is looked at.
 *
 * @param open the groups and racks that are expanded
 * @param rowZoom how many times taller than the window the rows are stretched
 * @param scroll pixels hidden above
 * @param measure what a bar's height stands for; with none, GPUs where every node has some, and cores elsewhere
 */
public record ChartView(
        TimeSpan span, Set<Group> open, double rowZoom, double scroll, Optional<Resource> measure, Outlook outlook) {

    /** How far the rows are expanded. */
    public enum Depth {
        PARTITIONS,
        RACKS,
        NODES
    }

    public static ChartView opening(Moment moment) {
        return new ChartView(TimeSpan.opening(moment), Set.of(), 1, 0, Optional.empty(), Outlook.opening(moment))
                .expandedTo(moment.site().small() ? Depth.NODES : Depth.PARTITIONS, moment.site());
    }

    public ChartView withSpan(TimeSpan changed) {
        return new ChartView(changed, open, rowZoom, scroll, measure, outlook);
    }

    /** With so many seconds in view around a time, unless that is 0. */
    public ChartView showing(long time, long seconds) {
        return seconds == 0 ? this : withSpan(new TimeSpan(time - 0.25 * seconds, time + 0.75 * seconds));
    }

    public ChartView withRows(double zoom, double hidden) {
        return new ChartView(span, open, zoom, hidden, measure, outlook);
    }

    public ChartView withMeasure(Optional<Resource> changed) {
        return new ChartView(span, open, rowZoom, scroll, changed, outlook);
    }

    public ChartView withOutlook(Outlook changed) {
        return new ChartView(span, open, rowZoom, scroll, measure, changed);
    }

    public ChartView expandedTo(Depth depth, Site site) {
        Stream<Group> groups = switch (depth) {
            case PARTITIONS -> Stream.of();
            case RACKS -> site.groups().stream().filter(group -> !group.racks().isEmpty());
            case NODES ->
                site.groups().stream().flatMap(group -> Stream.concat(Stream.of(group), group.racks().stream()));
        };
        return new ChartView(span, groups.collect(Collectors.toUnmodifiableSet()), 1, 0, measure, outlook);
    }

    public ChartView toggled(Group group) {
        Set<Group> changed = new HashSet<>(open);
        if (!changed.remove(group)) {
            changed.add(group);
        }
        return new ChartView(span, Set.copyOf(changed), rowZoom, scroll, measure, outlook);
    }

    /** With every group that holds a node expanded. */
    public ChartView revealing(int node, Site site) {
        Stream<Group> holders = site.groups().stream()
                .flatMap(group -> Stream.concat(Stream.of(group), group.racks().stream()))
                .filter(group -> group.nodes().contains(node));
        return new ChartView(
                span,
                Stream.concat(open.stream(), holders).collect(Collectors.toUnmodifiableSet()),
                rowZoom,
                scroll,
                measure,
                outlook);
    }
}

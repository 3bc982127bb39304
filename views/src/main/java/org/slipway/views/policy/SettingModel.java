package org.slipway.views.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Domain;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Setting.Dialect;
import org.slipway.model.scenario.PolicyEdit;
import org.slipway.model.schedulers.Catalogue;
import org.slipway.views.workspace.Workspace;

/** One setting as the panel sees it: its value, whether it matters, and the edits that its controls make. */
final class SettingModel<T> {
    private final Workspace workspace;
    private final Setting<T> setting;
    private boolean dragChanged;

    SettingModel(Workspace workspace, Setting<T> setting) {
        this.workspace = workspace;
        this.setting = setting;
    }

    private Policy policy() {
        return workspace.scenarios().toEdit().policy();
    }

    T value() {
        return policy().get(setting);
    }

    String text() {
        return policy().value(setting).text();
    }

    boolean applies() {
        Cluster cluster = workspace.scenario().get().edited().cluster();
        return setting.applies().test(policy().on(cluster))
                && Policy.forcedBy(cluster).stream()
                        .noneMatch(forced -> forced.setting().equals(setting));
    }

    /** Those that the policy's real scheduler takes, and the site's value, so that a drag can come back to it. */
    List<Long> stops(Domain.Range range) {
        List<Long> stops = new ArrayList<>(Catalogue.ranges(policy()).stops(setting, range));
        Long own = (Long) siteValue();
        if (!stops.contains(own)) {
            stops.add((int) stops.stream().takeWhile(stop -> stop < own).count(), own);
        }
        return stops;
    }

    /** The value in the snapshot. */
    T siteValue() {
        return workspace.scenario().get().base().policy().get(setting);
    }

    String siteText() {
        return setting.is(siteValue()).text();
    }

    /** What the policy's scheduler calls it, or empty. Slurm's words also serve for the textbook policies. */
    String schedulerName() {
        Dialect dialect = switch (setting.group()) {
            case SLURM -> Dialect.SLURM;
            case MAUI, MAUI_PRIORITY -> Dialect.MAUI;
            case PBS -> Dialect.PBS;
            default -> Catalogue.dialect(policy());
        };
        return setting.aliases().stream()
                .filter(alias -> alias.dialect() == dialect)
                .map(Setting.Alias::name)
                .findFirst()
                .orElse("");
    }

    void reset() {
        workspace.attempt(() -> set(siteValue()));
    }

    /** Why the site's scheduler would not take the value that it was given; empty if it would. */
    String refusal() {
        return changed()
                ? Catalogue.ranges(policy())
                        .cause(policy().value(setting))
                        .map(text -> text + ".")
                        .orElse("")
                : "";
    }

    /** Whether it differs from the snapshot's. */
    boolean changed() {
        return !value().equals(siteValue());
    }

    String help() {
        return setting.help() + (setting.domain() instanceof Domain.Range ? " The tick marks the site's value." : "")
                + "\n"
                + Stream.concat(
                                Stream.of("--set " + setting.key()),
                                setting.aliases().stream().map(Setting.Alias::name))
                        .collect(Collectors.joining(", or "));
    }

    void set(T value) {
        workspace.scenarios().apply(new PolicyEdit.Change(setting.is(value)));
    }

    /** A refused text leaves the value as it is, and says why. */
    void type(String text) {
        try {
            if (!text.equals(text())) {
                set(setting.domain().parse(text));
                workspace.problem().set("");
            }
        } catch (BadInputException e) {
            workspace.problem().set(setting.label() + ": " + e.getMessage());
        }
    }

    /** Starts a gesture, all of whose values are one step to undo. */
    void beginDrag() {
        dragChanged = false;
    }

    void drag(T value) {
        workspace.attempt(() ->
                dragChanged |= workspace.scenarios().apply(new PolicyEdit.Change(setting.is(value)), dragChanged));
    }

    /** The stop of a slider that is nearest to a value. */
    static int nearestStop(List<Long> stops, long value) {
        return IntStream.range(0, stops.size())
                .boxed()
                .min(Comparator.comparingLong(stop -> Math.abs(stops.get(stop) - value)))
                .orElse(0);
    }
}

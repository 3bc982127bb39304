package org.slipway.model.io.maui;

import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slipway.model.cluster.HostList;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.text.Shell;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Settings;
import org.slipway.model.scenario.Edit;
import org.slipway.model.scenario.Fault;
import org.slipway.model.scenario.FaultEdit;
import org.slipway.model.scenario.JobEdit;
import org.slipway.model.scenario.NodeEdit;
import org.slipway.model.scenario.QueueEdit;
import org.slipway.model.scenario.ReservationEdit;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.schedulers.maui.MauiSettings;

/** Prints edits as the commands of Maui, Moab and Torque, and settings as lines of {@code maui.cfg}. */
public final class MauiPrinter {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss_MM/dd/uu", Locale.ROOT);

    private MauiPrinter() {}

    /** Empty for an edit that they have no command for. */
    public static Optional<String> print(Edit edit, Snapshot snapshot) {
        if (edit instanceof JobEdit ofJob) {
            return ofJob(ofJob);
        }
        if (edit instanceof QueueEdit.Cancel cancel) {
            return line("qdel", cancel.job());
        }
        if (edit instanceof NodeEdit.Drain drain) {
            return line(
                    Stream.concat(Stream.of("pbsnodes", drain.drained() ? "-o" : "-c"), hosts(drain.nodes(), snapshot))
                            .toArray(String[]::new));
        }
        if (edit instanceof ReservationEdit.Reserve made) {
            return line(
                    "setres",
                    "-s",
                    TIME.format(snapshot.timeBase().local(made.start())),
                    "-e",
                    TIME.format(snapshot.timeBase().local(made.end())),
                    "-n",
                    made.name(),
                    made.nodes().equals("ALL")
                            ? "ALL"
                            : hosts(made.nodes(), snapshot)
                                    .map(host -> host.replace(".", "[.]"))
                                    .collect(Collectors.joining("|", "^(", ")$")));
        }
        if (edit instanceof ReservationEdit.Delete delete) {
            return line("releaseres", delete.name());
        }
        if (edit instanceof FaultEdit.Repair repair
                && repair.kind() == Fault.Kind.CONDENSED_HOST_LIST
                && !repair.job().isEmpty()) {
            return line("releaseres", repair.job());
        }
        return Optional.empty();
    }

    private static Optional<String> ofJob(JobEdit edit) {
        if (edit instanceof JobEdit.Hold hold) {
            return hold.held() ? line("sethold", "-b", hold.job()) : line("releasehold", "-a", hold.job());
        }
        if (edit instanceof JobEdit.Force) {
            return line("qrun", edit.job());
        }
        if (edit instanceof JobEdit.SetLimit limit) {
            return line("qalter", "-l", "walltime=" + limit.limit(), edit.job());
        }
        if (edit instanceof JobEdit.Move move && move.partitions().size() == 1) {
            return line("qmove", move.partitions().get(0), edit.job());
        }
        if (edit instanceof JobEdit.SetPriority set && set.priority() > MauiSettings.SYSTEM_PRIORITY) {
            return line("setspri", Long.toString(set.priority() - MauiSettings.SYSTEM_PRIORITY), edit.job());
        }
        return Optional.empty();
    }

    private static Stream<String> hosts(String hostList, Snapshot snapshot) {
        return hostList.equalsIgnoreCase("ALL")
                ? snapshot.cluster().nodes().stream().map(Node::name)
                : HostList.expand(hostList).stream();
    }

    private static Optional<String> line(String... words) {
        return Optional.of(Shell.line(words));
    }

    /** The line of the configuration that removes a fault, if there is one. */
    public static Optional<String> configuration(Edit edit) {
        return Optional.of("RMCFG[base] FLAGS=NoCondensedQuery")
                .filter(any -> edit.equals(new FaultEdit.Repair(Fault.Kind.CONDENSED_HOST_LIST, "")));
    }

    public static Optional<String> configuration(Setting.Value<?> value) {
        if (value.setting().equals(MauiSettings.FORMULA)) {
            return Optional.of("NODECFG[DEFAULT] PRIORITYF='" + value.text() + "'");
        }
        if (value.setting().equals(Settings.BACKFILL)) {
            return Optional.of("BACKFILLPOLICY " + (value.value().equals(true) ? "FIRSTFIT" : "NONE"));
        }
        return value.setting().aliases().stream()
                .filter(alias -> alias.dialect() == Setting.Dialect.MAUI)
                .findFirst()
                .map(alias -> alias.name() + " " + value.value());
    }
}

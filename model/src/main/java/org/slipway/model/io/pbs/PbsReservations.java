package org.slipway.model.io.pbs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.slipway.model.cluster.Node;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobFacts;
import org.slipway.model.io.text.Names;
import org.slipway.model.io.text.Notes;
import org.slipway.model.message.BadInputException;
import org.slipway.model.resource.Resources;
import org.slipway.model.scenario.SiteScheduler;

/** Reads the records of {@code pbs_rstat -f}. */
final class PbsReservations {
    private static final Set<String> OVER =
            Names.of("RESV_FINISHED RESV_BEING_DELETED RESV_DELETED RESV_DELETING_JOBS");
    private static final String WANT = "A reservation, for want of 'pbs_rstat -f'";

    private final Evidence evidence;
    private final Set<String> listed = new HashSet<>();
    private final Map<String, String> byQueue = new HashMap<>();

    /** What each holds of its nodes, unless it has them to itself. */
    private final Map<String, Map<String, Resources>> shares = new LinkedHashMap<>();

    PbsReservations(Evidence evidence) {
        this.evidence = evidence;
    }

    void read(String id, Attributes record) {
        String name = StringUtils.substringBefore(id, '.');
        String state = record.word("reserve_state");
        listed.add(name);
        if (OVER.contains(state)) {
            return;
        }
        Map<String, Resources> held = Placements.vnodes(record.joined("resv_nodes"));
        if (held.isEmpty() && !state.matches("RESV_(UNCONFIRMED|NONE)")) {
            throw new BadInputException("reservation " + name + " has no resv_nodes; the file may be cut off");
        }
        Notes.Reach reach = held.isEmpty() ? Notes.Reach.CLUSTER : Notes.Reach.RESERVATION;
        PbsNodeFields.RESERVATION.report(record.words(), evidence.notModelled, reach, name);
        PbsNodeFields.RESERVATION_STATE.report(List.of(state), evidence.notModelled, reach, name);
        if (held.isEmpty()) {
            return;
        }
        long start = evidence.dates.time(record.text("reserve_start"));
        long end = evidence.dates.time(record.text("reserve_end"));
        if (end <= start) {
            throw new BadInputException("reservation " + name + " must end after it starts");
        }
        evidence.reservations.put(
                name, new Evidence.Window(start, end, new LinkedHashSet<>(held.keySet()), repeats(record, start)));
        byQueue.put(record.optional("queue").orElse(name), name);
        if (!record.word("Resource_List.place").contains("excl")) {
            shares.put(name, held);
        }
    }

    private static List<Long> repeats(Attributes record, long start) {
        String rule = record.joined("reserve_rrule");
        if (rule.isEmpty()) {
            return List.of();
        }
        int index = record.optional("reserve_index").map(Attributes::count).orElse(1);
        return Recurrence.after(
                start,
                rule,
                record.optional("reserve_count").map(Attributes::count).orElse(index) - index);
    }

    /** Binds the jobs of a reservation's queue to it, and says what the nodes and the jobs tell of one that is not listed. */
    void reconcile(Map<String, PbsNodes.Use> uses) {
        // A reservation's queue is started by the reservation.
        evidence.stoppedQueues.removeAll(byQueue.keySet());
        for (JobFacts job : evidence.jobs()) {
            job.reservation = byQueue.getOrDefault(job.queue, "");
            boolean waits = job.state.compareTo(JobFacts.State.RUNNING) < 0;
            if (waits
                    && job.reservation.isEmpty()
                    && evidence.scheduler == SiteScheduler.PBS_PRO
                    && job.queue.matches("[RSM]\\d+")) {
                evidence.notModelled.addForJob(WANT + " (the job may run anywhere, at any time)", job.id);
            }
        }
        shares.forEach((name, held) -> {
            if (held.entrySet().stream().anyMatch(share -> share.getValue().cores() < cores(share.getKey()))) {
                evidence.notModelled.add(
                        "A reservation of part of a node (it takes the whole)", Notes.Reach.RESERVATION, name);
            }
        });
        uses.forEach(this::checkNode);
    }

    private int cores(String name) {
        Node node = evidence.nodes.get(name);
        return node == null ? 0 : node.size().cores();
    }

    private void checkNode(String name, PbsNodes.Use use) {
        boolean unlisted = !listed.containsAll(use.reservations());
        if (use.reserved() && (unlisted || listed.isEmpty())) {
            evidence.nodes.computeIfPresent(
                    name,
                    (same, node) -> node.state() == Node.State.UP
                            ? node.withState(Node.State.DRAINED, "resv-exclusive")
                            : node);
            evidence.notModelled.add(WANT + " (a node that it holds now takes no job)", Notes.Reach.NODE, name);
        } else if (unlisted) {
            evidence.notModelled.add(WANT + " (its nodes are planned without it)", Notes.Reach.NODE, name);
        }
    }
}

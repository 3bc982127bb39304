package org.slipway.model.io.slurm;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slipway.model.io.evidence.Evidence;
import org.slipway.model.io.evidence.JobHistory;
import org.slipway.model.io.evidence.Stay;
import org.slipway.model.io.slurm.tables.PastOutages;
import org.slipway.model.io.slurm.tables.PastReservations;
import org.slipway.model.io.slurm.tables.SlurmTable;
import org.slipway.model.io.text.Source;
import org.slipway.model.message.BadInputException;
import org.slipway.model.policy.Accounting;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.limits.Budget;
import org.slipway.model.schedulers.slurm.accounting.ShareTree;
import org.slipway.model.schedulers.slurm.settings.MultifactorSettings;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;

/** Sets a history's stage: its outages and reservations and, if it says when it begins, the usage gathered until then. */
final class SlurmReplay {
    private static final Pattern START = Pattern.compile("(?i)HistoryStart\\h*=\\h*(.*)");

    private final Evidence evidence;
    private long start = Times.NONE;

    SlurmReplay(Evidence evidence) {
        this.evidence = evidence;
    }

    /** Whether a file is the line that says when the replay begins. */
    static boolean isStart(String head) {
        return START.matcher(head.strip()).matches();
    }

    void readStart(Source file) {
        start = file.at(1)
                .check(() -> TimeBase.CALENDAR.parse(
                        START.matcher(file.head().strip()).replaceFirst("$1")));
    }

    Input of(JobHistory history, Snapshot today, List<SlurmTable> events, List<SlurmTable> reservations) {
        Snapshot empty = history.emptied(today);
        Snapshot site = empty.withNow(Math.max(start, empty.now()));
        PastReservations booked = new PastReservations(reservations, site, evidence.warnings);
        List<Stay> stays =
                history.stays(site.cluster()).stream().map(booked::booked).toList();
        if (site.now() > empty.now() && !stays.isEmpty() && stays.stream().allMatch(stay -> stay.end() <= site.now())) {
            throw new BadInputException(
                    "HistoryStart", "every job of the history had ended by " + TimeBase.CALENDAR.format(start));
        }
        Snapshot then = site.withAccounting(site.now() > empty.now() ? used(site, stays) : site.accounting())
                .withReservations(booked.all())
                .withOutages(PastOutages.read(events, site, stays));
        return history.replay(then, stays, evidence);
    }

    /** What each user and account had used, decayed as the policy says. */
    private static Accounting used(Snapshot site, List<Stay> stays) {
        Accounting accounting = site.policy().get(MultifactorSettings.SHARE_WEIGHT) == 0
                ? site.accounting()
                : site.accounting()
                        .impliedBy(stays.stream()
                                .map(stay -> stay.job().owner())
                                .distinct()
                                .toList());
        ShareTree tree = new ShareTree(accounting.associations());
        Budget decay = new Budget(
                0,
                site.policy().get(MultifactorSettings.HALF_LIFE),
                site.policy().get(MultifactorSettings.RESET)::after);
        double[] usage = new double[tree.size()];
        for (Stay stay : stays) {
            if (stay.started() && stay.start() < site.now()) {
                Job job = stay.job();
                long until = Math.min(stay.end(), site.now());
                double rate =
                        stay.charge() * accounting.qosOf(job.owner()).options().usageFactor();
                double left = decay.after(decay.after(0, rate, stay.start(), until), 0, until, site.now());
                String partition =
                        job.partitions().isEmpty() ? "" : job.partitions().get(0);
                tree.lineage(tree.placeOf(job.owner(), partition)).forEach(place -> usage[place] += left);
            }
        }
        List<Accounting.Association> charged = IntStream.range(0, usage.length)
                .mapToObj(place -> tree.association(place).having(Math.rint(usage[place])))
                .toList();
        return new Accounting(charged, site.accounting().qualities(), accounting.credentials());
    }
}

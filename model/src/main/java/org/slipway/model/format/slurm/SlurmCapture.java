package org.slipway.model.format.slurm;

import java.util.List;
import java.util.stream.Collectors;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.format.text.BadInputException;
import org.slipway.model.format.text.Notes;
import org.slipway.model.format.text.Source;
import org.slipway.model.policy.Policy;
import org.slipway.model.scenario.Input;
import org.slipway.model.scenario.Scenario;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.TimeBase;
import org.slipway.model.time.Times;

/** Assembles a snapshot from the output of {@code scontrol show}, however it is split over files. */
public final class SlurmCapture {
    private SlurmCapture() {}

    public static boolean recognises(String head) {
        return Listings.recognises(head);
    }

    /** Reads the files; {@code now} is the moment of capture, or {@link Times#NONE} to take it from them. */
    public static Input read(List<Source> sources, String title, long now, Notes warnings) {
        Listings listings = new Listings();
        sources.forEach(listings::read);
        require(listings, Entry.Kind.NODE, "scontrol show nodes", title, warnings);
        require(listings, Entry.Kind.JOB, "scontrol -d show jobs", title, warnings);
        Notes notModelled = new Notes();
        SlurmConfig config = new SlurmConfig(listings.config(), warnings, notModelled);
        Policy policy = config.policy();
        SlurmMachine machine = new SlurmMachine(listings, warnings, notModelled);
        Cluster cluster = machine.cluster(config.clusterName(title));
        SlurmJobs jobs = new SlurmJobs(
                cluster,
                new SlurmRequests(cluster, policy, machine.exclusivePartitions(), notModelled),
                new SlurmAllocations(cluster, policy, machine.allocatedCores(), warnings),
                warnings,
                notModelled);
        listings.of(Entry.Kind.JOB).forEach(jobs::add);
        long time = now != Times.NONE ? now : time(listings, jobs, title, warnings);
        Snapshot snapshot = new Snapshot(
                cluster, jobs.finish(time), machine.reservations(cluster), policy, time, TimeBase.CALENDAR);
        return new Input(
                title, Scenario.of(snapshot), jobs.ended(), jobs.estimates(), warnings.list(), notModelled.list());
    }

    private static void require(Listings listings, Entry.Kind kind, String command, String title, Notes warnings) {
        if (!listings.has(kind)) {
            throw new BadInputException(
                    title,
                    "the output of '" + command + "' is missing; put it in one folder with the rest, and open that"
                            + warnings.list().stream()
                                    .map(warning -> "\n  " + warning)
                                    .collect(Collectors.joining()));
        }
    }

    private static long time(Listings listings, SlurmJobs jobs, String title, Notes warnings) {
        if (listings.statedTime() != Times.NONE) {
            return listings.statedTime();
        }
        long time = Math.max(
                jobs.latestPast(), jobs.clockOfRunning() != Times.NONE ? jobs.clockOfRunning() : listings.configTime());
        if (time == Times.NONE) {
            throw new BadInputException(
                    title, "nothing in it tells when it was captured; add the output of 'date +%FT%T', or give --now");
        }
        warnings.add("The time of the capture is not given, and is taken to be " + TimeBase.CALENDAR.format(time));
        return time;
    }
}

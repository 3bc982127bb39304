package org.slipway.model.schedulers.maui;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Policy;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Owner;

/** Maui's usage: processor-seconds in a few windows of time, each older one counting for less. */
final class WindowedUsage implements Usage {
    private record Key(Credential.Kind kind, String name) {}

    /** Each credential's row; row 0 is the whole machine's. */
    private final Map<Key, Integer> rows = new HashMap<>();

    private final long length;
    private final int windows;
    private final double decay;
    private final long poll;

    /** By row, and within it by window from the present one back. */
    private final double[] seconds;

    private final long[] coresHeld;

    /** Usage that the snapshot states is taken to be of a machine that was busy through all the earlier windows. */
    WindowedUsage(Snapshot snapshot, Policy policy, @Nullable Saved saved) {
        length = policy.get(MauiSettings.SHARE_WINDOW);
        windows = Math.toIntExact(policy.get(MauiSettings.SHARE_WINDOWS));
        decay = policy.get(MauiSettings.SHARE_DECAY) / 100.0;
        poll = policy.get(MauiSettings.POLL);
        snapshot.jobs()
                .forEach(job -> snapshot.partitionsOf(job)
                        .forEach(partition -> keys(job.owner(), partition.name())
                                .forEach(key -> rows.putIfAbsent(key, rows.size() + 1))));
        coresHeld = new long[rows.size() + 1];
        seconds = saved == null
                ? new double[coresHeld.length * windows]
                : saved.usage().clone();
        double busy = (double) snapshot.cluster()
                        .total(Resource.CORES, snapshot.cluster().all())
                * length;
        for (Credential credential : snapshot.accounting().credentials()) {
            Integer row = rows.get(new Key(credential.kind(), credential.name()));
            if (saved == null && row != null && credential.usage() > 0) {
                Arrays.fill(seconds, 0, windows, busy);
                Arrays.fill(seconds, row * windows, (row + 1) * windows, busy * credential.usage() / 100);
            }
        }
    }

    private static Stream<Key> keys(Owner owner, String partition) {
        return Stream.of(Credential.Kind.values()).map(kind -> new Key(kind, kind.of(owner, partition)));
    }

    @Override
    public Saved save() {
        return new Saved(seconds.clone(), new double[0]);
    }

    @Override
    public void hold(Owner owner, String partition, double rate) {
        long cores = (long) rate;
        coresHeld[0] += cores;
        keys(owner, partition).map(rows::get).filter(Objects::nonNull).forEach(row -> coresHeld[row] += cores);
    }

    @Override
    public void advance(long from, long to) {
        // The windows move on after the poll at their border, which still sees the oldest.
        for (long time = Math.max(from, Times.floor(to, length) - windows * length); time < to; ) {
            long until = Math.min(to, Times.floor(time, length) + length);
            for (int row = 0; row < coresHeld.length; row++) {
                if (time == Times.floor(time, length)) {
                    System.arraycopy(seconds, row * windows, seconds, row * windows + 1, windows - 1);
                    seconds[row * windows] = 0;
                }
                seconds[row * windows] += (double) coresHeld[row] * (until - time);
            }
            time = until;
        }
    }

    /** The oddity of the <em>unbilled poll</em>: only jobs that a poll finds running are charged, so the last interval is free. */
    @Override
    public boolean ended(Owner owner, String partition, double rate, long ran) {
        double free = Math.floor(rate) * Math.min(poll, ran);
        Stream.concat(Stream.of(0), keys(owner, partition).map(rows::get).filter(Objects::nonNull))
                .forEach(row -> seconds[row * windows] = Math.max(0, seconds[row * windows] - free));
        return true;
    }

    /** Until anything has been used, fair share counts for nothing. */
    boolean any() {
        return decayed(0) > 0;
    }

    /** A credential's share of all that was used, in per cent. */
    double percent(Credential.Kind kind, String name) {
        Integer row = rows.get(new Key(kind, name));
        double all = decayed(0);
        return row == null || all == 0 ? 0 : 100 * decayed(row) / all;
    }

    private double decayed(int row) {
        double sum = 0;
        for (int window = windows - 1; window >= 0; window--) {
            sum = sum * decay + seconds[row * windows + window];
        }
        return sum;
    }
}

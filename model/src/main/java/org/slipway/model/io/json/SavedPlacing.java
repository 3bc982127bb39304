package org.slipway.model.io.json;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slipway.model.resource.GpuTerms;
import org.slipway.model.resource.NodeNeed;
import org.slipway.model.resource.Resource;
import org.slipway.model.resource.ThreadUse;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Chunks;
import org.slipway.model.workload.Company;
import org.slipway.model.workload.Constraint;
import org.slipway.model.workload.Locality;
import org.slipway.model.workload.Request;

/** The rarer ways in which a job says where and how it is to lie. */
record SavedPlacing(
        @Nullable Boolean contiguous,
        @Nullable Integer switches,
        @Nullable String switchesUntil,
        @Nullable String prefer,
        @Nullable Boolean oneUser,
        @Nullable String label,
        @Nullable Boolean sharesCores,
        @Nullable String threads,
        @Nullable Integer gpusInAll,
        @Nullable Integer coresPerGpu,
        @Nullable String memoryPerGpu,
        @Nullable Boolean bindGpus,
        @Nullable Map<String, Long> resourcesPerTask,
        @Nullable List<SavedChunk> chunks,
        @Nullable String spread,
        @Nullable String groupBy) {
    static @Nullable SavedPlacing of(Request request, Snapshot context) {
        Locality where = request.locality();
        Company whom = request.company();
        NodeNeed need = request.need();
        GpuTerms gpus = need.gpus();
        Map<String, Long> perTask = Saved.generic(need.perTask());
        if (where.equals(Locality.ANY)
                && whom.equals(Company.ANY)
                && need.threads() == ThreadUse.ALL
                && gpus.equals(GpuTerms.NONE)
                && perTask.isEmpty()
                && request.chunks().isEmpty()) {
            return null;
        }
        return new SavedPlacing(
                Saved.unless(false, where.contiguous()),
                Saved.unless(0, where.switches()),
                where.switchesUntil() == Times.FOREVER
                        ? null
                        : context.timeBase().format(where.switchesUntil()),
                where.preferred().toString(),
                Saved.unless(false, whom.ownUser()),
                whom.label(),
                Saved.unless(false, whom.sharesCores()),
                Saved.unless("all", Saved.name(need.threads())),
                Saved.unless(0, gpus.inAll()),
                Saved.unless(0, gpus.coresEach()),
                Saved.memory(gpus.memoryEachMb()),
                Saved.unless(false, gpus.bound()),
                perTask,
                request.chunks().parts().stream()
                        .map(part -> SavedChunk.of(part, context.cluster()))
                        .toList(),
                Saved.unless("free", Saved.name(request.chunks().spread())),
                request.chunks().groupBy());
    }

    Request onto(Request request, Snapshot context) {
        int most = requireNonNullElse(switches, 0);
        Locality where = new Locality(
                Saved.flag(contiguous),
                most,
                Saved.time(switchesUntil, context, most > 0 ? Times.FOREVER : Times.NONE),
                Constraint.parse(Saved.text(prefer)));
        GpuTerms gpus = new GpuTerms(
                requireNonNullElse(gpusInAll, 0),
                requireNonNullElse(coresPerGpu, 0),
                Saved.memory(memoryPerGpu),
                Saved.flag(bindGpus));
        NodeNeed need = request.need()
                .withPerTask(Saved.withGeneric(request.need().perTask(), resourcesPerTask))
                .with(Saved.named(ThreadUse.class, requireNonNullElse(threads, "all")), gpus);
        Chunks pieces = new Chunks(
                Saved.list(chunks).stream()
                        .map(part -> part.toPart(context.cluster()))
                        .toList(),
                Saved.named(Chunks.Spread.class, requireNonNullElse(spread, "free")),
                Saved.text(groupBy));
        // A file that is written by hand need give only the chunks.
        Request all = pieces.isEmpty() || pieces.total(Resource.CORES) == request.cores()
                ? request.with(need).arranged(request.arrangement().in(pieces))
                : pieces.request(need.exclusive());
        return all.with(where, new Company(Saved.flag(oneUser), Saved.text(label), Saved.flag(sharesCores)));
    }
}

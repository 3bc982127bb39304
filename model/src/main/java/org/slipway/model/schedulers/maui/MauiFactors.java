package org.slipway.model.schedulers.maui;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slipway.model.cluster.Cluster;
import org.slipway.model.policy.Accounting;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Policy;
import org.slipway.model.policy.Setting;
import org.slipway.model.resource.Resource;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.sched.queue.Usage;
import org.slipway.model.schedulers.maui.MauiSettings.Factor;
import org.slipway.model.time.Times;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Request;

/** Maui's priority under one policy's weights: weighted components, each a capped sum of weighted, capped values. */
final class MauiFactors {
    private static final double CEILING = 1e9;

    /** A value that has a weight, or a component with those of its values that do. */
    private record Term(Factor factor, long weight, long cap, List<Term> parts) {
        double weighted(double value) {
            return weight * (cap > 0 ? Math.min((double) cap, value) : value);
        }
    }

    private final Accounting accounting;
    private final List<Term> components;
    private final double coresPerMegabyte;

    MauiFactors(Snapshot snapshot, Policy policy) {
        accounting = snapshot.accounting();
        components = terms(policy, null);
        Cluster cluster = snapshot.cluster();
        long memory = cluster.total(Resource.MEMORY, cluster.all());
        coresPerMegabyte = memory == 0 ? 0 : (double) cluster.total(Resource.CORES, cluster.all()) / memory;
    }

    private static List<Term> terms(Policy policy, @Nullable Factor parent) {
        List<Term> terms = new ArrayList<>();
        MauiSettings.WEIGHTS.forEach((factor, weight) -> {
            Setting<Long> cap = MauiSettings.CAPS.get(factor);
            if (factor.parent() == parent && policy.get(weight) != 0) {
                terms.add(
                        new Term(factor, policy.get(weight), cap == null ? 0 : policy.get(cap), terms(policy, factor)));
            }
        });
        return terms;
    }

    double priority(Job job, String partition, long now, Usage usage) {
        double priority = 0;
        for (Term component : components) {
            priority += weigh(component, job, partition, now, usage);
        }
        return Math.min(CEILING, priority);
    }

    /** As {@code diagnose -p} lists them. */
    Map<String, Double> components(Job job, String partition, long now, Usage usage) {
        Map<String, Double> named = new LinkedHashMap<>();
        components.forEach(one -> named.put(one.factor().label(), weigh(one, job, partition, now, usage)));
        return named;
    }

    private double weigh(Term component, Job job, String partition, long now, Usage usage) {
        double sum = 0;
        for (Term part : component.parts()) {
            sum += part.weighted(value(part.factor(), job, partition, now, usage));
        }
        return component.weighted(sum);
    }

    private double value(Factor factor, Job job, String partition, long now, Usage usage) {
        Request request = job.request();
        long waited = Math.max(0, now - Math.max(job.submit(), job.gates().begin()));
        long memory = request.total(Resource.MEMORY);
        return switch (factor) {
            case USER, GROUP, ACCOUNT, QOS, CLASS -> {
                Credential.Kind kind = Credential.Kind.valueOf(factor.name());
                yield (double) accounting.credentials(kind, kind.of(job.owner(), partition)).stream()
                        .mapToLong(Credential::priority)
                        .filter(priority -> priority != 0)
                        .findFirst()
                        .orElse(0);
            }
            case FSUSER, FSGROUP, FSACCOUNT, FSQOS, FSCLASS ->
                usage instanceof WindowedUsage windowed && windowed.any() ? share(factor, job, partition, windowed) : 0;
            case NODE -> request.minNodes();
            case PROC -> request.cores();
            case MEM -> (double) memory;
            case PS -> (double) request.cores() * job.limit();
            case PE -> Math.max(request.cores(), memory * coresPerMegabyte);
            case WALLTIME -> (double) job.limit();
            case QUEUETIME -> (double) waited / Times.MINUTE;
            case XFACTOR -> (double) (waited + job.limit()) / job.limit();
            case CRED, FS, RES, SERV -> throw new IllegalStateException(factor + " is a component");
        };
    }

    private double share(Factor factor, Job job, String partition, WindowedUsage usage) {
        Credential.Kind kind = Credential.Kind.valueOf(factor.name().substring("FS".length()));
        String name = kind.of(job.owner(), partition);
        return accounting.credentials(kind, name).stream()
                .map(Credential::target)
                .filter(Objects::nonNull)
                .findFirst()
                .map(target -> target.above(usage.percent(kind, name)))
                .orElse(0.0);
    }
}

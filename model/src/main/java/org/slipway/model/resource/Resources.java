package org.slipway.model.resource;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;

/** An amount of each kind: what a node has, or what a job needs or holds of one. Memory is in megabytes. */
public final class Resources {
    public static final Resources NONE = new Resources(0, 0, 0);

    /** In order. A generic kind is listed only if there is some of it. */
    private final List<Resource> kinds;

    private final long[] amounts;

    public Resources(int cores, long memoryMb, int gpus) {
        this(Resource.STANDARD, new long[] {cores, gpus, memoryMb});
    }

    private Resources(List<Resource> kinds, long[] amounts) {
        this.kinds = kinds;
        this.amounts = amounts;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] < 0) {
                throw new BadInputException(
                        (kinds.get(i).isGeneric() ? kinds.get(i) : "cores, memory and GPUs") + " cannot be negative");
            }
        }
    }

    /** So much of each of the standard kinds, and of those that are listed. */
    public static Resources of(List<Resource> listed, ToLongFunction<Resource> amountOf) {
        List<Resource> kinds =
                listed.isEmpty() || listed.equals(Resource.STANDARD) ? Resource.STANDARD : present(listed, amountOf);
        long[] amounts = new long[kinds.size()];
        Arrays.setAll(amounts, i -> amountOf.applyAsLong(kinds.get(i)));
        return new Resources(kinds, amounts);
    }

    private static List<Resource> present(List<Resource> listed, ToLongFunction<Resource> amountOf) {
        List<Resource> kinds = new ArrayList<>(Resource.STANDARD);
        for (Resource kind : listed) {
            if (!kinds.contains(kind) && amountOf.applyAsLong(kind) != 0) {
                kinds.add(kind);
            }
        }
        Collections.sort(kinds);
        return List.copyOf(kinds);
    }

    public List<Resource> kinds() {
        return kinds;
    }

    /** Whether it has nothing but cores, memory and GPUs of no named type. */
    boolean isStandard() {
        return amounts.length == Resource.STANDARD.size();
    }

    public long get(Resource kind) {
        int place = kind.isGeneric() ? kinds.indexOf(kind) : kind.place;
        return place < 0 ? 0 : amounts[place];
    }

    public int cores() {
        return (int) amounts[0];
    }

    public int gpus() {
        return (int) get(Resource.GPUS);
    }

    public long memoryMb() {
        return get(Resource.MEMORY);
    }

    public Resources with(Resource changed, long amount) {
        return of(
                kinds.contains(changed)
                        ? kinds
                        : Stream.concat(kinds.stream(), Stream.of(changed)).toList(),
                kind -> kind == changed ? amount : get(kind));
    }

    /** What is there of a kind beyond its named types. */
    public long untyped(Resource kind) {
        long rest = get(kind);
        for (int i = Resource.STANDARD.size(); i < amounts.length; i++) {
            rest -= kinds.get(i).isType() && kinds.get(i).family() == kind ? amounts[i] : 0;
        }
        return rest;
    }

    /** With what names no type drawn from the types that some other amounts have, in their order. */
    public Resources typedFrom(Resources stock) {
        Resources typed = this;
        for (int i = Resource.STANDARD.size(); i < stock.amounts.length; i++) {
            Resource kind = stock.kinds.get(i);
            long more = kind.isType() ? Math.min(typed.untyped(kind.family()), stock.amounts[i] - get(kind)) : 0;
            typed = more > 0 ? typed.with(kind, get(kind) + more) : typed;
        }
        return typed;
    }

    /** What is left of these without some others; never less than none. */
    public Resources minus(Resources taken) {
        return of(kinds, kind -> Math.max(0, get(kind) - taken.get(kind)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Resources that
                        && Arrays.equals(amounts, that.amounts)
                        && kinds.equals(that.kinds));
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(amounts);
    }

    /** Such as {@code 8 cores, 1 a100 GPU, 64 GB}. */
    @Override
    public String toString() {
        return kinds.stream()
                .sorted(Comparator.comparing(Resource::family))
                .filter(kind -> untyped(kind) > 0)
                .map(kind -> kind.describe(untyped(kind)))
                .collect(Collectors.joining(", "));
    }
}

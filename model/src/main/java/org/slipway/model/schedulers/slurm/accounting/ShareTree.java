package org.slipway.model.schedulers.slurm.accounting;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.workload.Job;
import org.slipway.model.workload.Owner;

/** The associations as a tree, by their place in the list, and the fair-share factors that a usage gives them. */
public final class ShareTree {
    private record Key(String account, String user, String partition) {}

    private final List<Association> associations;
    private final Map<Key, Integer> places = new HashMap<>();
    /** -1 at the top. */
    private final int[] parents;

    private final List<List<Integer>> children = new ArrayList<>();
    private final List<Integer> tops = new ArrayList<>();

    /** The shares of each one's children, which every recalculation needs for each child. */
    private final double[] totals;

    public ShareTree(List<Association> associations) {
        this.associations = associations;
        for (int i = 0; i < associations.size(); i++) {
            Association one = associations.get(i);
            places.putIfAbsent(new Key(one.account(), one.user(), one.partition()), i);
        }
        parents = new int[associations.size()];
        Arrays.fill(parents, -1);
        associations.forEach(one -> children.add(new ArrayList<>()));
        for (int i = 0; i < parents.length; i++) {
            Association one = associations.get(i);
            int parent = places.getOrDefault(new Key(one.user().isEmpty() ? one.parent() : one.account(), "", ""), -1);
            // An account that would be its own ancestor stays at the top.
            parents[i] = lineage(parent).contains(i) ? -1 : parent;
        }
        for (int i = 0; i < parents.length; i++) {
            int parent = parents[i];
            while (parent >= 0 && parents[parent] >= 0 && borrows(parent)) {
                parent = parents[parent];
            }
            if (!borrows(i) || isUser(i) || parent < 0) {
                (parent < 0 ? tops : children.get(parent)).add(i);
            }
        }
        totals = children.stream().mapToDouble(this::sharesOf).toArray();
    }

    private double sharesOf(List<Integer> siblings) {
        return siblings.stream()
                .mapToDouble(sibling ->
                        (double) Math.max(0, associations.get(sibling).shares()))
                .sum();
    }

    /** Equal shares for every account, and for every user within one. */
    static ShareTree equalAmong(List<Job> jobs) {
        Stream<Association> members = jobs.stream()
                .map(Job::owner)
                .distinct()
                .flatMap(owner -> Stream.of(
                        member("/" + owner.account(), ""), member("/" + owner.account(), "/" + owner.user())));
        return new ShareTree(
                Stream.concat(Stream.of(new Association("root", "", "", 1, 0, 0, List.of())), members.distinct())
                        .toList());
    }

    private static Association member(String account, String user) {
        return new Association(account, user, "root", 1, 0, 0, List.of());
    }

    public int size() {
        return parents.length;
    }

    public Association association(int place) {
        return associations.get(place);
    }

    /** The place of a job's owner, or -1. An association for the job's partition comes before the user's general one. */
    public int placeOf(Owner owner, String partition) {
        Integer place = places.get(new Key(owner.account(), owner.user(), partition));
        place = place != null ? place : places.get(new Key(owner.account(), owner.user(), ""));
        return place != null ? place : places.getOrDefault(new Key("/" + owner.account(), "/" + owner.user(), ""), -1);
    }

    List<Integer> tops() {
        return tops;
    }

    /** Those that share out its shares: the children of an account that has none stand in its place. */
    List<Integer> children(int place) {
        return children.get(place);
    }

    /** A place and all those above it. */
    public List<Integer> lineage(int place) {
        List<Integer> lineage = new ArrayList<>();
        for (int at = place; at >= 0; at = parents[at]) {
            lineage.add(at);
        }
        return lineage;
    }

    boolean borrows(int place) {
        return associations.get(place).shares() == Association.PARENTS_SHARES;
    }

    boolean isUser(int place) {
        return !associations.get(place).user().isEmpty();
    }

    /** An account for which none is given has that of its users. */
    double[] observedUsage() {
        double[] usage = associations.stream().mapToDouble(Association::usage).toArray();
        IntStream.range(0, size())
                .filter(this::isUser)
                .forEach(user -> lineage(parents[user]).stream()
                        .filter(account -> associations.get(account).usage() == 0)
                        .forEach(account ->
                                usage[account] += associations.get(user).usage()));
        return usage;
    }

    /** Each user's factor by Fair Tree, from 0 to 1. */
    double[] ranks(double[] usage) {
        double[] factors = new double[size()];
        int users = (int) IntStream.range(0, size()).filter(this::isUser).count();
        new Ranking(usage, factors, users).rank(tops, false);
        return factors;
    }

    /** Its part of its parent's usage, over its part of the shares. */
    double overuse(int place, double[] usage) {
        int parent = parents[place];
        return parent < 0 || usage[parent] == 0 || borrows(place)
                ? 0
                : usage[place] / usage[parent] / shareUnder(parent, place);
    }

    double shareUnder(int parent, int place) {
        double total = totals[parent];
        return total == 0 ? 0 : associations.get(place).shares() / total;
    }

    /** Fair Tree: a walk from the best-placed sibling down. Tied users share a rank, and tied accounts their children. */
    private final class Ranking {
        private final double[] usage;
        private final double[] factors;
        private final double[] levels = new double[size()];
        private final int users;
        private int rank;
        private int unranked;

        Ranking(double[] usage, double[] factors, int users) {
            this.usage = usage;
            this.factors = factors;
            this.users = users;
            rank = users;
            unranked = users;
            for (int parent = 0; parent < size(); parent++) {
                for (int child : children.get(parent)) {
                    levels[child] = level(child, parent, shareUnder(parent, child));
                }
            }
        }

        /** Slurm prints usage to too few digits for equal levels to come out exactly equal. */
        private boolean tie(int one, int other) {
            return levels[one] == levels[other] || Math.abs(levels[one] / levels[other] - 1) < 1e-5;
        }

        private double level(int child, int parent, double share) {
            if (borrows(child)) {
                return Double.POSITIVE_INFINITY;
            }
            return share == 0
                    ? 0
                    : usage[child] == 0 ? Double.POSITIVE_INFINITY : share / (usage[child] / usage[parent]);
        }

        void rank(List<Integer> members, boolean tiedWithLast) {
            List<Integer> sorted = members.stream()
                    .sorted(Comparator.<Integer>comparingDouble(place -> -levels[place])
                            .thenComparing(place -> !isUser(place)))
                    .toList();
            int next = 0;
            while (next < sorted.size()) {
                int place = sorted.get(next);
                boolean tied = next == 0 ? tiedWithLast : tie(place, sorted.get(next - 1));
                if (isUser(place)) {
                    rank = tied ? rank : unranked;
                    factors[place] = (double) rank / users;
                    unranked--;
                    next++;
                } else {
                    List<Integer> merged = new ArrayList<>();
                    while (next < sorted.size() && !isUser(sorted.get(next)) && tie(sorted.get(next), place)) {
                        merged.addAll(children.get(sorted.get(next++)));
                    }
                    rank(merged, tied);
                }
            }
        }
    }
}

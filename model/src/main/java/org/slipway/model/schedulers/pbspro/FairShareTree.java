package org.slipway.model.schedulers.pbspro;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slipway.model.policy.Accounting.Association;
import org.slipway.model.scenario.Snapshot;
import org.slipway.model.workload.Owner;

/** The groups and entities of {@code resource_group}, each with its part of the whole machine. */
final class FairShareTree {
    /** A group, or an entity. */
    static final class Member {
        final int index;
        final @Nullable Member parent;
        final long shares;

        /** At the snapshot's time. */
        final double usage;

        private long sharesBelow;

        private Member(int index, @Nullable Member parent, long shares, double usage) {
            this.index = index;
            this.parent = parent;
            this.shares = shares;
            this.usage = usage;
        }

        double partOfGroup() {
            return parent == null ? 1 : shares == 0 ? 0 : (double) shares / parent.sharesBelow;
        }

        double partOfAll() {
            return parent == null ? 1 : partOfGroup() * parent.partOfAll();
        }
    }

    private final FairShareSettings.Entity entity;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Member> groups = new HashMap<>();
    private final Map<String, Member> users = new HashMap<>();
    private final Member unknown;

    /** Entities that are not listed have one share each of the unknown group. With no tree, that has the whole machine. */
    FairShareTree(Snapshot site) {
        entity = site.policy().get(FairShareSettings.ENTITY);
        List<Association> listed = site.accounting().associations();
        Map<String, List<Association>> below =
                listed.stream().filter(one -> !isRoot(one)).collect(Collectors.groupingBy(FairShareTree::groupOf));
        Member root = add(
                null,
                1,
                listed.stream()
                        .filter(FairShareTree::isRoot)
                        .mapToDouble(Association::usage)
                        .sum());
        addBelow("root", root, below);
        unknown = groups.computeIfAbsent(
                FairShareSettings.UNKNOWN_GROUP, any -> add(root, root.sharesBelow == 0 ? 1 : 0, 0));
        site.jobs().forEach(job -> entities().computeIfAbsent(entity.of(job.owner()), any -> add(unknown, 1, 0)));
    }

    private static boolean isRoot(Association one) {
        return one.user().isEmpty() && one.account().equals("root");
    }

    private static String groupOf(Association one) {
        return one.user().isEmpty() ? StringUtils.defaultIfEmpty(one.parent(), "root") : one.account();
    }

    private void addBelow(String name, Member group, Map<String, List<Association>> below) {
        for (Association one : requireNonNullElse(below.remove(name), List.<Association>of())) {
            Member member = add(group, one.shares() == Association.PARENTS_SHARES ? 1 : one.shares(), one.usage());
            if (one.user().isEmpty()) {
                groups.putIfAbsent(one.account(), member);
                addBelow(one.account(), member, below);
            } else {
                users.putIfAbsent(one.user(), member);
            }
        }
    }

    private Member add(@Nullable Member parent, long shares, double usage) {
        Member member = new Member(members.size(), parent, shares, usage);
        members.add(member);
        if (parent != null) {
            parent.sharesBelow += shares;
        }
        return member;
    }

    private Map<String, Member> entities() {
        return entity == FairShareSettings.Entity.EUSER ? users : groups;
    }

    /** The root is first. */
    List<Member> members() {
        return members;
    }

    Member of(Owner owner) {
        return entities().getOrDefault(entity.of(owner), unknown);
    }
}
